#include "import/trees/TreeKeys.h"

#include "brain/Declarations.h"
#include "import/sources/Words.h"
#include "project/KeyTypes.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

/// One that begins with an underscore is private to its tree.
bool isShared(std::string_view key) {
    return !key.starts_with('_') && !key.starts_with('@');
}

bool isPlainType(const ValueType& type) {
    return !type.isList && (type.element == FieldType::Text || typeFieldOf(type) != "string");
}

std::string withoutScope(const std::string& key) {
    return key.substr(key.starts_with('@') ? 1 : 0);
}

} // namespace

bool isReservedAttribute(std::string_view name) {
    constexpr std::array<std::string_view, 9> reserved{
        "_failureIf", "_successIf", "_skipIf",           "_while", "_onSuccess", "_onFailure",
        "_onHalted",  "_post",      descriptionAttribute};
    return std::ranges::count(reserved, name) > 0;
}

std::optional<Value> initialOf(Draft& draft, const std::string& name, const XmlPort& port,
                               const ValueType& type, const SourcePlace& place) {
    std::string text = port.initial.value_or("");
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) {
        text = text.substr(1, text.size() - 2);
    }
    if (text.empty() || keyIn(text)) {
        return std::nullopt;
    }
    std::optional<Value> value = valueFromText(text, type);
    if (!value) {
        draft.warn(
            place, "import.port",
            fmt::format("The default of the port \"{}\", {}, is not of type {}, and is left out.",
                        name, quotedWord(text), typeFieldOf(type)));
    }
    return value;
}

std::string TreeKeys::slotOf(const std::string& tree, const std::string& key) {
    return key.starts_with('@') ? key : fmt::format("key {}\n{}", tree, key);
}

void TreeKeys::note(const std::string& tree, const std::string& key, bool isWritten) {
    m_uses[tree][key].isWritten |= isWritten;
}

void TreeKeys::noteCall(const std::string& tree, const XmlNode& call) {
    m_calls[call.callee].push_back({tree, &call});
    for (const auto& [port, text] : call.attributes) {
        if (isReservedAttribute(port)) {
            continue;
        }
        KeyUse& use = m_uses[call.callee][port];
        use.isRemapped = true;
        if (const std::optional<std::string> key = keyIn(text)) {
            m_typing.link(slotOf(call.callee, port), slotOf(tree, *key));
        } else {
            use.isGivenLiteral = true;
            m_typing.noteText(slotOf(call.callee, port), text);
        }
    }
}

const XmlPort* TreeKeys::modelPortOf(const std::string& tree, const std::string& key) const {
    const XmlModel* model = findIn(m_files.models, tree);
    return model != nullptr && model->kind == "subgraph" ? findIn(model->ports, key) : nullptr;
}

/// What the tree that it calls reads and writes through it, the caller does too.
void TreeKeys::passUp(const Call& call) {
    const std::string& callee = call.node->callee;
    for (const auto& [key, use] : m_uses[callee]) {
        const std::string* given = findIn(call.node->attributes, key);
        std::optional<std::string> own = given != nullptr ? keyIn(*given) : std::nullopt;
        if (given == nullptr && call.node->autoremaps && isShared(key)) {
            own = key;
            m_typing.link(slotOf(callee, key), slotOf(call.caller, key));
        }
        if (own) {
            note(call.caller, *own, directionOf(callee, key) != "in");
        }
    }
}

TreeKeys::Home TreeKeys::homeOf(const std::string& tree, const std::string& key,
                                const KeyUse& use) const {
    if (key.starts_with('@')) {
        return Home::Actor;
    }
    if (use.isRemapped || modelPortOf(tree, key) != nullptr) {
        return Home::Port;
    }
    const std::vector<Call>& calls = m_calls.at(tree);
    if (calls.empty()) {
        return Home::Actor;
    }
    if (!isShared(key) ||
        std::ranges::none_of(calls, [](const Call& call) { return call.node->autoremaps; })) {
        return Home::Local;
    }
    const auto reachesActor = [&](const Call& call) {
        return call.node->autoremaps && m_uses.at(call.caller).at(key).home == Home::Actor;
    };
    return std::ranges::all_of(calls, reachesActor) ? Home::Actor : Home::Port;
}

void TreeKeys::settle() {
    for (const std::string& tree : std::views::reverse(m_files.order)) {
        const XmlModel* model = findIn(m_files.models, tree);
        for (const auto& [name, port] : model != nullptr && model->kind == "subgraph"
                                            ? model->ports
                                            : decltype(model->ports)()) {
            note(tree, name, false);
            if (const std::optional<ValueType> type = typeFromCpp(port.type)) {
                m_typing.fix(slotOf(tree, name), *type);
            } else if (!keyIn(port.initial.value_or(""))) {
                m_typing.noteText(slotOf(tree, name), port.initial.value_or(""));
            }
        }
        std::ranges::for_each(m_calls[tree], [this](const Call& call) { passUp(call); });
    }
    for (const std::string& tree : m_files.order) {
        for (auto& [key, use] : m_uses[tree]) {
            use.home = homeOf(tree, key, use);
            if (const std::string word = keyNameFor(withoutScope(key)); word != withoutScope(key)) {
                m_draft.warn(m_files.trees.at(tree).place, "import.renamed",
                             fmt::format("The key \"{}\" is \"{}\" here, since a name is one word.",
                                         withoutScope(key), word));
            }
            if (use.home == Home::Actor) {
                m_actorKeys[withoutScope(key)];
                m_typing.link('@' + withoutScope(key), slotOf(tree, key));
            }
        }
    }
    for (const auto& [name, ours] : m_actorKeys) {
        declareActorKey(name);
    }
}

void TreeKeys::declareActorKey(const std::string& name) {
    const Project& project = m_draft.project();
    const std::string word = keyNameFor(name);
    // Where the trees leave its type open, a key that the project has decides.
    for (const auto& [id, key] : project.settings->keys) {
        const std::optional<ValueType> type =
            typeOfEntry(project, withDefaults(keyDescriptor(), key.properties));
        if (key.name == word && type && isPlainType(*type) &&
            !m_draft.history().previous.settings->keys.contains(id) &&
            m_typing.isOpen('@' + name)) {
            m_typing.fix('@' + name, *type);
            m_actorKeys[name] = word;
            return;
        }
    }
    const Id id = m_draft.use(
        ObjectKind::Key, word,
        {{"type", typeFieldOf(m_typing.typeOf('@' + name))}, {"list", false}, {"external", true}},
        {}, name == word ? "" : name);
    // It may have been renamed here.
    const Entry* present = findIn(project.settings->keys, id);
    m_actorKeys[name] =
        (present != nullptr ? present : m_draft.findEntry(ObjectKind::Key, id))->name;
}

std::string TreeKeys::nameOf(const std::string& tree, const std::string& key) const {
    return m_uses.at(tree).at(key).home == Home::Actor ? m_actorKeys.at(withoutScope(key))
                                                       : keyNameFor(key);
}

std::string TreeKeys::directionOf(const std::string& tree, const std::string& key) const {
    const KeyUse& use = m_uses.at(tree).at(key);
    const XmlPort* declared = modelPortOf(tree, key);
    if (declared != nullptr && declared->direction != "in" &&
        (use.isWritten || !use.isGivenLiteral)) {
        return declared->direction;
    }
    return use.isWritten ? "in_out" : "in";
}

PortShapes TreeKeys::portsOf(const std::string& tree) const {
    PortShapes ports;
    for (const auto& [key, use] : m_uses.at(tree)) {
        if (use.home == Home::Port) {
            ports[key] = {directionOf(tree, key), slotOf(tree, key)};
        }
    }
    return ports;
}

Table TreeKeys::ownKeysOf(const std::string& tree) const {
    Table keys;
    const SourcePlace& place = m_files.trees.at(tree).place;
    for (const auto& [key, use] : m_uses.at(tree)) {
        if (use.home == Home::Actor) {
            continue;
        }
        if (m_uses.at(tree).contains('@' + key)) {
            m_draft.warn(
                place, "import.key",
                fmt::format(
                    "The tree \"{}\" has a key \"{}\" of its own, which here hides the root's.",
                    tree, key));
        }
        const ValueType type = m_typing.typeOf(slotOf(tree, key));
        Values values{{"type", typeFieldOf(type)},
                      {"port", use.home == Home::Port ? directionOf(tree, key) : "none"}};
        if (const XmlPort* declared = modelPortOf(tree, key)) {
            values["initial"] = initialOf(m_draft, key, *declared, type, place).value_or(0.0);
        }
        keys[stableId("key " + keyNameFor(key))] = {
            keyNameFor(key), m_draft.fit(localKeyDescriptor(), values, place)};
    }
    return keys;
}

} // namespace sandtable
