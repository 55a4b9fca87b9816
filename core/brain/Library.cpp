#include "brain/Library.h"

#include "base/FieldsJson.h"
#include "base/Limits.h"
#include "brain/CompiledGraph.h"
#include "brain/CustomNodes.h"
#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Json parsedForm(const Json& text) {
    return parseExpression(text.asString()).map(writeTerm).value_or(Json());
}

/// Calls `visit` with each {"bind": …} within `json`.
template <class AnyJson, class Visit>
void forEachBinding(AnyJson& json, const Visit& visit) {
    if (auto* items = std::get_if<Json::Array>(&json.storage())) {
        for (auto& item : *items) {
            forEachBinding(item, visit);
        }
    } else if (auto* members = std::get_if<Json::Object>(&json.storage())) {
        for (auto& [key, member] : *members) {
            forEachBinding(member, visit);
        }
        if (const Json* text = json.find("bind");
            text != nullptr && text->template is<std::string>()) {
            visit(json, *text);
        }
    }
}

// We run the text and a game may run the parsed form, so the two must not be allowed to differ.
void requireMatchingExpressions(const Json& json) {
    forEachBinding(json, [](const Json& binding, const Json& text) {
        if (binding.at("parsed") != parsedForm(text)) {
            binding.at("parsed").fail("is not the parsed form of its expression");
        }
    });
}

Json withParsedExpressions(Json json) {
    forEachBinding(
        json, [](Json& binding, const Json& text) { binding.add("parsed", parsedForm(text)); });
    return json;
}

template <class Items>
void requireDistinctNames(const Items& items, const Json& list) {
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!names.insert(items[index].name).second) {
            list.asArray()[index].fail("has the name of an earlier entry");
        }
    }
}

template <class WhyInvalid>
std::vector<Record> readDeclarations(const Json& list, const TypeDescriptor& type,
                                     const std::vector<Record>& enums, const WhyInvalid& whyNot) {
    std::vector<Record> records = readRecords(list, type);
    requireDistinctNames(records, list);
    for (std::size_t index = 0; index < records.size(); ++index) {
        const Json& json = list.asArray()[index];
        const FieldDescriptor* reference = type.field("enum");
        if (reference != nullptr && reference->isUsedIn(records[index].fields) &&
            findById(enums, json.at("enum").asId()) == nullptr) {
            json.at("enum").fail("is not in the bundle");
        }
        if (const std::optional<std::string> cause = whyNot(records[index])) {
            json.fail(*cause);
        }
    }
    return records;
}

std::vector<Record> readKeys(const Json& list, const TypeDescriptor& type,
                             const std::vector<Record>& enums) {
    return readDeclarations(list, type, enums,
                            [&](const Record& key) { return whyInvalidKey(key, enums); });
}

void readComponentDeclarations(const Json& bundle, BrainLibrary& library) {
    library.componentTypes =
        readDeclarations(bundle.at("component_types"), componentTypeDescriptor(), {},
                         [](const Record&) { return std::nullopt; });
    const Json& fields = bundle.at("component_fields");
    library.componentFields = readRecords(fields, componentFieldDescriptor());
    for (std::size_t index = 0; index < library.componentFields.size(); ++index) {
        const Record& field = library.componentFields[index];
        if (findById(library.componentTypes, field.fields.get<Id>("component")) == nullptr) {
            fields.asArray()[index].at("component").fail("is not in the bundle");
        }
        if (const auto cause = whyInvalidComponentField(field, library)) {
            fields.asArray()[index].fail(*cause);
        }
    }
}

NodeDefinition readNodeDefinition(const Json& json, const NodeCatalog& catalog) {
    const NodeType* type = catalog.find(json.at("type").asString());
    if (type == nullptr) {
        json.at("type").fail(
            fmt::format("is \"{}\", which is not a known node type", json.at("type").asString()));
    }
    NodeDefinition node{.id = json.at("id").asId(),
                        .name = json.at("name").asString(),
                        .type = type,
                        .fields = readFields(json.at("fields"), type->descriptor),
                        .children = json.at("children").asList([](const Json& child) {
                            return static_cast<std::uint32_t>(child.asInt(0));
                        })};
    for (const Json& port : json.at("ports").asArray()) {
        node.ports.emplace(port.at("name").asString(), readValue(port.at("value"), untypedField()));
    }
    return node;
}

void requireTree(const GraphDefinition& graph, const Json::Array& nodes) {
    std::vector<bool> parented(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (index > 0 && !parented[index]) {
            nodes[index].fail("is not the child of an earlier node");
        }
        for (const std::uint32_t child : graph.nodes[index].children) {
            if (child <= index || child >= nodes.size() || parented[child]) {
                nodes[index]
                    .at("children")
                    .fail(
                        fmt::format("lists {}, which is not a later node without a parent", child));
            }
            parented[child] = true;
        }
    }
}

GraphDefinition readGraphDefinition(const Json& json, const NodeCatalog& catalog,
                                    const std::vector<Record>& enums) {
    const Json& nodes = json.at("nodes");
    if (nodes.asArray().size() > limits::graphNodes) {
        nodes.fail(fmt::format("has more than the limit of {} nodes", limits::graphNodes),
                   "limit.graph_nodes");
    }
    requireDistinctIds(nodes);
    GraphDefinition graph{
        json.at("id").asId(), json.at("name").asString(),
        readKeys(json.at("keys"), localKeyDescriptor(), enums),
        nodes.asList([&](const Json& node) { return readNodeDefinition(node, catalog); })};
    requireTree(graph, nodes.asArray());
    if (json.at("kind").asString() != nameOf(graph.kind())) {
        json.at("kind").fail(
            fmt::format(R"(should be "{}", as its first node says)", nameOf(graph.kind())));
    }
    return graph;
}

void requireCompiling(const BrainLibrary& library, const NodeCatalog& catalog, const Json& bundle) {
    Symbols symbols(library, catalog);
    for (std::size_t index = 0; index < library.customNodes.size(); ++index) {
        const Findings findings = checkStandIn(library.customNodes[index], symbols);
        if (const Fault* fault = findings.firstError()) {
            bundle.at("custom_nodes").asArray()[index].fail(fault->cause, fault->code);
        }
    }
    for (std::size_t index = 0; index < library.graphs.size(); ++index) {
        const CompiledGraph compiled(library.graphs[index], symbols);
        for (const Fault& fault : compiled.findings().faults) {
            // An export never has an unknown port, so one is a sign of damage.
            if (fault.severity == Severity::Error || fault.code == "node.unknown_port") {
                bundle.at("graphs").asArray()[index].at("nodes").asArray()[fault.node].fail(
                    fault.cause, fault.code);
            }
        }
    }
    requireMatchingExpressions(bundle.at("custom_nodes"));
    requireMatchingExpressions(bundle.at("graphs"));
}

Json writeNodeDefinition(const NodeDefinition& node) {
    const auto writePort = [](const auto& port) {
        return Json::object(
                   {{"name", port.first}, {"value", writeValue(port.second, untypedField())}})
            .onOneLine();
    };
    return Json::object({{"id", node.id},
                         {"name", node.name},
                         {"type", node.type->descriptor.id},
                         {"fields", writeFields(node.fields)},
                         {"ports", Json::arrayOf(node.ports, writePort)},
                         {"children", Json::arrayOf(node.children, std::identity())}});
}

Json writeGraphDefinition(const GraphDefinition& graph) {
    return Json::object({{"id", graph.id},
                         {"name", graph.name},
                         {"kind", std::string(nameOf(graph.kind()))},
                         {"keys", writeRecords(graph.keys)},
                         {"nodes", Json::arrayOf(graph.nodes, writeNodeDefinition)}});
}

Json writeCustomNodeDefinition(const CustomNodeDefinition& node) {
    Json json = Json::object({{"id", node.id}, {"name", node.name}});
    json.addAll(writeFields(node.fields));
    json.add("ports", writeRecords(node.ports));
    return json;
}

} // namespace

bool BrainLibrary::isDataField(const Record& field) const {
    const Record* component = findById(componentTypes, field.fields.get<Id>("component"));
    return component != nullptr && !isScript(*component);
}

const std::vector<Record>* BrainLibrary::portsOf(const NodeDefinition& node) const {
    if (node.type->runsGraph()) {
        const GraphDefinition* graph = findById(graphs, node.fields.get<Id>("graph"));
        return graph != nullptr ? &graph->keys : nullptr;
    }
    const CustomNodeDefinition* custom =
        node.type->isCustom() ? findById(customNodes, node.fields.get<Id>("node")) : nullptr;
    return custom != nullptr ? &custom->ports : nullptr;
}

BrainLibrary readBrainLibrary(const Json& bundle, const NodeCatalog& catalog) {
    BrainLibrary library;
    library.enums = readDeclarations(bundle.at("enums"), enumDescriptor(), {}, whyInvalidEnum);
    library.keys = readKeys(bundle.at("keys"), keyDescriptor(), library.enums);
    library.events = readDeclarations(bundle.at("events"), eventDescriptor(), library.enums,
                                      [](const Record&) { return std::nullopt; });
    library.dataLayers = readDeclarations(
        bundle.at("data_layers"), dataLayerDescriptor(), library.enums,
        [&](const Record& layer) { return whyInvalidDataLayer(layer, library.enums); });
    readComponentDeclarations(bundle, library);
    requireDistinctIds(bundle.at("custom_nodes"));
    library.customNodes = bundle.at("custom_nodes").asList([&](const Json& json) {
        return CustomNodeDefinition{json.at("id").asId(), json.at("name").asString(),
                                    readFields(json, customNodeDescriptor()),
                                    readKeys(json.at("ports"), portDescriptor(), library.enums)};
    });
    requireDistinctNames(library.customNodes, bundle.at("custom_nodes"));
    requireDistinctIds(bundle.at("graphs"));
    library.graphs = bundle.at("graphs").asList(
        [&](const Json& graph) { return readGraphDefinition(graph, catalog, library.enums); });
    requireCompiling(library, catalog, bundle);
    return library;
}

Json::Object writeBrainLibrary(const BrainLibrary& library) {
    return {{"enums", writeRecords(library.enums)},
            {"keys", writeRecords(library.keys)},
            {"events", writeRecords(library.events)},
            {"data_layers", writeRecords(library.dataLayers)},
            {"component_types", writeRecords(library.componentTypes)},
            {"component_fields", writeRecords(library.componentFields)},
            {"custom_nodes",
             withParsedExpressions(Json::arrayOf(library.customNodes, writeCustomNodeDefinition))},
            {"graphs", withParsedExpressions(Json::arrayOf(library.graphs, writeGraphDefinition))}};
}

} // namespace sandtable
