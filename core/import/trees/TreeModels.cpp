#include "import/trees/TreeModels.h"

#include "brain/Declarations.h"
#include "import/sources/Words.h"
#include "import/trees/BuiltIns.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string slotOfPort(const std::string& node, const std::string& port) {
    return fmt::format("port {}\n{}", node, port);
}

std::string kindOfNode(const CustomNode& node) {
    return withDefaults(customNodeDescriptor(), node.properties).get<std::string>("kind");
}

/// One that suits this use as well as the earlier ones.
std::string widerKind(const std::string& earlier, const XmlNode& use) {
    constexpr std::array<std::string_view, 5> kinds{"", "action", "condition", "decorator",
                                                    "composite"};
    constexpr std::array<std::string_view, 3> byChildren{"action", "decorator", "composite"};
    const std::string_view own =
        use.kind.empty() ? byChildren[std::min<std::size_t>(use.children.size(), 2)] : use.kind;
    return std::string(*std::max(std::ranges::find(kinds, earlier), std::ranges::find(kinds, own)));
}

std::string standInFor(const std::string& name) {
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    const bool selects = std::ranges::any_of(
        std::array{"Fallback", "Selector", "Recovery", "RoundRobin", "TryCatch"}, has);
    return fmt::format("{}{}", has("Reactive") ? "reactive_" : "",
                       selects ? "selector" : "sequence");
}

/// A port has no help of its own here.
std::string helpOf(const XmlModel& model) {
    std::string help = model.help;
    for (const auto& [name, port] : model.ports) {
        if (!port.help.empty()) {
            help += fmt::format("{}{}: {}{}", help.empty() ? "" : " ", name, port.help,
                                port.help.ends_with('.') ? "" : ".");
        }
    }
    return help;
}

Id idOfPort(const CustomNode* present, const std::string& name) {
    for (const auto& [id, port] : present != nullptr ? present->ports : Table()) {
        if (port.name == name) {
            return id;
        }
    }
    return stableId("port " + name);
}

} // namespace

TreeModels::TreeModels(Draft& draft, const TreeFiles& files, Typing& typing)
    : m_draft(draft), m_files(files), m_typing(typing) {
    for (const auto& [name, declared] : files.models) {
        if (declared.kind != "subgraph" && !isTranslatedNode(name)) {
            modelFor(name, declared.place);
        }
    }
    for (const auto& [name, tree] : files.trees) {
        for (const XmlNode& root : tree.roots) {
            forEachNode(root, [this](const XmlNode& node) { noteUse(node); });
        }
    }
}

TreeModels::Model& TreeModels::modelFor(const std::string& name, const SourcePlace& place) {
    const auto [entry, isNew] =
        m_models.try_emplace(name, Model{.id = stableId("custom node " + name), .place = place});
    Model& model = entry->second;
    if (!isNew) {
        return model;
    }
    if (const XmlModel* declared = findIn(m_files.models, name);
        declared != nullptr && declared->kind != "subgraph" && !isTranslatedNode(name)) {
        model.kind = declared->kind;
        model.isKindKnown = model.isDeclared = true;
        for (const auto& [port, facts] : declared->ports) {
            const std::string slot =
                (model.ports[port] = {facts.direction, slotOfPort(name, port)}).slot;
            if (const std::optional<ValueType> type = typeFromCpp(facts.type)) {
                m_typing.fix(slot, *type);
            } else if (!keyIn(facts.initial.value_or(""))) {
                m_typing.noteText(slot, facts.initial.value_or(""));
            }
        }
    }
    adoptProjectNode(name, model);
    return model;
}

void TreeModels::adoptProjectNode(const std::string& name, Model& model) {
    const auto& present = m_draft.project().settings->customNodes;
    const auto& previous = m_draft.history().previous.settings->customNodes;
    for (const auto* nodes : {&present, &previous}) {
        const auto same =
            std::ranges::find(*nodes, name, [](const auto& node) { return node.second.name; });
        model.id = same != nodes->end() ? same->first : model.id;
    }
    const CustomNode* node = findIn(present, model.id);
    const CustomNode* last = findIn(previous, model.id);
    if (node == nullptr) {
        return;
    }
    if (!model.isKindKnown) {
        // Other trees may rely on it, so a guess can only widen it.
        model.kind = kindOfNode(*node);
        model.isKindKnown = last == nullptr || kindOfNode(*last) != model.kind;
    }
    for (const auto& [id, port] : node->ports) {
        // What this import once guessed, and nobody has changed, it may guess again.
        if (last != nullptr && last->ports.contains(id) && last->ports.at(id) == port) {
            continue;
        }
        const Fields fields = withDefaults(portDescriptor(), port.properties);
        const std::string slot = slotOfPort(name, port.name);
        const XmlPort* declared =
            model.isDeclared ? findIn(m_files.models.at(name).ports, port.name) : nullptr;
        m_typing.fix(slot, typeOfEntry(m_draft.project(), fields).value_or(ValueType()));
        if (declared == nullptr) {
            model.ports[port.name] = {fields.get<std::string>("port"), slot};
            model.settledPorts.insert(port.name);
        }
    }
}

void TreeModels::noteUse(const XmlNode& node) {
    if (isTranslatedNode(node.type)) {
        return;
    }
    Model& model = modelFor(node.type, node.place);
    if (!model.isKindKnown) {
        model.kind = widerKind(model.kind, node);
    }
    for (const auto& [port, text] : node.attributes) {
        if (isReservedAttribute(port)) {
            continue;
        }
        const bool soundsWritten =
            port.starts_with("out") || port.find("result") != std::string::npos;
        const auto [entry, isNew] = model.ports.try_emplace(
            port, PortShape{soundsWritten ? "out" : "in", slotOfPort(node.type, port)});
        const bool isGuess =
            !model.settledPorts.contains(port) &&
            !(model.isDeclared && m_files.models.at(node.type).ports.contains(port));
        if (isGuess && !keyIn(text)) {
            entry->second.direction = "in";
        }
        if (isNew && model.isDeclared) {
            m_draft.warn(node.place, "import.port",
                         fmt::format("The model of \"{}\" has no port \"{}\", so one is added.",
                                     node.type, port));
        }
    }
}

std::string TreeModels::typeFor(const XmlNode& node) {
    Model& model = modelFor(node.type, node.place);
    if (model.kind.empty()) {
        model.kind = node.type == "ScriptCondition" ? "condition" : widerKind({}, node);
    }
    return typeOfCustomNode(model.id);
}

const PortShapes& TreeModels::portsOf(const std::string& type) const {
    return m_models.at(type).ports;
}

bool TreeModels::isCondition(const XmlNode& node) const {
    const Model* model = findIn(m_models, node.type);
    return node.type == "ScriptCondition" || node.type.starts_with("Always") ||
           (model != nullptr && model->kind == "condition");
}

CustomNode TreeModels::nodeFor(const std::string& name, const Model& model) {
    const CustomNode* start = findIn(m_draft.history().previous.settings->customNodes, model.id);
    const CustomNode* present = findIn(m_draft.project().settings->customNodes, model.id);
    start = start != nullptr ? start : present;
    CustomNode node = start != nullptr ? *start : CustomNode{name};
    const XmlModel* declared = model.isDeclared ? &m_files.models.at(name) : nullptr;
    Values values{{"kind", model.kind}};
    if (start == nullptr && model.kind == "composite") {
        values["runs_as"] = standInFor(name);
    }
    if (declared != nullptr && !helpOf(*declared).empty()) {
        values["help"] = helpOf(*declared);
    }
    m_draft.fitOver(node.properties, customNodeDescriptor(), values, model.place);
    // It holds only the ports that this source has made. Only a model can take one away.
    std::erase_if(node.ports, [&](const auto& port) {
        const bool isUsed = std::ranges::count(model.ports, port.second.name, [](const auto& own) {
                                return keyNameFor(own.first);
                            }) > 0;
        return start == present ? model.settledPorts.contains(port.second.name)
                                : model.isDeclared && !isUsed;
    });
    for (const auto& [port, shape] : model.ports) {
        if (model.settledPorts.contains(port)) {
            continue;
        }
        const ValueType type = m_typing.typeOf(shape.slot);
        const XmlPort* facts = declared != nullptr ? findIn(declared->ports, port) : nullptr;
        const Values fields{
            {"type", typeFieldOf(type)},
            {"port", shape.direction},
            {"initial",
             (facts != nullptr ? initialOf(m_draft, port, *facts, type, model.place) : std::nullopt)
                 .value_or(0.0)}};
        node.ports[idOfPort(present, keyNameFor(port))] = {
            keyNameFor(port), m_draft.fit(portDescriptor(), fields, model.place)};
    }
    return node;
}

void TreeModels::declare() {
    std::vector<std::string> guessed;
    for (const auto& [name, model] : m_models) {
        m_draft.made().settings.edit().customNodes[model.id] = nodeFor(name, model);
        if (std::ranges::count(foreignTags, name) > 0) {
            m_draft.warn(model.place, "import.node",
                         fmt::format("Nothing here does what {} does, so it is a custom node, for "
                                     "the game to supply.",
                                     name));
        } else if (name.starts_with("Sandtable_")) {
            m_draft.warn(model.place, "import.node",
                         fmt::format("{} was written for a built-in node, but comes back as a "
                                     "custom one, which only stands in for it.",
                                     name),
                         "Put the built-in node in its place.");
        } else if (!model.isKindKnown && !isTranslatedNode(name)) {
            guessed.push_back(name);
        }
        for (const auto& [port, facts] :
             model.isDeclared ? m_files.models.at(name).ports : decltype(XmlModel::ports)()) {
            if (typeFromCpp(facts.type) == ValueType{FieldType::Text} &&
                !facts.type.ends_with("string")) {
                m_draft.warn(model.place, "import.port",
                             fmt::format("A port of the type {} is a string here.", facts.type));
            }
        }
    }
    if (!guessed.empty()) {
        m_draft.warn(m_draft.place(), "import.undeclared",
                     fmt::format("No model declares these nodes, so their kinds and ports are told "
                                 "from their use: {}.",
                                 fmt::join(guessed, ", ")),
                     "If a file has their models, import it too.");
    }
}

} // namespace sandtable
