#include "agents/queries/QueryStep.h"
#include "base/Limits.h"

namespace sandtable {
namespace {

class GridPoints final : public Generator {
public:
    explicit GridPoints(NodeSetup& setup) : Generator(setup), m_spacing(setup.input("spacing")) {
        const auto* reach = std::get_if<double>(&setup.fields()["radius"]);
        if (reach != nullptr && m_spacing.isConstant() &&
            *reach > m_spacing.expression.constant.x * mostSteps) {
            setup.warn("limit.query_items", "would have more than the limit of " +
                                                std::to_string(limits::queryItems) +
                                                " points, so its spacing is widened");
        }
    }

    void generate(const Asking& asking, std::vector<Candidate>& candidates) const override {
        const Vec3 middle = centre(asking);
        const double reach = radius(asking);
        const double spacing = std::max(asking.tick.read<double>(m_spacing), reach / mostSteps);
        const int steps = static_cast<int>((reach / spacing) + 1e-9);
        for (int row = -steps; row <= steps; ++row) {
            for (int column = -steps; column <= steps; ++column) {
                if (const Vec3 offset = Vec3(column, 0, row) * spacing;
                    glm::length(offset) <= reach + 1e-9) {
                    offerFloor(asking, middle + offset, candidates);
                }
            }
        }
    }

private:
    static constexpr int mostSteps = 36; ///< A circle of this radius has just under the limit.

    Input m_spacing;
};

} // namespace

NodeType describeGridPoints() {
    return Generator::describe(
        {.descriptor = {.id = "grid_points",
                        .label = "Points in a Grid",
                        .help = "Offers a query the points of a grid within a circle, where the "
                                "actor could stand.",
                        .fields = {bindable(numberField("spacing", "Spacing",
                                                        "From one point to the next.", 1.5, "m",
                                                        1000, 0.1))}},
         .caption = "Grid within {radius} of {centre}",
         .create = createNode<GridPoints>},
        8);
}

} // namespace sandtable
