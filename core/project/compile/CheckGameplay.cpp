#include "agents/Transfer.h"
#include "agents/combat/Weapon.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void checkWeapon(const Project& project, const BrainLibrary& library, const Record& record,
                 Problems& problems) {
    const ObjectRef object{ObjectKind::Weapon, record.id};
    const Weapon weapon(record.fields, library, 1);
    if (weapon.ammunition && !isStock(library, library.componentFields[*weapon.ammunition])) {
        problems.push_back(
            problemWith(project, object, Severity::Error, "weapon.ammunition",
                        "has Ammunition that is not an int field of a data component"));
    }
    if (const double furthest =
            weapon.drop > 0 ? weapon.speed * weapon.speed / weapon.drop : weapon.range;
        furthest < weapon.range) {
        problems.push_back(problemWith(
            project, object, Severity::Warning, "weapon.falls_short",
            fmt::format("has a range of {} m, but its shots fall to the ground within {} m",
                        weapon.range, roundTo(furthest, 10)),
            "Raise its Speed, or lower its Range or Drop."));
    }
}

} // namespace

void checkGameplay(const Project& project, const Bundle& bundle, Problems& problems) {
    for (const Record& weapon : bundle.ai.weapons) {
        checkWeapon(project, bundle.ai, weapon, problems);
    }
    std::map<std::pair<Id, std::string>, const Record*> bound; // By tag and key.
    for (const Record& control : bundle.controls) {
        const auto [first, isNew] = bound.try_emplace(
            {control.fields.get<Id>("on"), control.fields.get<std::string>("key")}, &control);
        if (!isNew) {
            problems.push_back(problemWith(
                project, {ObjectKind::Control, control.id}, Severity::Warning, "control.same_key",
                fmt::format(R"(has the same key as "{}")", first->second->name)));
        }
    }
}

} // namespace sandtable
