#include "project/edits/UsualControls.h"

#include "project/compile/Resolve.h"
#include "project/edits/ObjectEdits.h"
#include "sim/GameplayDescriptors.h"

namespace sandtable {

void addUsualControls(Project& project) {
    constexpr std::array<std::array<const char*, 3>, 9> usual{{{"Walk up", "W", "walk_up"},
                                                               {"Walk left", "A", "walk_left"},
                                                               {"Walk down", "S", "walk_down"},
                                                               {"Walk right", "D", "walk_right"},
                                                               {"Sneak", "C", "sneak"},
                                                               {"Sprint", "shift", "sprint"},
                                                               {"Use", "E", "use"},
                                                               {"Throw", "Q", "throw"},
                                                               {"Attack", "space", "attack"}}};
    const std::vector<Record> bound = resolveTable(project, ObjectKind::Control);
    for (const auto& row : usual) {
        const Value key(row[1]);
        const Value action(row[2]);
        if (std::ranges::none_of(bound, [&](const Record& control) {
                return control.fields["key"] == key || control.fields["action"] == action;
            })) {
            const ObjectRef control = addObject(project, ObjectKind::Control, row[0]);
            setField(project, control, controlDescriptor(), "key", key);
            setField(project, control, controlDescriptor(), "action", action);
        }
    }
}

} // namespace sandtable
