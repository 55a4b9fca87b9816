#pragma once

#include "base/Json.h"

#include <array>
#include <map>
#include <span>

namespace sandtable {

using JsonPath = std::vector<std::string>;

/// A place in a document's JSON, and the innermost object with an id that it lies in.
struct Spot {
    JsonPath path;
    std::size_t ownerDepth = 0; ///< How much of `path` leads to that object; 0 for the document.
    std::string ownerName;

    /// `value` is what any version has there, or null.
    Spot below(const std::string& key, const Json* value) const;
    bool isObject() const { return ownerDepth == path.size(); }
    bool isComponent() const { return path.size() > 1 && path[path.size() - 2] == "components"; }
    /// Whether it is the cells of a data layer, which are there for as long as any is painted.
    bool isDataSheet() const { return path.size() > 1 && path[path.size() - 2] == "data"; }
    /// Whether it only says how a graph is drawn.
    bool isOnCanvas() const {
        return !path.empty() && (path.front() == "layout" || path.front() == "folded");
    }
    Id owner() const { return ownerDepth == 0 ? Id() : Id(path[ownerDepth - 1]); }
};

/// The members of an object that may be absent, for quick look-up.
class Members {
public:
    explicit Members(const Json* object);
    const Json* operator[](std::string_view key) const;

private:
    std::map<std::string_view, const Json*> m_values;
};

/// The keys of all these objects, each once, in the order in which they are met.
std::vector<std::string> keysOf(std::initializer_list<const Json*> objects);
/// Null stands for an absent value.
bool isSameValue(const Json* one, const Json* other);
/// Whether it is absent, or an object whose members stand each for itself.
bool isGroupOrAbsent(const Json* value);
const Json* findAt(const Json& json, std::span<const std::string> path);
/// Makes the objects on the way.
Json& placeAt(Json& json, std::span<const std::string> path);

/// Lists that index one another, and so make sense only together.
inline constexpr std::array<std::string_view, 6> shapeKeys{"points",  "stops",    "edges",
                                                           "one_way", "vertices", "triangles"};

} // namespace sandtable
