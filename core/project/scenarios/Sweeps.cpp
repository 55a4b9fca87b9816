#include "project/scenarios/Sweeps.h"

#include "project/KeyTypes.h"
#include "project/edits/ObjectEdits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string sweepPathOf(const ObjectRef& object) {
    std::string path(nameOf(object.kind));
    std::ranges::replace(path, ' ', '_');
    for (const Id& part : {object.document, object.id}) {
        path += part.empty() ? "" : '/' + part.text();
    }
    return path + '/';
}

} // namespace

std::vector<SweepTarget> sweepTargetsOf(const Project& project, const ObjectRef& object) {
    std::vector<SweepTarget> targets;
    if (isOfScenario(object.kind) || PointRef::of(object)) {
        return targets;
    }
    const std::vector<Section> sections = sectionsOf(project, object);
    for (const Section& section : sections) {
        for (const FieldDescriptor& declared : section.type().fields) {
            const std::optional<FieldDescriptor> field =
                concreteField(project, object, section, declared);
            const std::optional<Value> value = convertTo({FieldType::Float}, section[declared.id]);
            if (field && value &&
                (field->type == FieldType::Int || field->type == FieldType::Float) &&
                !field->isList) {
                targets.push_back(
                    {fmt::format("{}{}/{}", sweepPathOf(object), section.type().id, field->id),
                     sections.size() > 1 ? fmt::format("{}: {}", section.type().label, field->label)
                                         : field->label,
                     object, section.type().id, *field, std::get<double>(*value)});
            }
        }
    }
    return targets;
}

std::optional<SweepTarget> findSweepTarget(const Project& project, const std::string& path) {
    for (const ObjectRef& object : listAllObjects(project)) {
        if (!path.starts_with(sweepPathOf(object))) {
            continue;
        }
        for (SweepTarget& target : sweepTargetsOf(project, object)) {
            if (target.path == path) {
                return std::move(target);
            }
        }
    }
    return std::nullopt;
}

void setSwept(Project& project, const SweepTarget& target, double value) {
    setField(project, target.object, {.id = target.section}, target.field.id,
             convertTo({target.field.type}, value).value_or(value));
}

std::optional<std::string> whyNotSweep(const Project& project, const Fields& sweep) {
    const auto& path = sweep.get<std::string>("target");
    const std::optional<SweepTarget> target = findSweepTarget(project, path);
    if (!target) {
        return fmt::format(R"(has the target "{}", which is not a number of this project)", path);
    }
    const std::vector<Value>& values = sweep.get<ValueList>("values").items;
    for (const Value& value : values) {
        const std::optional<Value> held = convertTo({target->field.type}, value);
        if (const auto why = held ? whyInvalid(target->field, *held) : "should be a whole number") {
            return fmt::format("has the value {}, and {} {}", displayText({}, value),
                               target->field.label, *why);
        }
    }
    return values.empty() ? std::optional("has no values") : std::nullopt;
}

} // namespace sandtable
