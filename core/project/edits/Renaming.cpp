#include "project/edits/Renaming.h"

#include "brain/expression/ExpressionCompiler.h"
#include "brain/expression/Tokens.h"
#include "bundle/Descriptors.h"
#include "project/ComponentTypes.h"
#include "project/EntryNamed.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "project/compile/Resolve.h"
#include "project/edits/EditAccess.h"
#include "project/edits/LayerEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/edits/ScenarioEdits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Whether the key's name, in an expression of `user`, stands for that key.
bool isInView(const Project& project, const ObjectRef& key, const std::string& name,
              const ObjectRef& user) {
    if (key.kind == ObjectKind::Key) {
        return !entryNamed(ownKeysAt(project, user), name);
    }
    return key.kind == ObjectKind::Port
               ? user == ObjectRef{ObjectKind::CustomNode, key.document}
               : user.kind == ObjectKind::Node && user.document == key.document;
}

template <class Change>
Value withExpressionsChanged(Value value, const Change& change) {
    if (auto* binding = std::get_if<Binding>(&value)) {
        binding->text = change(binding->text);
    } else if (auto* list = std::get_if<ValueList>(&value)) {
        for (Value& item : list->items) {
            item = withExpressionsChanged(item, change);
        }
    }
    return value;
}

Value withKeyRenamedIn(const Value& value, const std::string& old, const std::string& name) {
    return withExpressionsChanged(value, [&](const std::string& text) {
        return text == old ? name : withKeyRenamed(text, old, name);
    });
}

std::optional<std::string> whyNotNameLayer(const Project& project, const std::string& name) {
    if (!isKeyName(name)) {
        return "Expressions call it by its name, so that has only letters, digits and underscores, "
               "and starts with a letter.";
    }
    const bool taken = !isLayerName(name) || std::ranges::count(functionNames(), name) > 0 ||
                       keysInView(project, {}).findLayer(name) != nullptr;
    return taken ? std::optional(fmt::format("The name \"{}\" is already in use.", name))
                 : std::nullopt;
}

/// Whether expressions call it by name.
bool isCalled(const Project& project, const ObjectRef& object) {
    return object.kind == ObjectKind::DataLayer || isDataField(project, object);
}

/// The values of declared fields that an enum's new name has left unfitting.
void followInDeclaredFields(Project& project, const Project& before, const std::string& old,
                            const std::string& name) {
    for (const ObjectRef& object : listAllObjects(before)) {
        const std::vector<Section> olds = sectionsOf(before, object, Wanted::Stored);
        std::vector<Section> sections = sectionsOf(project, object, Wanted::Stored);
        for (std::size_t index = 0; index < std::min(olds.size(), sections.size()); ++index) {
            Section& now = sections[index];
            for (const auto& [id, value] : olds[index].own.values) {
                if (isDeclaredSection(now.type().id) && value == Value(old) &&
                    !now.own.values.contains(id)) {
                    now.own.values[id] = name;
                    storeSection(project, object, now);
                }
            }
        }
    }
}

bool isPassage(const Project& project, const ObjectRef& object) {
    return object.kind == ObjectKind::Door || object.kind == ObjectKind::Link ||
           (object.kind == ObjectKind::Actor &&
            resolveActor(project, object).component(doorComponent()) != nullptr);
}

/// Nodes name doors, since one graph serves many levels. They follow once none has the old name.
void followRenamedPassage(Project& project, const std::string& old, const std::string& name) {
    if (std::ranges::any_of(listAllObjects(project), [&](const ObjectRef& other) {
            return liesInLevel(other.kind) && findName(project, other) == old &&
                   isPassage(project, other);
        })) {
        return;
    }
    for (const ObjectRef& node : listAllObjects(project)) {
        for (const Section& section :
             node.kind == ObjectKind::Node ? sectionsOf(project, node) : std::vector<Section>()) {
            if (namesDoor(section.type()) && section["door"] == Value(old)) {
                setField(project, node, section.type(), "door", name);
            }
        }
    }
}

Value withOptionRenamed(Value value, const std::string& old, const std::string& name) {
    if (auto* list = std::get_if<ValueList>(&value)) {
        for (Value& item : list->items) {
            item = withOptionRenamed(item, old, name);
        }
    } else if (auto* binding = std::get_if<Binding>(&value)) {
        binding->text = withTextReplaced(binding->text, old, name);
    }
    return value == Value(old) ? name : value;
}

/// In what scenarios set keys of that enum to.
void followInScenarioInputs(Project& project, const Id& declaration, const std::string& old,
                            const std::string& name) {
    for (const Record& key : resolveTable(project, ObjectKind::Key)) {
        if (key.fields["type"] != Value("enum") || key.fields["enum"] != Value(declaration)) {
            continue;
        }
        for (auto& [id, scenario] : project.scenarios) {
            for (std::size_t place = 0; place < scenario->inputs.size(); ++place) {
                const RunInput& input = scenario->inputs[place];
                if (Value renamed = withOptionRenamed(input.value, old, name);
                    input.kind == RunInput::Kind::SetKey && input.name == key.name &&
                    renamed != input.value) {
                    scenario.edit().inputs[place].value = std::move(renamed);
                }
            }
        }
    }
}

/// Whether a concrete field of `object` can hold `value`.
bool canHold(const Project& project, const ObjectRef& object, const FieldDescriptor& field,
             const Value& value) {
    if (const auto* binding = std::get_if<Binding>(&value)) {
        return !whyInvalidExpression(keysInView(project, object), field, binding->text);
    }
    if (const auto* effects = std::get_if<ValueList>(&value);
        effects != nullptr && field.type == FieldType::Formula) {
        return std::ranges::all_of(effects->items, [&](const Value& effect) {
            return canHold(project, object, field, effect);
        });
    }
    return convertTo(field.valueType(), value).has_value();
}

} // namespace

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

// The same text may be a plain string, or another enum's option. So it is replaced only where that
// mends what the new name broke.
void followRenamedOption(Project& project, const Project& before, const Id& declaration) {
    const auto optionsIn = [&](const Project& version) {
        return std::get<ValueList>(
                   sectionsOf(version, {ObjectKind::Enum, declaration}).front()["options"])
            .items;
    };
    const std::vector<Value> olds = optionsIn(before);
    const std::vector<Value> names = optionsIn(project);
    const auto [old, name] = std::ranges::mismatch(olds, names);
    if (olds.size() != names.size() || old == olds.end() || std::ranges::count(olds, *name) > 0) {
        return;
    }
    const std::pair rename{std::get<std::string>(*old), std::get<std::string>(*name)};
    followInDeclaredFields(project, before, rename.first, rename.second);
    followInScenarioInputs(project, declaration, rename.first, rename.second);
    renamePaintedOption(project, declaration, rename.first, rename.second);
    changeValues(
        project, [&](const ObjectRef& user, const Section& section, const FieldDescriptor& field) {
            const Value& value = section[field.id];
            const Value renamed = withOptionRenamed(value, rename.first, rename.second);
            const auto concrete =
                renamed != value ? concreteField(project, user, section, field) : std::nullopt;
            return concrete && !canHold(project, user, *concrete, value) &&
                           canHold(project, user, *concrete, renamed)
                       ? renamed
                       : value;
        });
}

std::optional<std::string> whyNotRename(const Project& project, const ObjectRef& object,
                                        const std::string& name) {
    if (findName(project, object) == name) {
        return std::nullopt;
    }
    if (PointRef::of(object)) {
        return "A point has no name of its own.";
    }
    if (!isKeyKind(object.kind)) {
        return isCalled(project, object) ? whyNotNameLayer(project, name) : std::nullopt;
    }
    if (!isKeyName(name)) {
        return "A key's name has only letters, digits and underscores, starts with a letter, and "
               "is not a word such as \"not\".";
    }
    // Under a name that already means something there, its uses could not be told apart again.
    bool taken =
        keysInView(project, {}).find(name) != nullptr || name == "payload" || name == "sender";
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
        changeValues(project, [&](const ObjectRef& user, const Section& section,
                                  const FieldDescriptor& field) {
            const Value& value = section[field.id];
            return isInView(project, object, old, user) ? withKeyRenamedIn(value, old, name)
                                                        : value;
        });
        if (object.kind != ObjectKind::Key) {
            repointCallers(project, object, name);
        }
    }
    if (isCalled(project, object)) {
        const std::string old = findName(project, object).value_or("");
        changeValues(
            project, [&](const ObjectRef&, const Section& section, const FieldDescriptor& field) {
                return withExpressionsChanged(section[field.id], [&](const std::string& text) {
                    return withCallRenamed(text, old, name);
                });
            });
    }
    const std::string old = findName(project, object).value_or("");
    editObject(project, object, [&](auto& target) { target.name = name; });
    if (isPassage(project, object)) {
        followRenamedPassage(project, old, name);
    }
    followRenameInScenarios(project, object, old);
}

} // namespace sandtable
