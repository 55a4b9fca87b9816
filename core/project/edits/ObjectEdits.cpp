#include "project/edits/ObjectEdits.h"

#include "brain/expression/Tokens.h"
#include "project/Sections.h"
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
            target.fields = section.own;
        } else if constexpr (requires { target.properties; }) {
            target.properties = section.own;
        }
    });
}

void putValue(Section& section, const FieldDescriptor& field, Value value) {
    // A file has one kind of number, so this is how a whole value for a key is read back.
    if (field.type == FieldType::KeyValue && std::holds_alternative<std::int32_t>(value)) {
        value = static_cast<double>(std::get<std::int32_t>(value));
    }
    if (value == section.inherited[field.id]) {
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

} // namespace

void setField(Project& project, const ObjectRef& object, const TypeDescriptor& section,
              std::string_view field, const Value& value) {
    for (Section& found : sectionsOf(project, object)) {
        if (&found.type() != &section) {
            continue;
        }
        putValue(found, *section.field(field), value);
        if (&section == &levelSizeDescriptor()) {
            const Fields size = found.resolved();
            CellGrid& cells = project.levels.at(object.id).edit().cells;
            cells =
                cells.resized(size.get<std::int32_t>("width"), size.get<std::int32_t>("height"));
            return;
        }
        // Choosing a key of another type leaves the value beside it meaningless.
        for (const FieldDescriptor& other : section.fields) {
            if (other.typedBy == field && !std::holds_alternative<Binding>(found[other.id]) &&
                !convertTo(concreteType(project, found, other), found[other.id])) {
                putValue(found, other, 0.0);
            }
        }
        storeSection(project, object, found);
    }
}

void renameObject(Project& project, const ObjectRef& object, const std::string& name) {
    if (object.kind == ObjectKind::Key) {
        // Under another key's name, or one that is no name, its uses could not be found again.
        const std::string old = project.settings->keys.at(object.id).name;
        if (!isKeyName(name) || keyType(project, name)) {
            return;
        }
        changeValues(project, [&](const ObjectRef&, const FieldDescriptor&, const Value& value) {
            const auto* binding = std::get_if<Binding>(&value);
            return binding != nullptr
                       ? Binding{binding->text == old ? name
                                                      : withKeyRenamed(binding->text, old, name)}
                       : value;
        });
    }
    editObject(project, object, [&](auto& target) { target.name = name; });
}

ObjectRef addObject(Project& project, ObjectKind kind, const std::string& name) {
    const std::string ownName = unusedName(project, kind, {}, name);
    // Documents and materials get readable ids, since those show in file names and in rows.
    const bool readable = isDocument(kind) || kind == ObjectKind::Material;
    ObjectRef object{kind, readable ? Id::fromName(ownName) : Id::random()};
    while (findName(project, object) || project.isUnreadable(fileOf(project, object))) {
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
        name = fmt::format("{}{}{}", base, kind == ObjectKind::Key ? "_" : " ", number);
    }
    return name;
}

} // namespace sandtable
