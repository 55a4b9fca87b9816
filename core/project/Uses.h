#pragma once

#include "project/Objects.h"

namespace sandtable {

/// One object's mention of another.
struct Use {
    enum class Kind : std::uint8_t {
        Writes,
        Reads,
        Passes, ///< A value or a key to a port.
        Refers
    };

    ObjectRef user;
    ObjectRef used;
    Kind kind = Kind::Refers;
    auto operator<=>(const Use&) const = default;
};

/// The keys, events, graphs and so on that an object's fields name or give a value to, each once
/// for each kind of use.
std::vector<Use> usesBy(const Project& project, const ObjectRef& user);
/// Writers first.
std::vector<Use> usesOf(const Project& project, const ObjectRef& used);

struct SearchHit {
    ObjectRef object;
    std::string text; ///< The name, the type or the field that matched.
};

/// The objects with a name, a type or a field for which `matches` holds, in the project's order.
std::vector<SearchHit> searchProject(const Project& project,
                                     const std::function<bool(const std::string&)>& matches);

} // namespace sandtable
