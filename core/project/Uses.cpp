#include "project/Uses.h"

#include "brain/Declarations.h"
#include "brain/expression/Tokens.h"
#include "project/ComponentTypes.h"
#include "project/EntryNamed.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class UseFinder {
public:
    UseFinder(const Project& project, const ObjectRef& user) : m_project(project), m_user(user) {}

    std::vector<Use> find() {
        if (m_user.kind == ObjectKind::Node) {
            addReference({ObjectKind::CustomNode, customNodeIn(node().type)});
        } else if (m_user.kind == ObjectKind::Actor) {
            addReference({ObjectKind::Archetype,
                          m_project.levels.at(m_user.document)->actors->at(m_user.id).archetype});
        }
        for (const Section& section : sectionsOf(m_project, m_user, Wanted::Stored)) {
            addReference({ObjectKind::ComponentType, declaredComponentIn(section.type().id)});
            for (const auto& [id, value] : section.own.values) {
                const FieldDescriptor* field = section.type().field(id);
                if (field != nullptr && field->isUsedIn(section)) {
                    addValue(*field, value);
                }
                addDeclaration(section.type().id, Id(id));
                if (field != nullptr && section.type().id == portsSection) {
                    addPort(id);
                }
            }
        }
        return {m_uses.begin(), m_uses.end()};
    }

private:
    const GraphNode& node() const {
        return m_project.graphs.at(m_user.document)->nodes.at(m_user.id);
    }

    /// Where a field goes by the id of something that the project declares, setting it uses that.
    void addDeclaration(const std::string& section, const Id& field) {
        if (section == keysSection) {
            m_uses.insert({m_user, {ObjectKind::Key, field}, Use::Kind::Writes});
        } else if (section == propertiesSection) {
            addReference({ObjectKind::MarkerProperty, field});
        } else if (section == costsSection) {
            addReference({ObjectKind::Material, field});
        } else if (!declaredComponentIn(section).empty()) {
            addReference({ObjectKind::ComponentField, field});
        }
    }

    void addValue(const FieldDescriptor& field, const Value& value) {
        if (const auto* list = std::get_if<ValueList>(&value)) {
            for (const Value& item : list->items) {
                addValue(field, item);
            }
        } else if (const auto* binding = std::get_if<Binding>(&value)) {
            addBinding(field, *binding);
        } else if (field.type == FieldType::Reference) {
            const ObjectKind kind = referredKind(field);
            addReference({kind, std::get<Id>(value),
                          kind == ObjectKind::Node || liesInLevel(kind) ? m_user.document : Id()});
        }
    }

    void addBinding(const FieldDescriptor& field, const Binding& binding) {
        for (const auto& [name, isAssigned] : keysNamedIn(binding.text)) {
            addKey(name, isAssigned || field.type == FieldType::Key ? Use::Kind::Writes
                                                                    : Use::Kind::Reads);
        }
        for (const KeyMention& call : callsNamedIn(binding.text)) {
            if (const auto layer = entryNamed(m_project.settings->dataLayers, call.name)) {
                m_uses.insert({m_user, {ObjectKind::DataLayer, *layer}, Use::Kind::Reads});
            }
            for (const ObjectRef& read : listObjects(m_project, ObjectKind::ComponentField)) {
                if (findName(m_project, read) == call.name && isDataField(m_project, read)) {
                    m_uses.insert({m_user, read, Use::Kind::Reads});
                }
            }
        }
    }

    void addKey(std::string_view name, Use::Kind kind) {
        if (const auto own = entryNamed(ownKeysAt(m_project, m_user), name)) {
            const bool isNode = m_user.kind == ObjectKind::Node;
            m_uses.insert({m_user,
                           {isNode ? ObjectKind::LocalKey : ObjectKind::Port, *own,
                            isNode ? m_user.document : m_user.id},
                           kind});
        } else if (const auto shared = entryNamed(m_project.settings->keys, name)) {
            m_uses.insert({m_user, {ObjectKind::Key, *shared}, kind});
        }
    }

    void addPort(const std::string& name) {
        const Id graph = calledGraph(node());
        const ObjectRef port{graph.empty() ? ObjectKind::Port : ObjectKind::LocalKey,
                             entryNamed(*portsOf(m_project, node()), name).value_or(Id()),
                             graph.empty() ? customNodeIn(node().type) : graph};
        m_uses.insert({m_user, port, Use::Kind::Passes});
        const auto* key = std::get_if<Binding>(&node().ports.values.at(name));
        if (key != nullptr && sectionsOf(m_project, port).front()["port"] == Value("in_out")) {
            addKey(key->text, Use::Kind::Reads);
        }
    }

    void addReference(const ObjectRef& used) {
        if (findName(m_project, used) && !isBuiltIn(used)) {
            m_uses.insert({m_user, used});
        }
    }

    const Project& m_project;
    const ObjectRef& m_user;
    std::set<Use> m_uses;
};

/// All the text by which an object can be found, the most telling first.
std::vector<std::string> searchableTexts(const Project& project, const ObjectRef& object) {
    std::vector texts{findName(project, object).value_or("")};
    if (object.kind == ObjectKind::Node) {
        texts.push_back(
            offerFor(project, project.graphs.at(object.document)->nodes.at(object.id).type).label);
    }
    for (const Section& section : sectionsOf(project, object, Wanted::Stored)) {
        for (const auto& [id, value] : section.own.values) {
            const FieldDescriptor* field = section.type().field(id);
            if (field == nullptr || !field->isUsedIn(section)) {
                continue;
            }
            if (field->type != FieldType::Reference) {
                texts.push_back(displayText(*field, value));
                continue;
            }
            for (const Id& target : idsIn(value)) {
                texts.push_back(findName(project, {referredKind(*field), target, object.document})
                                    .value_or(""));
            }
        }
    }
    return texts;
}

} // namespace

std::vector<Use> usesBy(const Project& project, const ObjectRef& user) {
    return UseFinder(project, user).find();
}

std::vector<Use> usesOf(const Project& project, const ObjectRef& used) {
    std::vector<Use> uses;
    for (const ObjectRef& user : listAllObjects(project)) {
        std::ranges::copy_if(usesBy(project, user), std::back_inserter(uses),
                             [&](const Use& use) { return use.used == used; });
    }
    std::ranges::stable_sort(uses, {}, &Use::kind);
    return uses;
}

std::vector<SearchHit> searchProject(const Project& project,
                                     const std::function<bool(const std::string&)>& matches) {
    std::vector<SearchHit> hits;
    for (const ObjectRef& object : listAllObjects(project)) {
        const std::vector<std::string> texts = searchableTexts(project, object);
        if (const auto found = std::ranges::find_if(texts, matches); found != texts.end()) {
            hits.push_back({object, *found});
        }
    }
    return hits;
}

} // namespace sandtable
