#pragma once

#include "project/Project.h"

namespace sandtable {

/// The first entry with this name, if there is one. Expressions know keys and ports by name.
inline std::optional<Id> entryNamed(const Table& table, std::string_view name) {
    const auto found =
        std::ranges::find_if(table, [&](const auto& entry) { return entry.second.name == name; });
    return found == table.end() ? std::nullopt : std::optional(found->first);
}

} // namespace sandtable
