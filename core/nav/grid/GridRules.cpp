#include "nav/grid/GridRules.h"

namespace sandtable {

std::vector<FieldDescriptor> GridRules::fields() {
    return {{.id = "grid_diagonals",
             .label = "Diagonals",
             .help = "Whether a path on the grid steps to 8 neighbours, rather than 4.",
             .type = FieldType::Bool,
             .defaultValue = true},
            {.id = "grid_corners",
             .label = "Cut corners",
             .help = "Whether a diagonal step may pass no blocked cell, one, or even two.",
             .type = FieldType::Choice,
             .defaultValue = std::string(cornerRuleNames.front()),
             .choices = {cornerRuleNames.begin(), cornerRuleNames.end()},
             .usedIf = {"grid_diagonals", {true}}}};
}

GridRules GridRules::from(const Fields& level) {
    return {level.get<bool>("grid_diagonals"),
            valueNamed<CornerRule>(cornerRuleNames, level.get<std::string>("grid_corners"))};
}

} // namespace sandtable
