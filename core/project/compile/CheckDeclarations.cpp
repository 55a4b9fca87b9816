#include "brain/Declarations.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

/// Calls `visit` with each key and port, and the object that it is.
template <class Visit>
void forEachKeyTable(const BrainLibrary& library, const Visit& visit) {
    visit(library.keys, ObjectKind::Key, Id());
    for (const GraphDefinition& graph : library.graphs) {
        visit(graph.keys, ObjectKind::LocalKey, graph.id);
    }
    for (const CustomNodeDefinition& node : library.customNodes) {
        visit(node.ports, ObjectKind::Port, node.id);
    }
}

template <class Items>
void checkNames(const Project& project, const Items& items, ObjectKind kind, const Id& document,
                const std::string& code, Problems& problems) {
    std::set<std::string> names;
    for (const auto& item : items) {
        if (!names.insert(item.name).second) {
            problems.push_back(
                problemWith(project, {kind, item.id, document}, Severity::Error, code,
                            fmt::format("has the same name as another {}", nameOf(kind))));
        }
    }
}

void checkFlocks(const Project& project, Problems& problems) {
    for (const Record& flock : resolveTable(project, ObjectKind::Flock)) {
        if (flock.fields.get<double>("least_speed") > flock.fields.get<double>("greatest_speed")) {
            problems.push_back(problemWith(project, {ObjectKind::Flock, flock.id},
                                           Severity::Warning, "flock.speeds",
                                           "has a least speed above its greatest, which wins"));
        }
    }
}

void checkMarkerProperties(const Project& project, Problems& problems) {
    std::multimap<std::string, Id> typesByName;
    for (const Record& property : resolveTable(project, ObjectKind::MarkerProperty)) {
        const Id& type = property.fields.get<Id>("marker_type");
        const auto [first, end] = typesByName.equal_range(property.name);
        if (std::any_of(first, end, [&](const auto& other) {
                return type.empty() || other.second.empty() || other.second == type;
            })) {
            problems.push_back(problemWith(project, {ObjectKind::MarkerProperty, property.id},
                                           Severity::Error, "marker_property.duplicate",
                                           "has the same name as another of the same markers"));
        }
        typesByName.emplace(property.name, type);
    }
}

/// Whether any actor or archetype gives the key a value to start with.
bool isGivenAtStart(const Project& project, const Id& key) {
    const auto gives = [&](const auto& holder) { return holder.keys.values.contains(key.text()); };
    return std::ranges::any_of(project.archetypes,
                               [&](const auto& entry) { return gives(*entry.second); }) ||
           std::ranges::any_of(project.levels, [&](const auto& level) {
               return std::ranges::any_of(*level.second->actors,
                                          [&](const auto& entry) { return gives(entry.second); });
           });
}

/// The code and the cause of a warning, if the key is of no use as the graphs stand.
std::optional<std::pair<const char*, const char*>> whyUseless(const Project& project,
                                                              const Record& key,
                                                              const BrainLibrary& library,
                                                              const Findings& uses) {
    const bool isRead = uses.keysRead.contains(&key);
    const bool isWritten = uses.keysWritten.contains(&key);
    const PortDirection direction = directionOf(key);
    if (direction == PortDirection::Out || (direction == PortDirection::InOut && !isRead)) {
        return isWritten ? std::nullopt
                         : std::optional(std::pair("key.unset", "is an output that nothing sets"));
    }
    if (!isRead) {
        return {{"key.unused", isWritten ? "is set, but nothing reads it" : "is not used"}};
    }
    // One that starts as anything else serves as a constant.
    const ValueType type = declaredType(key.fields, library.enums).value_or(ValueType());
    if (!isWritten && direction == PortDirection::None &&
        key.fields["initial"] == blankValue(type) && !isGivenAtStart(project, key.id)) {
        return {{"key.unset", "is read, but nothing sets it"}};
    }
    return std::nullopt;
}

} // namespace

void checkDeclarations(const Project& project, const BrainLibrary& library, Problems& problems) {
    for (const Record& declaration : library.enums) {
        if (const auto cause = whyInvalidEnum(declaration)) {
            problems.push_back(problemWith(project, {ObjectKind::Enum, declaration.id},
                                           Severity::Error, "enum.invalid", *cause));
        }
    }
    forEachKeyTable(
        library, [&](const std::vector<Record>& keys, ObjectKind kind, const Id& document) {
            for (const Record& key : keys) {
                if (const auto cause = whyInvalidKey(key, library.enums)) {
                    problems.push_back(problemWith(project, {kind, key.id, document},
                                                   Severity::Error, "key.invalid", *cause));
                }
            }
            checkNames(project, keys, kind, document, "key.duplicate", problems);
        });
    for (const Record& layer : library.dataLayers) {
        if (const auto cause = whyInvalidDataLayer(layer, library.enums)) {
            problems.push_back(problemWith(project, {ObjectKind::DataLayer, layer.id},
                                           Severity::Error, "layer.invalid", *cause));
        }
    }
    checkNames(project, library.dataLayers, ObjectKind::DataLayer, {}, "layer.duplicate", problems);
    checkMarkerProperties(project, problems);
    checkFlocks(project, problems);
    checkComponentDeclarations(project, library, problems);
    checkNames(project, library.componentTypes, ObjectKind::ComponentType, {},
               "component_type.duplicate", problems);
    checkNames(project, library.enums, ObjectKind::Enum, {}, "enum.duplicate", problems);
    checkNames(project, library.events, ObjectKind::Event, {}, "event.duplicate", problems);
    checkNames(project, library.customNodes, ObjectKind::CustomNode, {}, "custom_node.duplicate",
               problems);
}

void checkKeyUses(const Project& project, const BrainLibrary& library, const Findings& uses,
                  Problems& problems) {
    forEachKeyTable(library, [&](const std::vector<Record>& keys, ObjectKind kind,
                                 const Id& document) {
        for (const Record& key : keys) {
            const bool gameUsesIt = kind == ObjectKind::Port ||
                                    (kind == ObjectKind::Key && key.fields.get<bool>("external"));
            if (const auto why =
                    gameUsesIt ? std::nullopt : whyUseless(project, key, library, uses)) {
                problems.push_back(problemWith(
                    project, {kind, key.id, document}, Severity::Warning, why->first, why->second,
                    kind == ObjectKind::Key ? "If the game does, tick \"Game uses it\"." : ""));
            }
        }
    });
}

} // namespace sandtable
