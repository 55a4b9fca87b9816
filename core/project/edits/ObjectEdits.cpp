#include "project/edits/ObjectEdits.h"

#include "base/FieldsJson.h"
#include "brain/expression/Tokens.h"
#include "project/KeyTypes.h"
#include "project/edits/GraphEdits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

/// Calls `visit` with the map that holds the objects of a kind, ready to be changed.
template <class Visit>
void editMapOf(Project& project, const ObjectRef& object, const Visit& visit) {
    if (const TableKind* table = findTableKind(object.kind)) {
        visit(project.settings.edit().*table->table);
    } else if (object.kind == ObjectKind::Archetype) {
        visit(project.archetypes);
    } else if (object.kind == ObjectKind::Level) {
        visit(project.levels);
    } else if (object.kind == ObjectKind::Graph) {
        visit(project.graphs);
    } else if (object.kind == ObjectKind::Actor) {
        visit(project.levels.at(object.document).edit().actors.edit());
    } else if (object.kind == ObjectKind::Route) {
        visit(project.levels.at(object.document).edit().routes.edit());
    } else if (object.kind == ObjectKind::Node) {
        visit(project.graphs.at(object.document).edit().nodes);
    } else if (object.kind == ObjectKind::LocalKey) {
        visit(project.graphs.at(object.document).edit().keys);
    } else if (object.kind == ObjectKind::CustomNode) {
        visit(project.settings.edit().customNodes);
    } else if (object.kind == ObjectKind::Port) {
        visit(project.settings.edit().customNodes.at(object.document).ports);
    }
}

template <class Visit>
void editObject(Project& project, const ObjectRef& object, const Visit& visit) {
    if (object.kind == ObjectKind::Project) {
        visit(project.settings.edit());
    }
    editMapOf(project, object, [&](auto& map) {
        if constexpr (requires { map.at(object.id).edit(); }) {
            visit(map.at(object.id).edit());
        } else {
            visit(map.at(object.id));
        }
    });
}

void storeSection(Project& project, const ObjectRef& object, const Section& section) {
    const TypeDescriptor& type = section.type();
    editObject(project, object, [&]<class Object>(Object& target) {
        if constexpr (std::is_same_v<Object, PlacedActor>) {
            const Archetype* archetype = findDocument(project.archetypes, target.archetype);
            const bool inherited = archetype != nullptr && archetype->components.contains(type.id);
            if (&type == &placementDescriptor()) {
                target.placement = section.own;
            } else if (inherited && section.own == Properties()) {
                target.overrides.erase(type.id);
            } else {
                target.overrides[type.id] = section.own;
            }
        } else if constexpr (std::is_same_v<Object, Archetype>) {
            target.components[type.id] = section.own;
        } else if constexpr (std::is_same_v<Object, GraphNode>) {
            (type.id == portsSection ? target.ports : target.fields) = section.own;
        } else if constexpr (requires { target.properties; }) {
            target.properties = section.own;
        }
    });
}

void putValue(Section& section, const FieldDescriptor& field, Value value) {
    const bool isDefault = value == section.inherited[field.id];
    // A file has one kind of number, so this is how such a value will be read back.
    if (field.type == FieldType::KeyValue || section.type().id == portsSection) {
        value = readValue(writeValue(value, untypedField()), untypedField());
    }
    if (isDefault || value == section.inherited[field.id]) {
        section.own.values.erase(field.id);
    } else {
        section.own.values[field.id] = std::move(value);
    }
}

/// Offers every value that is set anywhere to `change`, which returns it or its replacement.
template <class Change>
void changeValues(Project& project, const Change& change) {
    for (const ObjectRef& object : listAllObjects(project)) {
        for (Section& section : sectionsOf(project, object)) {
            for (const FieldDescriptor& field : section.type().fields) {
                const Value* own = findIn(section.own.values, field.id);
                if (own == nullptr) {
                    continue;
                }
                if (Value changed = change(object, field, *own); changed != *own) {
                    putValue(section, field, std::move(changed));
                    storeSection(project, object, section);
                }
            }
        }
    }
}

bool isKeyKind(ObjectKind kind) {
    return kind == ObjectKind::Key || kind == ObjectKind::LocalKey || kind == ObjectKind::Port;
}

bool hasEntryNamed(const Table& table, const std::string& name) {
    return std::ranges::any_of(table, [&](const auto& entry) { return entry.second.name == name; });
}

/// Whether the key's name, in an expression of `user`, stands for that key.
bool isInView(const Project& project, const ObjectRef& key, const std::string& name,
              const ObjectRef& user) {
    if (key.kind == ObjectKind::Key) {
        return !hasEntryNamed(ownKeysAt(project, user), name);
    }
    return key.kind == ObjectKind::Port
               ? user == ObjectRef{ObjectKind::CustomNode, key.document}
               : user.kind == ObjectKind::Node && user.document == key.document;
}

Value withKeyRenamedIn(Value value, const std::string& old, const std::string& name) {
    if (auto* binding = std::get_if<Binding>(&value)) {
        binding->text = binding->text == old ? name : withKeyRenamed(binding->text, old, name);
    } else if (auto* list = std::get_if<ValueList>(&value)) {
        for (Value& item : list->items) {
            item = withKeyRenamedIn(item, old, name);
        }
    }
    return value;
}

/// Moves what nodes pass to a port to another name, or drops it if that is empty.
void repointCallers(Project& project, const ObjectRef& port, const std::string& name) {
    const std::string old = findName(project, port).value_or("");
    for (const ObjectRef& object : listAllObjects(project)) {
        if (object.kind != ObjectKind::Node) {
            continue;
        }
        const GraphNode& node = project.graphs.at(object.document)->nodes.at(object.id);
        const Id callee =
            port.kind == ObjectKind::Port ? customNodeIn(node.type) : calledGraph(node);
        if (callee == port.document && node.ports.values.contains(old)) {
            auto& passed =
                project.graphs.at(object.document).edit().nodes.at(object.id).ports.values;
            Value value = std::move(passed.extract(old).mapped());
            if (!name.empty()) {
                passed[name] = std::move(value);
            }
        }
    }
}

/// Choosing another type, key or event can leave the literal beside it meaningless.
void resetMisfits(const Project& project, const ObjectRef& object, Section& section) {
    for (const FieldDescriptor& field : section.type().fields) {
        const auto concrete = concreteField(project, object, section, field);
        if (!field.typedBy.empty() && concrete &&
            !std::holds_alternative<Binding>(section[field.id]) &&
            !convertTo(concrete->valueType(), section[field.id])) {
            putValue(section, field, 0.0);
        }
    }
}

} // namespace

void setField(Project& project, const ObjectRef& object, const TypeDescriptor& section,
              std::string_view field, const Value& value) {
    for (Section& found : sectionsOf(project, object)) {
        if (found.type().id != section.id || found.type().field(field) == nullptr) {
            continue;
        }
        putValue(found, *found.type().field(field), value);
        if (section.id == levelSizeDescriptor().id) {
            const Fields size = found.resolved();
            CellGrid& cells = project.levels.at(object.id).edit().cells;
            cells =
                cells.resized(size.get<std::int32_t>("width"), size.get<std::int32_t>("height"));
            return;
        }
        resetMisfits(project, object, found);
        storeSection(project, object, found);
    }
}

std::optional<std::string> whyNotRename(const Project& project, const ObjectRef& object,
                                        const std::string& name) {
    if (!isKeyKind(object.kind) || findName(project, object) == name) {
        return std::nullopt;
    }
    if (!isKeyName(name)) {
        return "A key's name has only letters, digits and underscores, starts with a letter, and "
               "is not a word such as \"not\".";
    }
    // Under a name that already means something there, its uses could not be told apart again.
    bool taken = keysInView(project, {}).find(name) != nullptr;
    for (const ObjectRef& other : listAllObjects(project)) {
        const bool sharesAView = object.kind == ObjectKind::Key ||
                                 (other.kind == object.kind && other.document == object.document);
        taken = taken || (isKeyKind(other.kind) && sharesAView && findName(project, other) == name);
    }
    return taken ? std::optional(fmt::format("The name \"{}\" is already in use.", name))
                 : std::nullopt;
}

void renameObject(Project& project, const ObjectRef& object, const std::string& name) {
    if (whyNotRename(project, object, name)) {
        return;
    }
    if (isKeyKind(object.kind)) {
        const std::string old = findName(project, object).value_or("");
        changeValues(
            project, [&](const ObjectRef& user, const FieldDescriptor&, const Value& value) {
                return isInView(project, object, old, user) ? withKeyRenamedIn(value, old, name)
                                                            : value;
            });
        if (object.kind != ObjectKind::Key) {
            repointCallers(project, object, name);
        }
    }
    editObject(project, object, [&](auto& target) { target.name = name; });
}

ObjectRef addObject(Project& project, ObjectKind kind, const std::string& name,
                    const Id& document) {
    const std::string ownName = unusedName(project, kind, document, name);
    // Documents and materials get readable ids, since those show in file names and in rows.
    const bool readable = isDocument(kind) || kind == ObjectKind::Material;
    ObjectRef object{kind, readable ? Id::fromName(ownName) : Id::random(), document};
    while (findName(project, object) ||
           (isDocument(kind) && project.isUnreadable(fileOf(project, object)))) {
        object.id = Id(fmt::format("{}-{}", Id::fromName(ownName).text(), Id::random().text()));
    }
    editMapOf(project, object, [&](auto& map) { map.try_emplace(object.id); });
    editObject(project, object, [&](auto& target) { target.name = ownName; });
    if (kind == ObjectKind::Level) {
        const Fields size(levelSizeDescriptor());
        project.levels.at(object.id).edit().cells =
            CellGrid(size.get<std::int32_t>("width"), size.get<std::int32_t>("height"));
    }
    return object;
}

void removeObject(Project& project, const ObjectRef& object) {
    if (object.kind == ObjectKind::Node) {
        removeNode(project.graphs.at(object.document).edit(), object.id);
        return;
    }
    if (object.kind == ObjectKind::Port || object.kind == ObjectKind::LocalKey) {
        repointCallers(project, object, {});
    }
    editMapOf(project, object, [&](auto& map) { map.erase(object.id); });
    if (object.kind != ObjectKind::Actor) {
        changeValues(project,
                     [&](const ObjectRef& user, const FieldDescriptor& field, const Value& value) {
                         const bool refersToIt =
                             value == Value(object.id) && referredKind(field) == object.kind &&
                             (object.document.empty() || user.document == object.document);
                         return refersToIt ? Id() : value;
                     });
    }
}

std::string unusedName(const Project& project, ObjectKind kind, const Id& document,
                       const std::string& base) {
    std::set<std::string> taken;
    for (const ObjectRef& object : listObjects(project, kind, document)) {
        taken.insert(findName(project, object).value_or(""));
    }
    std::string name = base;
    for (int number = 2; taken.contains(name); ++number) {
        name = fmt::format("{}{}{}", base, isKeyKind(kind) ? "_" : " ", number);
    }
    return name;
}

} // namespace sandtable
