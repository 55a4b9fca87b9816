/// Makes a plugin of C++ scripts and nodes:
///
///     SANDTABLE_PLUGIN("Workshop", builder) {
///         builder.script<Hover>("Hover", "Floats.").property("height", &Hover::height, "In m.");
///     }
#pragma once

#include "sandtable/script.h"

#include <cstring>
#include <deque>
#include <exception>
#include <functional>
#include <vector>

namespace sandtable::plugin {
namespace detail {

struct ScriptEntry {
    std::function<Script*()> create;
    std::vector<std::function<st_value(const Script&)>> getters;
    std::vector<std::function<void(Script&, const st_value&)>> setters;
    std::vector<st_property> properties;
    std::deque<std::string> initialTexts;
    std::vector<const char*> subscriptions;
    st_script_type type{};
};

struct NodeEntry {
    std::vector<st_port> ports;
    st_node_type type{};
};

inline const ScriptEntry& entryIn(const void* data) {
    return *static_cast<const ScriptEntry*>(data);
}

inline void* createScript(const void* data) noexcept {
    try {
        return entryIn(data).create();
    } catch (...) {
        return nullptr;
    }
}

inline void runMoment(Script& script, std::int32_t moment, World world, Canvas canvas,
                      const st_event* event) {
    switch (moment) {
    case ST_ENABLE:
        script.enable(world);
        break;
    case ST_UPDATE:
        script.update(world);
        break;
    case ST_LATE_UPDATE:
        script.lateUpdate(world);
        break;
    case ST_EVENT:
        script.hear(world, {event->name, {event->actor}, {event->other}, event->payload});
        break;
    case ST_DISABLE:
        script.disable(world);
        break;
    case ST_DRAW:
        script.draw(canvas);
        break;
    default:
        break;
    }
}

/// What an exception said has to outlive it.
struct ScriptInstance {
    Script* script = nullptr;
    std::string error;
};

inline ScriptInstance& instanceIn(const void* instance) {
    return *static_cast<ScriptInstance*>(const_cast<void*>(instance));
}

inline st_script_type scriptTypeOf(const ScriptEntry& entry) {
    st_script_type type = entry.type;
    type.properties = entry.properties.data();
    type.property_count = entry.properties.size();
    type.subscriptions = entry.subscriptions.data();
    type.subscription_count = entry.subscriptions.size();
    type.data = &entry;
    type.create = [](const void* data) -> void* {
        auto* script = static_cast<Script*>(createScript(data));
        return script != nullptr ? new ScriptInstance{script, {}} : nullptr;
    };
    type.destroy = [](const void*, void* instance) {
        delete instanceIn(instance).script;
        delete &instanceIn(instance);
    };
    type.get = [](const void* data, const void* instance, std::size_t property) {
        return entryIn(data).getters[property](*instanceIn(instance).script);
    };
    type.set = [](const void* data, void* instance, std::size_t property, const st_value* value) {
        entryIn(data).setters[property](*instanceIn(instance).script, *value);
    };
    type.run = [](const void*, void* instance, std::int32_t moment, const st_world* world,
                  st_call* call, const st_event* event) -> const char* {
        ScriptInstance& running = instanceIn(instance);
        try {
            runMoment(*running.script, moment, {world, call}, {world, call}, event);
            return nullptr;
        } catch (const std::exception& exception) {
            running.error = exception.what();
        } catch (...) {
            running.error = "It threw an exception.";
        }
        return running.error.c_str();
    };
    return type;
}

/// Runs `step` on the action in the call's state. An exception counts as failure.
template <class Action, class Step>
std::int32_t withAction(const st_node_call* call, bool isNew, const Step& step) noexcept {
    try {
        Action action{};
        if (!isNew && !std::is_empty_v<Action>) {
            std::memcpy(static_cast<void*>(&action), call->state, sizeof(Action));
        }
        const Status status = step(action, NodeCall(call));
#ifdef __has_builtin
#if __has_builtin(__builtin_clear_padding)
        __builtin_clear_padding(&action); // The state is hashed.
#endif
#endif
        if constexpr (!std::is_empty_v<Action>) {
            std::memcpy(call->state, &action, sizeof(Action));
        }
        return static_cast<std::int32_t>(status);
    } catch (...) {
        return ST_FAILURE;
    }
}

} // namespace detail

// Names and help texts are kept as pointers, so they should be literals.

template <class T>
class ScriptBuilder {
public:
    explicit ScriptBuilder(detail::ScriptEntry& entry) : m_entry(entry) {}

    /// Shown in the inspector, saved and checkpointed. Its default is the member's own.
    template <Storable Held>
    ScriptBuilder& property(const char* name, Held T::* member, const char* help = "") {
        const T fresh{};
        st_value initial = toValue(fresh.*member);
        if (initial.text != nullptr) {
            initial.text = m_entry.initialTexts.emplace_back(initial.text).c_str();
        }
        m_entry.properties.push_back({name, help, initial, false});
        m_entry.getters.emplace_back([member](const Script& script) {
            return toValue(static_cast<const T&>(script).*member);
        });
        m_entry.setters.emplace_back([member](Script& script, const st_value& value) {
            static_cast<T&>(script).*member = fromValue<Held>(value).value_or(Held());
        });
        return *this;
    }

    /// Checkpointed, but not shown.
    template <Storable Held>
    ScriptBuilder& state(const char* name, Held T::* member) {
        property(name, member);
        m_entry.properties.back().is_state = true;
        return *this;
    }

    /// To hear an event whomever it concerns.
    ScriptBuilder& subscribe(const char* event) {
        m_entry.subscriptions.push_back(event);
        return *this;
    }

private:
    detail::ScriptEntry& m_entry;
};

class NodeBuilder {
public:
    explicit NodeBuilder(detail::NodeEntry& entry) : m_entry(entry) {}

    template <Storable T>
        requires(!std::is_same_v<T, std::string>)
    NodeBuilder& input(const char* name, const T& initial) {
        m_entry.ports.push_back({name, toValue(initial), false});
        return *this;
    }

    template <Storable T>
    NodeBuilder& output(const char* name) {
        input(name, T());
        m_entry.ports.back().is_output = true;
        return *this;
    }

private:
    detail::NodeEntry& m_entry;
};

class Builder {
public:
    /// `declare` is called with this builder, once.
    template <class Declare>
    Builder(const char* name, const Declare& declare) {
        declare(*this);
        for (const detail::ScriptEntry& script : m_scripts) {
            m_scriptTypes.push_back(detail::scriptTypeOf(script));
        }
        for (const detail::NodeEntry& node : m_nodes) {
            m_nodeTypes.push_back(node.type);
            m_nodeTypes.back().ports = node.ports.data();
            m_nodeTypes.back().port_count = node.ports.size();
        }
        m_plugin = {ST_PLUGIN_VERSION,    name,
                    m_scriptTypes.data(), m_scriptTypes.size(),
                    m_nodeTypes.data(),   m_nodeTypes.size()};
    }
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    template <std::derived_from<Script> T>
    ScriptBuilder<T> script(const char* name, const char* help) {
        detail::ScriptEntry& entry = m_scripts.emplace_back();
        entry.create = [] { return new T(); };
        entry.type.name = name;
        entry.type.help = help;
        return ScriptBuilder<T>(entry);
    }

    /// `T` has `Status tick(const NodeCall&)`, and may have `start` and `stop` likewise. Each actor
    /// gets a new one as the node starts. It is kept as bytes, so it must hold no pointers.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    NodeBuilder action(const char* name, const char* help) {
        detail::NodeEntry& entry = addNode(name, help);
        entry.type.state_size = std::is_empty_v<T> ? 0 : sizeof(T);
        entry.type.start = [](const void*, const st_node_call* call) {
            detail::withAction<T>(call, true, [](auto& action, const NodeCall& node) {
                if constexpr (requires { action.start(node); }) {
                    action.start(node);
                }
                return Status::Running;
            });
        };
        entry.type.tick = [](const void*, const st_node_call* call) {
            return detail::withAction<T>(
                call, false, [](T& action, const NodeCall& node) { return action.tick(node); });
        };
        entry.type.stop = [](const void*, const st_node_call* call) {
            detail::withAction<T>(call, false, [](auto& action, const NodeCall& node) {
                if constexpr (requires { action.stop(node); }) {
                    action.stop(node);
                }
                return Status::Failure;
            });
        };
        return NodeBuilder(entry);
    }

    template <bool (*Holds)(const NodeCall&)>
    NodeBuilder condition(const char* name, const char* help) {
        detail::NodeEntry& entry = addNode(name, help);
        entry.type.is_condition = true;
        entry.type.tick = [](const void*, const st_node_call* call) {
            return detail::withAction<std::true_type>(call, true, [](auto&, const NodeCall& node) {
                return Holds(node) ? Status::Success : Status::Failure;
            });
        };
        return NodeBuilder(entry);
    }

    const st_plugin* plugin() const { return &m_plugin; }

private:
    detail::NodeEntry& addNode(const char* name, const char* help) {
        detail::NodeEntry& entry = m_nodes.emplace_back();
        entry.type.name = name;
        entry.type.help = help;
        return entry;
    }

    std::deque<detail::ScriptEntry> m_scripts;
    std::deque<detail::NodeEntry> m_nodes;
    std::vector<st_script_type> m_scriptTypes;
    std::vector<st_node_type> m_nodeTypes;
    st_plugin m_plugin{};
};

} // namespace sandtable::plugin

/// Defines the library's entry point. The block after it declares what the plugin has.
#define SANDTABLE_PLUGIN(name, builder)                                                            \
    static void declareSandtablePlugin(sandtable::plugin::Builder&);                               \
    const st_plugin* st_plugin_entry() {                                                           \
        try {                                                                                      \
            static const sandtable::plugin::Builder built(name, declareSandtablePlugin);           \
            return built.plugin();                                                                 \
        } catch (...) {                                                                            \
            return nullptr;                                                                        \
        }                                                                                          \
    }                                                                                              \
    static void declareSandtablePlugin(sandtable::plugin::Builder&(builder))
