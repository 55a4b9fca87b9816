#include "import/trees/NodeWriter.h"

#include "brain/Declarations.h"
#include "import/trees/BuiltIns.h"
#include "import/trees/Typing.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// With each literal as the type that its key gives it.
Fields typedFields(const Project& project, const ObjectRef& node) {
    const Section section = sectionsOf(project, node).front();
    Fields fields = section.resolved();
    for (const FieldDescriptor& field : section.type().fields) {
        const auto concrete = field.type == FieldType::KeyValue
                                  ? concreteField(project, node, section, field)
                                  : std::nullopt;
        if (concrete) {
            fields[field.id] =
                convertTo(concrete->valueType(), fields[field.id]).value_or(fields[field.id]);
        }
    }
    return fields;
}

/// Theirs has two to six cases, and then a default.
bool makeSwitch(const std::string& variable, XmlNode& written) {
    const auto isCase = [](const XmlNode& child) {
        return child.type == "case" && child.children.size() == 1;
    };
    const auto cases = static_cast<std::size_t>(std::ranges::find_if_not(written.children, isCase) -
                                                written.children.begin());
    if (cases < 2 || cases > 6 || written.children.size() > cases + 1 ||
        written.children.back().type == "Sandtable_range") {
        return false;
    }
    written.type = fmt::format("Switch{}", cases);
    written.attributes = {{"variable", variable}};
    written.children.resize(cases + 1, {.type = "AlwaysFailure"});
    for (std::size_t index = 0; index < cases; ++index) {
        written.attributes[fmt::format("case_{}", index + 1)] =
            written.children[index].attributes.at("equals");
        written.children[index] = XmlNode(written.children[index].children.front());
    }
    return true;
}

/// `how` is "decide", or what a Guard aborts.
void makeGated(const std::string& script, const std::string& how, XmlNode& written) {
    std::vector<XmlNode> tests;
    std::vector<XmlNode> children;
    for (XmlNode& child : written.children) {
        if (child.type == "only_if") {
            std::ranges::move(child.children, std::back_inserter(tests));
        } else {
            children.push_back(std::move(child));
        }
    }
    if (how == "nothing" && tests.empty()) {
        written.type = "Precondition";
        written.attributes = {{"if", script}, {"else", "FAILURE"}};
        written.children = std::move(children);
        return;
    }
    if (script != "true" || tests.empty()) {
        tests.insert(tests.begin(), {.type = "ScriptCondition", .attributes = {{"code", script}}});
    }
    if (how == "decide" && tests.size() > 1) {
        tests = {{.type = "Sequence", .children = tests}};
    }
    const std::map<std::string, const char*> tags{
        {"decide", "WhileDoElse"}, {"self", "ReactiveSequence"}, {"nothing", "Sequence"}};
    written.type = tags.at(how);
    written.children = std::move(tests);
    std::ranges::move(children, std::back_inserter(written.children));
}

} // namespace

std::string xmlNameFor(std::string_view name) {
    std::string safe(name);
    std::ranges::replace_if(
        safe,
        [](char letter) {
            return static_cast<unsigned char>(letter) <= ' ' ||
                   std::string_view("<>&\"'/\\:*?|.").find(letter) != std::string_view::npos;
        },
        '_');
    return safe;
}

std::map<std::string, XmlPort> modelPortsOf(const Project& project, const Table& keys,
                                            const TypeDescriptor& descriptor) {
    std::map<std::string, XmlPort> ports;
    for (const auto& [id, key] : keys) {
        const Fields fields = withDefaults(descriptor, key.properties);
        const ValueType type = typeOfEntry(project, fields).value_or(ValueType());
        if (const auto& direction = fields.get<std::string>("port"); direction != "none") {
            XmlPort& port = ports[key.name] = {direction, cppNameOf(type)};
            if (key.properties.values.contains("initial")) {
                port.initial =
                    literalFor(convertTo(type, fields["initial"]).value_or(blankValue(type)));
            }
        }
    }
    return ports;
}

XmlNode NodeWriter::write(const Id& node) {
    const GraphNode& source = m_graph.nodes.at(node);
    XmlNode written{.name = source.name};
    for (const Id& child : source.children) {
        if (m_trees.nodesOf(m_id).contains(child) && m_written.insert(child).second) {
            written.children.push_back(write(child));
        }
    }
    const NodeType* type = findNodeType(m_project, source.type);
    const Graph* callee = findDocument(m_project.graphs, calledGraph(source));
    if (const CustomNode* custom =
            findIn(m_project.settings->customNodes, customNodeIn(source.type))) {
        const Fields fields = withDefaults(customNodeDescriptor(), custom->properties);
        written.type = xmlNameFor(custom->name);
        m_models[written.type] = {fields.get<std::string>("kind"), fields.get<std::string>("help"),
                                  modelPortsOf(m_project, custom->ports, portDescriptor())};
        writePorts(node, custom->ports, portDescriptor(), written);
    } else if (callee != nullptr && source.type == subgraphType) {
        written.type = "SubTree";
        written.callee = xmlNameFor(callee->name);
        written.autoremaps = m_trees.isAutoremapped(calledGraph(source));
        writePorts(node, callee->keys, localKeyDescriptor(), written);
    } else if (type == nullptr) {
        written.type = xmlNameFor(source.type);
        warn(node, "is of an unknown type, and is written without its fields");
    } else if (const Fields fields = typedFields(m_project, {ObjectKind::Node, node, m_id});
               !writeTwin(source, fields, written) && !writeLeaf(source, fields, written) &&
               !writeChoice(source, fields, written)) {
        writeForeign(node, fields, written);
        rewriteBranches(source, written);
    }
    for (const auto& [name, text] : source.kept.values) {
        written.attributes[name] = std::get<std::string>(text);
    }
    return written;
}

bool NodeWriter::writeTwin(const GraphNode& node, const Fields& fields, XmlNode& written) {
    const auto* twin = std::ranges::find(plainTwins, node.type, &PlainTwin::type);
    if (twin == plainTwins.end() || (node.type == "wait" && fields["random_extra"] != Value(0.0))) {
        return false;
    }
    if (!twin->port.empty()) {
        const Value& value = fields[twin->field];
        const std::optional<std::string> text =
            twin->field == "times" ? m_values.attributeFor(value == Value(0) ? Value(-1) : value)
                                   : m_values.millisecondsFor(value);
        if (!text || (node.type == "timeout" && *text == "0")) {
            return false;
        }
        written.attributes[std::string(twin->port)] = *text;
    }
    written.type = twin->tag;
    return true;
}

bool NodeWriter::writeLeaf(const GraphNode& node, const Fields& fields, XmlNode& written) {
    const auto become = [&](const char* tag, std::map<std::string, std::string> attributes = {}) {
        written.type = tag;
        written.attributes = std::move(attributes);
        return true;
    };
    if (node.type == "force_result") {
        return become(fields["result"] == Value("success") ? "ForceSuccess" : "ForceFailure");
    }
    if (node.type == "run_once") {
        return become("RunOnce", {{"then_skip", "false"}});
    }
    if (node.type != "condition" && node.type != "set" && node.type != "add") {
        return false;
    }
    const std::optional<std::string> script = m_values.scriptFor(fields["value"]);
    if (node.type == "condition") {
        if (const bool* constant = std::get_if<bool>(&fields["value"])) {
            return become(*constant ? "AlwaysSuccess" : "AlwaysFailure");
        }
        return script && become("ScriptCondition", {{"code", *script}});
    }
    const std::string key = m_trees.keyName(m_id, fields.get<Binding>("key").text);
    if (const auto* text = std::get_if<std::string>(&fields["value"]);
        text != nullptr && !script && node.type == "set") {
        return become("SetBlackboard", {{"output_key", key}, {"value", *text}});
    }
    return script &&
           become("Script", {{"code", fmt::format("{} {} {}", key,
                                                  node.type == "set" ? ":=" : "+=", *script)}});
}

bool NodeWriter::writeChoice(const GraphNode& node, const Fields& fields, XmlNode& written) {
    if (node.type == "parallel" && fields["policy"] != Value("main_child")) {
        const auto all = static_cast<int>(written.children.size());
        const std::map<std::string, int> counts{
            {"all", all}, {"any", 1}, {"count", fields.get<std::int32_t>("count")}};
        const int successes = counts.at(fields.get<std::string>("policy"));
        written.type = "Parallel";
        written.attributes = {{"success_count", std::to_string(successes == all ? -1 : successes)},
                              {"failure_count", std::to_string(all - successes + 1)}};
        return true;
    }
    if (node.type == "until_failure") {
        written.type = "ForceSuccess";
        written.children = {
            {.type = "KeepRunningUntilFailure", .children = std::move(written.children)}};
        return true;
    }
    if (node.type == "only_if" || node.type == "case") {
        // For its parent to take apart.
        written.type = node.type;
        const std::optional<std::string> value =
            node.type == "case" ? m_values.attributeFor(fields["equals"]) : "";
        written.attributes = {{"equals", value.value_or("")}};
        return value.has_value();
    }
    if (node.type == "decide_by_value") {
        const std::optional<std::string> variable = m_values.attributeFor(fields["value"]);
        return variable && makeSwitch(*variable, written);
    }
    const bool isGuard = node.type == "guard" && (fields["aborts"] == Value("nothing") ||
                                                  fields["aborts"] == Value("self"));
    const std::optional<std::string> script =
        isGuard || node.type == "decide" ? m_values.scriptFor(fields["condition"]) : std::nullopt;
    if (script) {
        makeGated(*script, isGuard ? fields.get<std::string>("aborts") : node.type, written);
    }
    return script.has_value();
}

/// Where their parent has not taken them apart.
void NodeWriter::rewriteBranches(const GraphNode& parent, XmlNode& written) {
    auto child = written.children.begin();
    for (const Id& id : parent.children) {
        if (child == written.children.end() || !m_trees.nodesOf(m_id).contains(id)) {
            continue;
        }
        if (child->type == "only_if" || child->type == "case") {
            writeForeign(id, typedFields(m_project, {ObjectKind::Node, id, m_id}), *child);
        }
        ++child;
    }
}

void NodeWriter::writePorts(const Id& node, const Table& ports, const TypeDescriptor& descriptor,
                            XmlNode& written) {
    for (const auto& [id, port] : ports) {
        if (const Value* value = findIn(m_graph.nodes.at(node).ports.values, port.name)) {
            const ValueType type = typeOfEntry(m_project, withDefaults(descriptor, port.properties))
                                       .value_or(ValueType());
            const std::optional<std::string> text =
                m_values.attributeFor(convertTo(type, *value).value_or(*value));
            if (!text || port.name == "name" || port.name == "ID") {
                warn(node,
                     fmt::format(
                         "passes to \"{}\" what an attribute cannot hold, so that is left out",
                         port.name));
            } else {
                written.attributes[port.name] = *text;
            }
        }
    }
}

void NodeWriter::writeForeign(const Id& node, const Fields& fields, XmlNode& written) {
    const NodeType& type = *findNodeType(m_project, m_graph.nodes.at(node).type);
    written.type = "Sandtable_" + type.descriptor.id;
    written.attributes.clear();
    XmlModel& model = m_models[written.type];
    model.help = type.descriptor.help;
    model.kind = type.kind == NodeKind::Condition ? "condition" : "action";
    if (type.maxChildren() > 0 || !type.attachments.empty()) {
        model.kind =
            type.maxChildren() == 1 && type.attachments.empty() ? "decorator" : "composite";
    }
    for (const FieldDescriptor& field : type.descriptor.fields) {
        const bool isOutput = field.type == FieldType::Key;
        model.ports[field.id] = {isOutput ? "in_out" : "in",
                                 isOutput || field.type == FieldType::KeyValue ||
                                         field.type == FieldType::Formula
                                     ? ""
                                     : cppNameOf(field.valueType()),
                                 {},
                                 field.help};
        const Value& value = fields[field.id];
        if (!field.isUsedIn(fields) || value == Value(Binding()) || value == Value(Id())) {
            continue;
        }
        const Id* reference = std::get_if<Id>(&value);
        written.attributes[field.id] =
            reference != nullptr ? findName(m_project, {referredKind(field), *reference, m_id})
                                       .value_or(reference->text())
                                 : m_values.attributeFor(value).value_or(displayText({}, value));
    }
    warn(node,
         fmt::format(
             "has no twin in BehaviorTree.CPP, so it is written as {}, for the game to supply",
             written.type));
}

void NodeWriter::warn(const Id& node, std::string_view cause) {
    m_warnings.push_back(problemWith(m_project, {ObjectKind::Node, node, m_id}, Severity::Warning,
                                     "export.tree", cause));
}

} // namespace sandtable
