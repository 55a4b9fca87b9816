#pragma once

#include "base/Files.h"
#include "sandtable/plugin.h"

#include <memory>
#include <span>
#include <vector>

namespace sandtable {

/// Native scripts and nodes, whose declarations have been checked. Its library stays loaded for as
/// long as a copy of it lasts.
class Plugin {
public:
    /// This runs the library's code, so the user must have agreed to it. `file` may leave out the
    /// platform's ending.
    static Result<Plugin> load(const FilePath& file);
    /// For one that is linked into the program.
    static Result<Plugin> from(const st_plugin* table, const std::string& file);

    /// The file that `load` would open.
    static FilePath libraryAt(const FilePath& file);

    std::string name() const { return m_table->name; }
    const std::string& file() const { return m_file; }
    std::span<const st_script_type> scripts() const {
        return {m_table->scripts, m_table->script_count};
    }
    std::span<const st_node_type> nodes() const { return {m_table->nodes, m_table->node_count}; }

private:
    const st_plugin* m_table = nullptr;
    std::string m_file;
    std::shared_ptr<void> m_library;
};

using Plugins = std::vector<Plugin>;

/// What they add to a state, for telling whether a saved one fits them.
std::string layoutOf(const Plugins& plugins);

// The first of that name, or null.
const st_script_type* findScript(const Plugins& plugins, std::string_view name);
const st_node_type* findNativeNode(const Plugins& plugins, std::string_view name);

inline std::span<const st_property> propertiesOf(const st_script_type& script) {
    return {script.properties, script.property_count};
}

inline std::span<const st_port> portsOf(const st_node_type& node) {
    return {node.ports, node.port_count};
}

} // namespace sandtable
