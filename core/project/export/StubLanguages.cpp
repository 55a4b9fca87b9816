#include "project/export/StubModel.h"

#include <fmt/ranges.h>

#include <array>

namespace sandtable {
namespace {

/// How each language spells one of a key's types.
struct Spelling {
    const char* c;
    const char* cTag;
    const char* cMember;
    const char* cpp;
    const char* csharp;
    const char* csharpMember;
    const char* typescript;
};

const Spelling& spellingOf(const ValueType& type) {
    // In the order of FieldType.
    static constexpr std::array<Spelling, 7> spellings{
        {{"bool", "ST_BOOL", "number", "bool", "bool", "AsBool", "boolean"},
         {"int32_t", "ST_INT", "number", "std::int32_t", "int", "AsInt", "number"},
         {"double", "ST_FLOAT", "number", "double", "double", "AsFloat", "number"},
         {"st_vector", "ST_VECTOR", "vector", "st::Vector", "Vector", "AsVector",
          "sandtable.Vector"},
         {"const char*", "ST_STRING", "text", "std::string", "string", "AsString", "string"},
         {"const char*", "ST_STRING", "text", "std::string", "string", "AsString", "string"},
         {"st_actor", "ST_ACTOR", "actor", "st::Actor", "Actor", "AsActor", "number"}}};
    return spellings.at(static_cast<std::size_t>(type.element));
}

std::vector<const char*> momentsOf(const StubNode& node) {
    return node.isCondition ? std::vector<const char*>() : std::vector{"start", "stop"};
}

std::string cAccessors(const std::string& name, const StubPort& port) {
    const Spelling& spelling = spellingOf(port.type);
    const bool isCast = std::string_view(spelling.cMember) == "number";
    const auto fill = [&](const char* pattern) {
        return fmt::format(fmt::runtime(pattern), fmt::arg("name", name),
                           fmt::arg("port", port.name.literal), fmt::arg("type", spelling.c),
                           fmt::arg("tag", spelling.cTag), fmt::arg("member", spelling.cMember),
                           fmt::arg("cast", isCast ? fmt::format("({})", spelling.c) : ""));
    };
    const char* reader = port.type.isList ? R"(
// Each is {tag}. It gives how many there are.
static inline size_t get_{name}(const st_node* node, st_value* items, size_t room) {{
    size_t count = 0;
    st_read_list_port(node, {port}, items, room, &count);
    return count;
}}
)"
                                          : R"(
static inline {type} get_{name}(const st_node* node) {{
    st_value value = {{0}};
    st_read_port(node, {port}, &value);
    return {cast}value.{member};
}}
)";
    const char* writer = port.type.isList ? R"(
static inline st_result set_{name}(const st_node* node, const st_value* items, size_t count) {{
    return st_write_list_port(node, {port}, items, count);
}}
)"
                                          : R"(
static inline st_result set_{name}(const st_node* node, {type} given) {{
    st_value value = {{0}};
    value.type = {tag};
    value.{member} = given;
    return st_write_port(node, {port}, &value);
}}
)";
    return fill(reader) + (port.isWritable ? fill(writer) : "");
}

std::string cppAccessors(const StubPort& port) {
    const auto fill = [&](const char* pattern) {
        return fmt::format(fmt::runtime(pattern), port.name.pascal, port.name.literal,
                           spellingOf(port.type).cpp);
    };
    const char* reader = port.type.isList
                             ? R"(    std::vector<{2}> get{0}() const {{
        std::vector<{2}> items;
        for (const st::Value& item : readList({1})) {{
            items.push_back(std::get<{2}>(item));
        }}
        return items;
    }}
)"
                             : "    {2} get{0}() const {{ return std::get<{2}>(read({1})); }}\n";
    const char* writer = port.type.isList
                             ? "    void set{0}(const std::vector<{2}>& items) const {{ "
                               "writeList({1}, {{items.begin(), items.end()}}); }}\n"
                             : "    void set{0}(const {2}& value) const {{ write({1}, value); }}\n";
    return fill(reader) + (port.isWritable ? fill(writer) : "");
}

std::string csharpAccessors(const StubPort& port) {
    const Spelling& spelling = spellingOf(port.type);
    const auto fill = [&](const char* pattern) {
        return fmt::format(fmt::runtime(pattern), port.name.pascal, port.name.literal,
                           spelling.csharp, spelling.csharpMember);
    };
    const char* reader = port.type.isList
                             ? "        public {2}[] Get{0}() => "
                               "System.Array.ConvertAll(Call.ReadList({1}), item => item.{3});\n"
                             : "        public {2} Get{0}() => Call.Read({1}).{3};\n";
    const char* writer = port.type.isList
                             ? "        public void Set{0}({2}[] items) => Call.WriteList({1}, "
                               "System.Array.ConvertAll(items, item => (Value)item));\n"
                             : "        public void Set{0}({2} value) => Call.Write({1}, value);\n";
    return fill(reader) + (port.isWritable ? fill(writer) : "");
}

std::string typescriptTypeOf(const ValueType& type) {
    std::vector<std::string> options;
    std::ranges::transform(type.options, std::back_inserter(options), stringLiteral);
    const std::string item = options.empty() ? spellingOf(type).typescript
                                             : fmt::format("{}", fmt::join(options, " | "));
    return type.isList ? fmt::format("ReadonlyArray<{}>", item) : item;
}

} // namespace

std::string cStubs(const std::vector<StubNode>& nodes) {
    std::string text = fmt::format(
        "// {}\n#pragma once\n\n#include <sandtable/sandtable.h>\n#include <string.h>\n",
        stubNotice);
    std::string table;
    for (const StubNode& node : nodes) {
        const std::string& name = node.name.snake;
        text += fmt::format("\n// {}\nint32_t tick_{}(void* user, const st_node* node);\n",
                            node.comment, name);
        table += fmt::format("    next->name = {};\n    next->tick = tick_{};\n", node.name.literal,
                             name);
        if (!node.isCondition) {
            text += fmt::format("void start_{0}(void* user, const st_node* node);\n"
                                "void stop_{0}(void* user, const st_node* node);\n",
                                name);
            table +=
                fmt::format("    next->start = start_{0};\n    next->stop = stop_{0};\n", name);
        }
        table += "    next->size = sizeof(st_node_def);\n    next++->user = user;\n";
        for (const StubPort& port : node.ports) {
            text += cAccessors(name + "__" + port.name.snake, port);
        }
    }
    return text + fmt::format(R"(
enum {{ GAME_NODE_COUNT = {} }};

// Fills GAME_NODE_COUNT definitions, for st_run_def. Set their state_size afterwards.
static inline void describe_game_nodes(st_node_def* next, void* user) {{
    memset(next, 0, GAME_NODE_COUNT * sizeof(st_node_def));
{}}}
)",
                              nodes.size(), nodes.empty() ? "    (void)user;\n" : table);
}

std::string cppStubs(const std::vector<StubNode>& nodes) {
    std::string text =
        fmt::format("// {}\n#pragma once\n\n#include <sandtable/runtime.h>\n\n"
                    "namespace game_nodes {{\n\nnamespace st = sandtable::runtime;\n",
                    stubNotice);
    std::string methods;
    std::string bindings;
    for (const StubNode& node : nodes) {
        const std::string& name = node.name.pascal;
        text += fmt::format("\n/// {}\nstruct {}Call : st::Call {{\n", node.comment, name);
        for (const StubPort& port : node.ports) {
            text += cppAccessors(port);
        }
        text += "};\n";
        methods += fmt::format("    virtual st::Status tick{0}(const {0}Call& call) = 0;\n", name);
        bindings += fmt::format("        setup.nodes[{1}].tick = [this](const st::Call& call) {{ "
                                "return tick{0}({{call}}); }};\n",
                                name, node.name.literal);
        for (const char* moment : momentsOf(node)) {
            methods += fmt::format("    virtual void {1}{0}(const {0}Call&) {{}}\n", name, moment);
            bindings += fmt::format("        setup.nodes[{1}].{2} = [this](const st::Call& call) "
                                    "{{ {2}{0}({{call}}); }};\n",
                                    name, node.name.literal, moment);
        }
    }
    return text + fmt::format(R"(
/// Derive from it. It must outlive the run.
class Nodes {{
public:
    virtual ~Nodes() = default;

{}
    void bindTo([[maybe_unused]] st::Setup& setup) {{
{}    }}
}};

}} // namespace game_nodes
)",
                              methods, bindings);
}

std::string csharpStubs(const std::vector<StubNode>& nodes) {
    std::string text = fmt::format(
        "// <auto-generated/>\n// {}\nusing Sandtable;\n\nnamespace GameNodes\n{{\n", stubNotice);
    std::string methods;
    std::string bindings;
    for (const StubNode& node : nodes) {
        const std::string& name = node.name.pascal;
        text += fmt::format(R"(    // {1}
    public struct {0}Ports
    {{
        public readonly NodeCall Call;

        public {0}Ports(NodeCall call) {{ Call = call; }}
)",
                            name, node.comment);
        for (const StubPort& port : node.ports) {
            text += csharpAccessors(port);
        }
        text += "    }\n\n";
        methods +=
            fmt::format("        protected abstract Status Tick{0}({0}Ports ports);\n", name);
        std::string members = fmt::format("Tick = call => Tick{0}(new {0}Ports(call))", name);
        for (const std::string_view moment : momentsOf(node)) {
            methods += fmt::format("        protected virtual void S{1}{0}({0}Ports ports) {{ }}\n",
                                   name, moment.substr(1));
            members += fmt::format(",\n                S{1} = call => S{1}{0}(new {0}Ports(call))",
                                   name, moment.substr(1));
        }
        bindings += fmt::format("            setup.Nodes[{}] = new Node\n            {{\n          "
                                "      {}\n            }};\n",
                                node.name.literal, members);
    }
    return text + fmt::format(R"(    public abstract class Nodes
    {{
{}
        public void BindTo(Setup setup)
        {{
{}        }}
    }}
}}
)",
                              methods, bindings);
}

std::string typescriptStubs(const std::vector<StubNode>& nodes) {
    std::string text =
        fmt::format("// {}\nimport type * as sandtable from \"sandtable\";\n", stubNotice);
    std::string members;
    std::string bindings;
    for (const StubNode& node : nodes) {
        text += fmt::format("\n/** {} */\nexport interface {}Ports {{\n", node.comment,
                            node.name.pascal);
        for (const StubPort& port : node.ports) {
            text += fmt::format("  {}{}: {};\n", port.isWritable ? "" : "readonly ",
                                port.name.literal, typescriptTypeOf(port.type));
        }
        text += "}\n";
        members += fmt::format("  readonly {}: sandtable.CustomNode<{}Ports>;\n", node.name.literal,
                               node.name.pascal);
        bindings += fmt::format("  run.bind({0}, nodes[{0}]);\n", node.name.literal);
    }
    return text + fmt::format(R"(
export interface GameNodes {{
{}}}

export function bindGameNodes(run: sandtable.Run, nodes: GameNodes): void {{
{}}}
)",
                              members, bindings);
}

} // namespace sandtable
