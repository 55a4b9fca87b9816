#include "project/edits/ObjectEdits.h"

#include "project/KeyTypes.h"
#include "project/Uses.h"
#include "project/edits/EditAccess.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/LevelEdits.h"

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
            resizeLevel(project.levels.at(object.id).edit(), size.get<std::int32_t>("width"),
                        size.get<std::int32_t>("height"));
            return;
        }
        resetMisfits(project, object, found);
        const Project before = project;
        storeSection(project, object, found);
        if (object.kind == ObjectKind::Enum) {
            followRenamedOption(project, before, object.id);
        } else if (field == "graph" || object.kind == ObjectKind::Port ||
                   object.kind == ObjectKind::LocalKey) {
            dropMisfitPorts(project, before);
        }
    }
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
    } else if (kind == ObjectKind::Storey) {
        Level& level = project.levels.at(document).edit();
        level.cellsOf(object.id) = CellGrid(level.cells.width(), level.cells.height());
    }
    return object;
}

void removeObject(Project& project, const ObjectRef& object) {
    if (object.kind == ObjectKind::Node) {
        removeNodes(project.graphs.at(object.document).edit(), {object.id});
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
    eraseObject(project, object);
    if (object.kind == ObjectKind::Material) {
        for (auto& [id, type] : project.settings.edit().agentTypes) {
            type.costs.values.erase(object.id.text());
        }
    }
    if (object.kind != ObjectKind::Actor && object.kind != ObjectKind::Comment) {
        changeValues(project, [&](const ObjectRef& user, const Section& section,
                                  const FieldDescriptor& field) {
            const Value& value = section[field.id];
            const bool refersToIt = value == Value(object.id) &&
                                    referredKind(field) == object.kind &&
                                    (object.document.empty() || user.document == object.document);
            return refersToIt ? Id() : value;
        });
    }
}

void eraseObject(Project& project, const ObjectRef& object) {
    editMapOf(project, object, [&](auto& map) { map.erase(object.id); });
}

void redirectReferences(Project& project, const std::map<ObjectRef, Id>& newIds) {
    changeValues(
        project, [&](const ObjectRef&, const Section& section, const FieldDescriptor& field) {
            const Value& value = section[field.id];
            const Id* id = field.type == FieldType::Reference
                               ? findIn(newIds, ObjectRef{referredKind(field), std::get<Id>(value)})
                               : nullptr;
            return id != nullptr ? *id : value;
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
        name = fmt::format("{}{}{}", base, isKeyKind(kind) ? "_" : " ", number);
    }
    return name;
}

} // namespace sandtable
