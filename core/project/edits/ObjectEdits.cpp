#include "project/edits/ObjectEdits.h"

#include "project/Inheritance.h"
#include "project/KeyTypes.h"
#include "project/Uses.h"
#include "project/compile/Resolve.h"
#include "project/edits/Arranging.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/EditAccess.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/Grounding.h"
#include "project/edits/LayerEdits.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/PointEdits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

/// Where a node's ports have changed, drops what it passes that they no longer take.
void dropMisfitPorts(Project& project, const Project& before) {
    const auto portsIn = [](const Project& version, const ObjectRef& node) {
        const std::vector<Section> sections = sectionsOf(version, node);
        return sections.empty() || sections.back().type().id != portsSection
                   ? TypeDescriptor()
                   : sections.back().type();
    };
    for (const ObjectRef& object : listAllObjects(project)) {
        if (object.kind != ObjectKind::Node ||
            project.graphs.at(object.document)->nodes.at(object.id).ports.values.empty()) {
            continue;
        }
        if (const TypeDescriptor ports = portsIn(project, object);
            ports != portsIn(before, object)) {
            std::erase_if(
                project.graphs.at(object.document).edit().nodes.at(object.id).ports.values,
                [&](const auto& passed) {
                    const FieldDescriptor* port = ports.field(passed.first);
                    return port == nullptr ||
                           !(std::holds_alternative<Binding>(passed.second) ||
                             (port->bindable && convertTo(port->valueType(), passed.second)));
                });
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

/// Takes away what is stored elsewhere under the id of an object that is going.
void dropWhatIsKeyedBy(Project& project, const ObjectRef& object) {
    const std::string& id = object.id.text();
    const auto dropFrom = [&](ObjectKind kind, const Id& document, std::string_view section) {
        for (const ObjectRef& holder : listObjects(project, kind, document)) {
            for (Section& found : sectionsOf(project, holder, Wanted::Stored)) {
                if (found.type().id == section && found.own.values.erase(id) > 0) {
                    storeSection(project, holder, found);
                }
            }
        }
    };
    const auto dropFromActors = [&](std::string_view section) {
        dropFrom(ObjectKind::Archetype, {}, section);
        for (const ObjectRef& level : listObjects(project, ObjectKind::Level)) {
            dropFrom(ObjectKind::Actor, level.id, section);
        }
    };
    if (object.kind == ObjectKind::Material) {
        for (auto& [type, entry] : project.settings.edit().agentTypes) {
            entry.declared.values.erase(id);
        }
    } else if (object.kind == ObjectKind::Key) {
        dropFromActors(keysSection);
    } else if (object.kind == ObjectKind::ComponentField) {
        dropFromActors(typeOfDeclaredComponent(componentOfField(project, object.id)));
    } else if (object.kind == ObjectKind::ComponentType) {
        removeComponentEverywhere(project, typeOfDeclaredComponent(object.id));
    } else if (object.kind == ObjectKind::Archetype) {
        bequeathArchetype(project, object.id);
    } else if (object.kind == ObjectKind::MarkerProperty) {
        for (const ObjectRef& level : listObjects(project, ObjectKind::Level)) {
            dropFrom(ObjectKind::Marker, level.id, propertiesSection);
        }
    }
    dropLayersOf(project, object);
}

/// Everything but clearing the references to it.
void takeOut(Project& project, const ObjectRef& object) {
    if (object.kind == ObjectKind::Node) {
        removeNodes(project.graphs.at(object.document).edit(), {object.id});
        return;
    }
    if (const std::optional<PointRef> point = PointRef::of(object)) {
        removePoint(project, *point);
        return;
    }
    if (object.kind == ObjectKind::Port || object.kind == ObjectKind::LocalKey) {
        repointCallers(project, object, {});
    }
    // Its uses stay, as nodes of an unknown type, and should still say what they were.
    for (const Use& use :
         object.kind == ObjectKind::CustomNode ? usesOf(project, object) : std::vector<Use>()) {
        renameObject(project, use.user, findName(project, use.user).value_or(""));
    }
    dropWhatIsKeyedBy(project, object);
    eraseObject(project, object);
}

/// For a reference, or a list of them. An item that becomes empty leaves the list.
template <class Replace>
Value withIdsReplaced(const Value& value, const Replace& replace) {
    const auto* list = std::get_if<ValueList>(&value);
    if (list == nullptr) {
        return replace(std::get<Id>(value));
    }
    ValueList replaced;
    for (const Value& item : list->items) {
        if (Value id = replace(std::get<Id>(item)); id == item || id != Value(Id())) {
            replaced.items.push_back(std::move(id));
        }
    }
    return replaced;
}

/// A body or an appearance stretches its mesh to its size, so it begins with the mesh's own.
void fitSizeToMesh(const Project& project, Section& section) {
    const MeshDocument* mesh = findDocument(project.meshes, std::get<Id>(section["mesh"]));
    if (const FieldDescriptor* size = section.type().field("size");
        size != nullptr && mesh != nullptr && !mesh->geometry->faces().empty()) {
        const Box& bounds = mesh->geometry->bounds();
        putValue(section, *size, glm::clamp(bounds.max - bounds.min, size->min, size->max));
    }
}

Cell sizeWith(const Level& level, std::string_view field, const Value& value) {
    const std::int32_t cells = std::get<std::int32_t>(value);
    return {field == "width" ? cells : level.cells.width(),
            field == "height" ? cells : level.cells.height()};
}

} // namespace

std::optional<std::string> whyNotSet(const Project& project, const ObjectRef& object,
                                     const TypeDescriptor& section, std::string_view field,
                                     const Value& value) {
    if (object.kind == ObjectKind::Level && section.id == levelSizeDescriptor().id) {
        const Level& level = *project.levels.at(object.id);
        return whyNotResize(level, sizeWith(level, field, value));
    }
    if (section.id == archetypeDescriptor().id &&
        std::ranges::count(lineageOf(project, std::get<Id>(value)), object.id) > 0) {
        return "An archetype cannot be based on itself, or on one that is based on it.";
    }
    const Id* parent = object.kind == ObjectKind::Actor && section.id == placementDescriptor().id
                           ? std::get_if<Id>(&value)
                           : nullptr;
    if (parent != nullptr &&
        (*parent == object.id ||
         isAncestor(*project.levels.at(object.document), object.id, *parent))) {
        return "An actor cannot be a child of itself, or of one of its own children.";
    }
    return std::nullopt;
}

void setField(Project& project, const ObjectRef& object, const TypeDescriptor& section,
              std::string_view field, const Value& value) {
    if (!findName(project, object) || whyNotSet(project, object, section, field, value)) {
        return;
    }
    for (Section& found : sectionsOf(project, object)) {
        if (found.type().id != section.id || found.type().field(field) == nullptr) {
            continue;
        }
        if (section.id == levelSizeDescriptor().id) {
            resizeLevel(project, object.id, sizeWith(*project.levels.at(object.id), field, value));
            return;
        }
        const Fields old = found.resolved();
        putValue(found, *found.type().field(field), value);
        if (section.id == placementDescriptor().id) {
            storeSection(project, object, found);
            carryChildren(project, object, old, found.resolved());
            return;
        }
        resetMisfits(project, object, found);
        if (field == "mesh") {
            fitSizeToMesh(project, found);
        }
        const Project before = project;
        storeSection(project, object, found);
        if (object.kind == ObjectKind::Enum) {
            followRenamedOption(project, before, object.id);
        } else if (object.kind == ObjectKind::Storey) {
            followElevations(project, object.document, resolveTerrain(before, object.document));
        } else if (object.kind == ObjectKind::Level) {
            followCellSize(project, object.id, resolveTerrain(before, object.id));
        } else if (field == "graph" || object.kind == ObjectKind::Port ||
                   object.kind == ObjectKind::LocalKey) {
            dropMisfitPorts(project, before);
        }
    }
}

ObjectRef addObject(Project& project, ObjectKind kind, const std::string& name,
                    const Id& document) {
    const std::string ownName = unusedName(project, kind, document, name);
    // Documents, materials and tilesets get readable ids, since those show in file names and in
    // rows.
    const bool readable = isDocument(kind) || kind == ObjectKind::Material ||
                          kind == ObjectKind::Tileset || kind == ObjectKind::RenderMaterial;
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
    } else if (kind == ObjectKind::Storey) {
        Level& level = project.levels.at(document).edit();
        level.cellsOf(object.id) = CellGrid(level.cells.width(), level.cells.height());
    } else if (kind == ObjectKind::ArtLayer) {
        Level& level = project.levels.at(document).edit();
        level.artLayers.at(object.id).cells = CellGrid(level.cells.width(), level.cells.height());
    }
    return object;
}

void removeObject(Project& project, const ObjectRef& object) {
    removeObjects(project, {object});
}

void removeObjects(Project& project, std::vector<ObjectRef> objects) {
    for (const ObjectRef& object : std::vector(objects)) {
        if (object.kind == ObjectKind::Storey) {
            std::ranges::move(objectsOn(project, object), std::back_inserter(objects));
        } else if (object.kind == ObjectKind::ComponentType) {
            std::ranges::move(fieldsOfComponent(project, object.id), std::back_inserter(objects));
        }
    }
    // Later points first, since points go by their indices.
    std::ranges::stable_sort(objects, std::greater(), [](const ObjectRef& object) {
        return PointRef::of(object).value_or(PointRef()).index;
    });
    std::set<ObjectRef> gone;
    for (const ObjectRef& object : objects) {
        const ObjectRef whole = PointRef::of(object).value_or(PointRef{object}).owner;
        if (findName(project, object)) {
            takeOut(project, object);
        }
        if (whole.kind != ObjectKind::Node && whole.kind != ObjectKind::Comment &&
            !findName(project, whole)) {
            gone.insert(whole);
        }
    }
    if (gone.empty()) {
        return;
    }
    changeValues(project, [&](const ObjectRef& user, const Section& section,
                              const FieldDescriptor& field) {
        const Value& value = section[field.id];
        if (field.type != FieldType::Reference) {
            return value;
        }
        const ObjectKind kind = referredKind(field);
        return withIdsReplaced(value, [&](const Id& id) {
            return gone.contains({kind, id, liesInLevel(kind) ? user.document : Id()}) ? Id() : id;
        });
    });
}

void eraseObject(Project& project, const ObjectRef& object) {
    editMapOf(project, object, [&](auto& map) { map.erase(object.id); });
}

void redirectReferences(Project& project, const std::map<ObjectRef, Id>& newIds) {
    changeValues(project, [&](const ObjectRef&, const Section& section,
                              const FieldDescriptor& field) {
        const Value& value = section[field.id];
        return field.type != FieldType::Reference
                   ? value
                   : withIdsReplaced(value, [&](const Id& id) {
                         const Id* replacement = findIn(newIds, ObjectRef{referredKind(field), id});
                         return replacement != nullptr ? *replacement : id;
                     });
    });
    for (const ObjectRef& graph : listObjects(project, ObjectKind::Graph)) {
        for (auto& [id, node] : project.graphs.at(graph.id).edit().nodes) {
            if (const Id* custom =
                    findIn(newIds, ObjectRef{ObjectKind::CustomNode, customNodeIn(node.type)})) {
                node.type = typeOfCustomNode(*custom);
            }
        }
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
        name = fmt::format("{}{}{}", base,
                           isKeyKind(kind) || kind == ObjectKind::DataLayer ||
                                   kind == ObjectKind::ComponentField
                               ? "_"
                               : " ",
                           number);
    }
    return name;
}

} // namespace sandtable
