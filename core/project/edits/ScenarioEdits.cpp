#include "project/edits/ScenarioEdits.h"

#include "project/edits/EditAccess.h"
#include "project/edits/ObjectEdits.h"
#include "project/scenarios/Descriptors.h"

#include <fmt/format.h>

namespace sandtable {

ObjectRef addScenario(Project& project, const std::string& name, const Recording& run) {
    const ObjectRef scenario = addObject(project, ObjectKind::Scenario, name);
    const auto set = [&](std::string_view field, const Value& value) {
        setField(project, scenario, scenarioDescriptor(), field, value);
    };
    set("level", run.level);
    set("first_seed", static_cast<std::int32_t>(std::min<std::uint64_t>(run.seed, 1'000'000'000)));
    if (run.ticks > 0) {
        set("seconds", std::ceil(static_cast<double>(run.ticks) /
                                 run.bundle->settings.get<std::int32_t>("tick_rate")));
    }
    std::vector<RunInput> inputs = run.inputs;
    std::erase_if(inputs, [](const RunInput& input) { return input.kind == RunInput::Kind::Edit; });
    // As a file will give them back.
    project.scenarios.at(scenario.id).edit().inputs = readInputs(writeInputs(inputs));
    return scenario;
}

ObjectRef addSweep(Project& project, const Id& scenario, const SweepTarget& target) {
    const ObjectRef sweep = addObject(
        project, ObjectKind::Sweep,
        fmt::format("{} of {}", target.field.label, findName(project, target.object).value_or("")),
        scenario);
    const bool isWhole = target.field.type == FieldType::Int;
    const double step = target.value == 0 ? 1.0 : std::abs(target.value) / 4;
    ValueList values;
    for (const double side : {-1.0, 0.0, 1.0}) {
        const Value value = std::clamp(target.value + (side * (isWhole ? std::ceil(step) : step)),
                                       target.field.min, target.field.max);
        if (std::ranges::count(values.items, value) == 0) {
            values.items.push_back(value);
        }
    }
    setField(project, sweep, sweepDescriptor(), "target", target.path);
    setField(project, sweep, sweepDescriptor(), "values", values);
    return sweep;
}

void followRenameInScenarios(Project& project, const ObjectRef& object, const std::string& old) {
    const std::string name = findName(project, object).value_or("");
    for (const ObjectRef& scenario : listObjects(project, ObjectKind::Scenario)) {
        const std::vector<RunInput> inputs = project.scenarios.at(scenario.id)->inputs;
        for (std::size_t place = 0; place < inputs.size() && object.kind == ObjectKind::Key;
             ++place) {
            if (inputs[place].kind == RunInput::Kind::SetKey && inputs[place].name == old) {
                project.scenarios.at(scenario.id).edit().inputs[place].name = name;
            }
        }
    }
    if (project.scenarios.empty() ||
        (object.kind != ObjectKind::Actor && object.kind != ObjectKind::Node)) {
        return;
    }
    std::vector<ObjectRef> parts = listAllObjects(project);
    const bool isActor = object.kind == ObjectKind::Actor;
    if (std::ranges::any_of(parts, [&](const ObjectRef& other) {
            return other.kind == object.kind && (!isActor || other.document == object.document) &&
                   findName(project, other) == old;
        })) {
        return;
    }
    std::erase_if(parts, [&](const ObjectRef& part) {
        return findScenarioTableKind(part.kind) == nullptr ||
               (isActor &&
                sectionsOf(project, {ObjectKind::Scenario, part.document}).front()["level"] !=
                    Value(object.document));
    });
    changeValues(project, parts,
                 [&](const ObjectRef&, const Section& section, const FieldDescriptor& field) {
                     const Value& value = section[field.id];
                     return field.id == (isActor ? "actor" : "running") && value == Value(old)
                                ? name
                                : value;
                 });
}

} // namespace sandtable
