#include "sim/plugins/Binding.h"

#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "stage/CValues.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool isDeclaredAs(const Record& declaration, const st_value& initial, const BrainLibrary& library) {
    const ValueType type = declaredType(declaration.fields, library.enums).value_or(ValueType());
    return !type.isList && cTypeOf(type.element) == initial.type;
}

/// The place in `declared` of each of the node's ports; nothing if they do not agree.
std::optional<std::vector<std::size_t>> placesOfPorts(const st_node_type& node,
                                                      const CustomNodeDefinition& declared,
                                                      const BrainLibrary& library) {
    if (declared.fields["kind"] != Value(node.is_condition ? "condition" : "action")) {
        return std::nullopt;
    }
    std::vector<std::size_t> places;
    for (const st_port& port : portsOf(node)) {
        const auto found = std::ranges::find(declared.ports, port.name, &Record::name);
        if (found == declared.ports.end() || !isDeclaredAs(*found, port.initial, library) ||
            port.is_output == (directionOf(*found) == PortDirection::In)) {
            return std::nullopt;
        }
        places.push_back(found - declared.ports.begin());
    }
    return places;
}

class NativeNode final : public GameNode {
public:
    NativeNode(const st_node_type& type, std::vector<std::size_t> places)
        : m_type(type), m_places(std::move(places)) {}

    std::size_t stateSize() const override { return m_type.state_size; }

    void start(const GameCall& game) const override {
        if (const Call call(*this, game); m_type.start != nullptr) {
            m_type.start(m_type.data, &call);
        }
    }

    Status tick(const GameCall& game) const override {
        const Call call(*this, game);
        const std::int32_t status = m_type.tick(m_type.data, &call);
        if (status == ST_RUNNING) {
            return Status::Running;
        }
        return status == ST_SUCCESS ? Status::Success : Status::Failure;
    }

    void stop(const GameCall& game) const override {
        if (const Call call(*this, game); m_type.stop != nullptr) {
            m_type.stop(m_type.data, &call);
        }
    }

private:
    struct Call : st_node_call {
        Call(const NativeNode& called, const GameCall& use)
            : st_node_call{handleOf(use.actor()),
                           use.now(),
                           use.state().data(),
                           readPort,
                           writePort,
                           locateActor},
              node(called), game(use) {}

        const NativeNode& node;
        const GameCall& game;
    };

    static st_value readPort(const st_node_call* plain, std::size_t port) {
        const Call& call = *static_cast<const Call*>(plain);
        return port < call.node.m_places.size()
                   ? toC(call.game.read(call.node.m_places[port]), call.node.typeOf(port), nullptr)
                   : st_value{};
    }

    static void writePort(const st_node_call* plain, std::size_t port, const st_value* value) {
        const Call& call = *static_cast<const Call*>(plain);
        const st_node_type& type = call.node.m_type;
        if (port >= type.port_count || !type.ports[port].is_output || value == nullptr) {
            return;
        }
        if (const auto operand = fromC(*value, {call.node.typeOf(port)}, nullptr)) {
            call.game.write(call.node.m_places[port], *operand);
        }
    }

    static bool locateActor(const st_node_call* plain, st_actor actor, st_vector* position) {
        const std::optional<Vec3> found =
            static_cast<const Call*>(plain)->game.locate(scalar(actor));
        if (found && position != nullptr) {
            *position = toC(*found);
        }
        return found.has_value();
    }

    FieldType typeOf(std::size_t port) const {
        return fieldTypeOf(m_type.ports[port].initial.type);
    }

    const st_node_type& m_type;
    std::vector<std::size_t> m_places;
};

bool agrees(const st_script_type& script, const BrainLibrary& library) {
    const auto declared = std::ranges::find(library.componentTypes, script.name, &Record::name);
    if (declared == library.componentTypes.end()) {
        return true;
    }
    // A property that the project lacks keeps its default, but a value must not go unused.
    return isScript(*declared) &&
           std::ranges::all_of(library.componentFields, [&](const Record& field) {
               return field.fields.get<Id>("component") != declared->id ||
                      std::ranges::any_of(propertiesOf(script), [&](const st_property& property) {
                          return property.name == field.name &&
                                 isDeclaredAs(field, property.initial, library);
                      });
           });
}

bool agrees(const st_node_type& node, const BrainLibrary& library) {
    const auto declared =
        std::ranges::find(library.customNodes, node.name, &CustomNodeDefinition::name);
    return declared == library.customNodes.end() || placesOfPorts(node, *declared, library);
}

} // namespace

Problems checkPlugins(const BrainLibrary& library, const Plugins& plugins) {
    Problems problems;
    for (const Plugin& plugin : plugins) {
        const auto check = [&](std::string_view what, const auto& item, const auto* first) {
            if (first != &item) {
                problems.push_back({.code = "plugin.duplicate",
                                    .message = fmt::format(
                                        R"(An earlier plugin has a {} "{}" too.)", what, item.name),
                                    .file = plugin.file()});
            } else if (!agrees(item, library)) {
                problems.push_back(
                    {.code = "plugin.mismatch",
                     .message = fmt::format(R"(The {} "{}" is not as the project declares it.)",
                                            what, item.name),
                     .fix = "Use Project > Reload Plugins, or sandtable add-plugin.",
                     .file = plugin.file()});
            }
        };
        for (const st_script_type& script : plugin.scripts()) {
            check("script", script, findScript(plugins, script.name));
        }
        for (const st_node_type& node : plugin.nodes()) {
            check("node", node, findNativeNode(plugins, node.name));
        }
    }
    return problems;
}

GameNodes nativeNodesFor(const BrainLibrary& library, const Plugins& plugins) {
    GameNodes nodes;
    for (const CustomNodeDefinition& declared : library.customNodes) {
        const st_node_type* node = findNativeNode(plugins, declared.name);
        if (auto places =
                node != nullptr ? placesOfPorts(*node, declared, library) : std::nullopt) {
            nodes[declared.name] = std::make_shared<NativeNode>(*node, std::move(*places));
        }
    }
    return nodes;
}

} // namespace sandtable
