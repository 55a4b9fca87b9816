#include "project/KeyTypes.h"
#include "project/compile/Validators.h"
#include "project/scenarios/Sweeps.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool hasOneCalled(const Project& project, ObjectKind kind, const Id& document,
                  const std::string& name) {
    return std::ranges::any_of(listObjects(project, kind, document), [&](const ObjectRef& object) {
        return findName(project, object) == name;
    });
}

std::vector<std::string> faultsOfPart(const Project& project, const ObjectRef& part,
                                      const Id& level) {
    const Fields fields = sectionsOf(project, part).front().resolved();
    const auto textIn = [&](std::string_view id) {
        const FieldDescriptor* field = fields.type().field(id);
        return field != nullptr && field->isUsedIn(fields)
                   ? std::optional(fields.get<std::string>(id))
                   : std::nullopt;
    };
    std::vector<std::string> faults;
    for (const FieldDescriptor& field : fields.type().fields) {
        const auto* binding =
            field.isUsedIn(fields) ? std::get_if<Binding>(&fields[field.id]) : nullptr;
        if (const auto why =
                binding != nullptr && !binding->text.empty()
                    ? whyInvalidExpression(keysInView(project, part), field, binding->text)
                    : std::nullopt) {
            faults.push_back(fmt::format("has a fault in {}: {}", field.label, *why));
        }
    }
    if (const auto actor = textIn("actor");
        actor && !hasOneCalled(project, ObjectKind::Actor, level, *actor)) {
        faults.push_back(
            fmt::format(R"(is about an actor called "{}", but its level has none)", *actor));
    }
    if (const std::string node = textIn("running").value_or("");
        !node.empty() && std::ranges::none_of(project.graphs, [&](const auto& graph) {
            return hasOneCalled(project, ObjectKind::Node, graph.first, node);
        })) {
        faults.push_back(fmt::format(R"(asks for a node called "{}", but no graph has one)", node));
    }
    if (const auto why =
            part.kind == ObjectKind::Sweep ? whyNotSweep(project, fields) : std::nullopt) {
        faults.push_back(*why);
    }
    return faults;
}

} // namespace

void checkScenarios(const Project& project, Problems& problems) {
    for (const ObjectRef& scenario : listObjects(project, ObjectKind::Scenario)) {
        const Id level = std::get<Id>(sectionsOf(project, scenario).front()["level"]);
        std::vector parts{scenario};
        for (const ScenarioTableKind& table : scenarioTableKinds()) {
            std::ranges::move(listObjects(project, table.kind, scenario.id),
                              std::back_inserter(parts));
        }
        for (const ObjectRef& part : parts) {
            for (const std::string& fault : faultsOfPart(project, part, level)) {
                problems.push_back(
                    problemWith(project, part, Severity::Warning, "scenario.invalid", fault));
            }
        }
    }
}

} // namespace sandtable
