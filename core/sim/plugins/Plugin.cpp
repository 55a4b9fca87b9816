#include "sim/plugins/Plugin.h"

#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "brain/expression/Syntax.h"
#include "brain/expression/Tokens.h"
#include "sim/plugins/SharedLibrary.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

using Cause = std::optional<std::string>;

bool isUsable(const st_value& value) {
    return value.type > ST_NONE && value.type <= ST_ACTOR &&
           (value.type != ST_STRING || value.text != nullptr);
}

/// `whyNot` is asked of each item that has a name of its own.
template <class Item, class WhyNot>
Cause whyUnusableList(const Item* items, std::size_t count, std::string_view what,
                      const WhyNot& whyNot) {
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < count; ++index) {
        if (items == nullptr || items[index].name == nullptr || *items[index].name == '\0') {
            return fmt::format("has a {} without a name", what);
        }
        const Cause cause =
            names.insert(items[index].name).second ? whyNot(items[index]) : "is declared twice";
        if (cause) {
            return fmt::format("has a {} \"{}\" that {}", what, items[index].name, *cause);
        }
    }
    return std::nullopt;
}

Cause whyUnusableScript(const st_script_type& script) {
    if (script.create == nullptr || script.destroy == nullptr || script.get == nullptr ||
        script.set == nullptr || script.run == nullptr) {
        return "lacks one of its functions";
    }
    for (std::size_t index = 0; index < script.subscription_count; ++index) {
        if (script.subscriptions == nullptr || script.subscriptions[index] == nullptr) {
            return "subscribes to an event without a name";
        }
    }
    return whyUnusableList(script.properties, script.property_count, "property",
                           [](const st_property& property) -> Cause {
                               if (property.name == enabledField) {
                                   return "every script has already";
                               }
                               return isUsable(property.initial) ? Cause() : "has no usable type";
                           });
}

Cause whyUnusableNode(const st_node_type& node) {
    constexpr std::size_t mostState = 4096;
    if (node.tick == nullptr || node.state_size > mostState) {
        return node.tick == nullptr ? "lacks its tick function"
                                    : fmt::format("has over {} bytes of state", mostState);
    }
    return whyUnusableList(node.ports, node.port_count, "port", [](const st_port& port) -> Cause {
        if (!isKeyName(port.name)) {
            return nameRule;
        }
        return isUsable(port.initial) && port.initial.type != ST_STRING ? Cause()
                                                                        : "has no usable type";
    });
}

template <class Item>
const Item* findNamed(const Plugins& plugins, std::span<const Item> (Plugin::*items)() const,
                      std::string_view name) {
    for (const Plugin& plugin : plugins) {
        for (const Item& item : (plugin.*items)()) {
            if (item.name == name) {
                return &item;
            }
        }
    }
    return nullptr;
}

} // namespace

FilePath Plugin::libraryAt(const FilePath& file) {
    std::error_code ignored;
    return is_regular_file(file, ignored) || file.extension() == libraryEnding
               ? file
               : FilePath(file) += libraryEnding;
}

Result<Plugin> Plugin::load(const FilePath& file) {
    const FilePath path = libraryAt(file);
    const std::string shown = toUtf8(path);
    if (std::error_code ignored; !is_regular_file(path, ignored)) {
        return failure({.code = "plugin.missing",
                        .message = "There is no such plugin.",
                        .fix = "Build it first.",
                        .file = shown});
    }
    const auto library = openLibrary(path);
    if (!library) {
        return failure({.code = "plugin.unloadable",
                        .message = fmt::format("It cannot be loaded: {}.", library.error()),
                        .file = shown});
    }
    void* const entry = findSymbol(library->get(), "st_plugin_entry");
    if (entry == nullptr) {
        return failure({.code = "plugin.entry",
                        .message = "This library is not a Sandtable plugin: it has no function "
                                   "st_plugin_entry.",
                        .file = shown});
    }
    Result<Plugin> plugin = from(reinterpret_cast<decltype(&st_plugin_entry)>(entry)(), shown);
    if (plugin) {
        plugin->m_library = *library;
    }
    return plugin;
}

Result<Plugin> Plugin::from(const st_plugin* table, const std::string& file) {
    if (table != nullptr && table->version != ST_PLUGIN_VERSION) {
        return failure(
            {.code = "plugin.version",
             .message = fmt::format("The plugin was built for version {} of the plugin interface, "
                                    "and this Sandtable has version {}.",
                                    table->version, ST_PLUGIN_VERSION),
             .fix = "Build it again with this Sandtable's headers.",
             .file = file});
    }
    Cause cause =
        table == nullptr || table->name == nullptr
            ? "did not describe itself"
            : whyUnusableList(table->scripts, table->script_count, "script", whyUnusableScript);
    if (!cause) {
        cause = whyUnusableList(table->nodes, table->node_count, "node", whyUnusableNode);
    }
    if (cause) {
        return failure({.code = "plugin.invalid",
                        .message = fmt::format("The plugin {}.", *cause),
                        .file = file});
    }
    Plugin plugin;
    plugin.m_table = table;
    plugin.m_file = file;
    return plugin;
}

std::string layoutOf(const Plugins& plugins) {
    std::string layout;
    for (const Plugin& plugin : plugins) {
        for (const st_script_type& script : plugin.scripts()) {
            layout += fmt::format("script {}\n", script.name);
            for (const st_property& property : propertiesOf(script)) {
                layout += fmt::format("{} {}\n", property.name, property.initial.type);
            }
        }
        for (const st_node_type& node : plugin.nodes()) {
            layout += fmt::format("node {} {}\n", node.name, node.state_size);
        }
    }
    return layout;
}

const st_script_type* findScript(const Plugins& plugins, std::string_view name) {
    return findNamed(plugins, &Plugin::scripts, name);
}

const st_node_type* findNativeNode(const Plugins& plugins, std::string_view name) {
    return findNamed(plugins, &Plugin::nodes, name);
}

} // namespace sandtable
