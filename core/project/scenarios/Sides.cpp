#include "project/scenarios/Sides.h"

#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/ObjectEdits.h"
#include "stage/Passages.h"

namespace sandtable {
namespace {

std::vector<ObjectRef> startersOf(const Project& project, ObjectKind kind, const Id& level,
                                  const Id& team) {
    std::vector<ObjectRef> starters = listObjects(project, kind, level);
    std::erase_if(starters, [&](const ObjectRef& starter) {
        const ObjectRef actor =
            kind == ObjectKind::Actor
                ? starter
                : ObjectRef{ObjectKind::Archetype,
                            sectionsOf(project, starter).front().resolved().get<Id>("archetype")};
        return teamIdOf(resolveActor(project, actor)) != team;
    });
    std::ranges::stable_sort(starters, {},
                             [&](const ObjectRef& starter) { return findName(project, starter); });
    return starters;
}

void exchangePlaces(Project& project, const ObjectRef& one, const ObjectRef& other) {
    const Fields first = sectionsOf(project, one).front().resolved();
    const Fields second = sectionsOf(project, other).front().resolved();
    for (const char* field : {"position", "facing"}) {
        setField(project, one, first.type(), field, second[field]);
        setField(project, other, second.type(), field, first[field]);
    }
}

} // namespace

bool swapsSides(const Fields& scenario) {
    return !scenario.get<Id>("swap_team").empty() && !scenario.get<Id>("swap_with").empty();
}

void swapSides(Project& project, const Fields& scenario) {
    const Id& level = scenario.get<Id>("level");
    for (const ObjectKind kind : {ObjectKind::Actor, ObjectKind::Spawner}) {
        const auto ones = startersOf(project, kind, level, scenario.get<Id>("swap_team"));
        const auto others = startersOf(project, kind, level, scenario.get<Id>("swap_with"));
        for (std::size_t pair = 0; pair < std::min(ones.size(), others.size()); ++pair) {
            exchangePlaces(project, ones[pair], others[pair]);
        }
    }
}

} // namespace sandtable
