#include "import/meshes/SceneObjects.h"

#include "import/sources/Words.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

enum class NodeRole : std::uint8_t { None, Actor, Marker, Route, Volume };

NodeRole roleNamed(std::string_view word) {
    const std::map<std::string, NodeRole> roles{
        {"actor", NodeRole::Actor},  {"marker", NodeRole::Marker}, {"route", NodeRole::Route},
        {"patrol", NodeRole::Route}, {"volume", NodeRole::Volume}, {"trigger", NodeRole::Volume},
        {"area", NodeRole::Volume}};
    const NodeRole* role = findIn(roles, foldedName(word));
    return role != nullptr ? *role : NodeRole::None;
}

/// "Guard.001" and "Guard 2" are guards.
std::string withoutNumber(const std::string& name) {
    return name.substr(0, name.find_last_not_of("0123456789._- ") + 1);
}

/// So that "point 9" comes before "point 10".
std::pair<std::string, double> orderOfName(const std::string& name) {
    return {withoutNumber(name),
            decimalIn(name.substr(name.find_last_not_of("0123456789") + 1)).value_or(0)};
}

/// Takes it out of `traits`. Empty if it is not there.
std::string takeText(std::vector<Trait>& traits, std::string_view name) {
    const auto found = std::ranges::find(traits, name, &Trait::name);
    if (found == traits.end()) {
        return {};
    }
    std::string text = optionText(found->value);
    traits.erase(found);
    return text;
}

/// From end to end. False if they are not one line or one loop.
bool chainLines(const std::vector<std::array<Vec3, 2>>& lines, Thing& route) {
    using Key = std::array<double, 3>;
    const auto keyOf = [](const Vec3& point) { return Key{point.x, point.y, point.z}; };
    std::map<Key, std::vector<std::size_t>> meeting;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        meeting[keyOf(lines[index][0])].push_back(index);
        meeting[keyOf(lines[index][1])].push_back(index);
    }
    Vec3 at = lines.front()[0];
    for (const auto& line : std::views::reverse(lines)) {
        for (const Vec3& end : {line[1], line[0]}) {
            at = meeting.at(keyOf(end)).size() == 1 ? end : at;
        }
    }
    route.path = {at};
    for (std::size_t steps = 0; steps < lines.size() && !meeting.at(keyOf(at)).empty(); ++steps) {
        const std::size_t index = meeting.at(keyOf(at)).front();
        std::erase(meeting.at(keyOf(at)), index);
        at = lines[index][lines[index][0] == at ? 1 : 0];
        std::erase(meeting.at(keyOf(at)), index);
        route.path.push_back(at);
    }
    const bool isWhole = route.path.size() == lines.size() + 1;
    if (route.path.size() > 2 && route.path.front() == route.path.back()) {
        route.isLoop = true;
        route.path.pop_back();
    }
    return isWhole;
}

class NodeSorter {
public:
    NodeSorter(Draft& draft, const Scene& scene, const SourceSpace& space)
        : m_draft(draft), m_scene(scene), m_space(space) {}

    SceneObjects sort() {
        std::vector<bool> isTaken(m_scene.nodes.size());
        for (std::size_t index = 0; index < m_scene.nodes.size(); ++index) {
            const SceneNode& node = m_scene.nodes[index];
            // What is below an actor or a route is a part of it.
            if (isTaken[index] || add(node)) {
                for (const std::size_t child : node.children) {
                    isTaken[child] = true;
                }
            }
        }
        linkNames();
        return std::move(m_objects);
    }

private:
    /// True if it takes its children along.
    bool add(const SceneNode& node) {
        Thing thing{.name = node.name,
                    .position = placeOf(node, {}, m_space),
                    .traits = node.extras,
                    .place = node.place};
        const NodeRole role =
            m_scene.hasObjects && !node.isIgnored ? roleOf(node, thing) : NodeRole::None;
        if (role == NodeRole::None) {
            addSolid(node, thing.traits);
            return false;
        }
        thing.facing = facingOf(m_space.direction(Vec3(node.toWorld[0])));
        thing.isActor = role == NodeRole::Actor;
        const std::string id = takeText(thing.traits, "id");
        thing.key = id.empty() ? "node " + node.name : "id " + id;
        if (role == NodeRole::Route) {
            shapeAsRoute(node, thing);
        } else if (role == NodeRole::Volume) {
            shapeAsVolume(node, thing);
        } else if (!node.meshes.empty() || !node.children.empty()) {
            m_draft.warn(
                node.place, "import.look",
                fmt::format("\"{}\" is an object, so its mesh and its children are left out.",
                            withoutNumber(node.name)));
        }
        m_objects.things.push_back(std::move(thing));
        return role != NodeRole::Volume;
    }

    /// Also gives `thing` its kind, and takes out the extras that say so.
    NodeRole roleOf(const SceneNode& node, Thing& thing) const {
        const std::string said = takeText(thing.traits, "kind");
        const std::string archetype = takeText(thing.traits, "archetype");
        std::string type = takeText(thing.traits, "type");
        type = type.empty() ? takeText(thing.traits, "class") : type;
        const std::string firstWord =
            node.name.substr(0, node.name.find_first_of("._- 0123456789"));
        for (const std::string& kind :
             {archetype, type, said == "actor" || said == "marker" ? "" : said,
              withoutNumber(node.name)}) {
            thing.kind = thing.kind.empty() ? kind : thing.kind;
        }
        if (!archetype.empty()) {
            return NodeRole::Actor;
        }
        const bool hasTriangles = std::ranges::any_of(
            node.meshes, [&](std::size_t mesh) { return !m_scene.meshes[mesh].triangles.empty(); });
        for (const std::string& word : {said, type, firstWord}) {
            // A mesh called "Area 1" or "Route 66" is most likely ground.
            const bool isMereName = word == firstWord && word != said && word != type &&
                                    hasTriangles && foldedName(word) != "trigger" &&
                                    foldedName(word) != "volume";
            if (const NodeRole role = roleNamed(word); role != NodeRole::None && !isMereName) {
                thing.kind = role == NodeRole::Volume && type.empty() ? word : thing.kind;
                return role;
            }
        }
        if (!node.meshes.empty()) {
            return hasTriangles ? NodeRole::None : NodeRole::Route;
        }
        return node.children.empty() && (!node.name.empty() || !node.extras.empty())
                   ? NodeRole::Marker
                   : NodeRole::None;
    }

    void addSolid(const SceneNode& node, std::vector<Trait> extras) {
        if (!node.meshes.empty()) {
            m_objects.solids[takeText(extras, "material")].push_back(&node);
        }
        const std::string kind = foldedName(withoutNumber(node.name));
        if (m_scene.hasObjects &&
            std::ranges::any_of(m_draft.project().archetypes, [&](const auto& archetype) {
                return foldedName(archetype.second->name) == kind;
            })) {
            m_draft.warn(node.place, "import.look",
                         fmt::format("\"{}\" has an archetype's name, but is ground, since it has "
                                     "a mesh or children.",
                                     withoutNumber(node.name)),
                         "To make it an actor, give the node the extra kind: actor.");
        }
        for (const Trait& extra : extras) {
            m_draft.warn(
                node.place, "import.property",
                fmt::format("The extra \"{}\" of a mesh or a group is left out.", extra.name),
                "To keep it, give the node the extra kind: marker.");
        }
        if (std::ranges::any_of(node.meshes, [&](std::size_t mesh) {
                return !m_scene.meshes[mesh].lines.empty();
            })) {
            m_draft.warn(node.place, "import.look", "Lines among a mesh's triangles are left out.");
        }
    }

    void shapeAsRoute(const SceneNode& node, Thing& route) const {
        std::vector<std::array<Vec3, 2>> lines;
        for (const std::size_t mesh : node.meshes) {
            for (const auto& [from, to] : m_scene.meshes[mesh].lines) {
                lines.push_back({requireFinite(placeOf(node, from, m_space), node),
                                 requireFinite(placeOf(node, to, m_space), node)});
            }
        }
        if (!lines.empty() && !chainLines(lines, route)) {
            m_draft.warn(
                node.place, "import.look",
                fmt::format("The lines of \"{}\" fork or break, and its route follows one stretch.",
                            node.name));
        }
        std::vector<std::size_t> stops = lines.empty() ? node.children : std::vector<std::size_t>();
        std::ranges::stable_sort(
            stops, {}, [&](std::size_t stop) { return orderOfName(m_scene.nodes[stop].name); });
        for (const std::size_t stop : stops) {
            route.path.push_back(placeOf(m_scene.nodes[stop], {}, m_space));
            if (!m_scene.nodes[stop].extras.empty()) {
                m_draft.warn(node.place, "import.property",
                             "The extras of a route's points are left out.");
            }
        }
        if (const std::string loop = takeText(route.traits, "loop"); !loop.empty()) {
            route.isLoop = loop == "yes" || loop == "1";
        }
    }

    static Vec3 requireFinite(const Vec3& point, const SceneNode& node) {
        if (!std::isfinite(point.x + point.y + point.z)) {
            node.place.refuse("import.number", "A line has a point that is not a number.");
        }
        return point;
    }

    /// Round its mesh, or else the cube from -1 to 1 that Blender draws for an empty.
    void shapeAsVolume(const SceneNode& node, Thing& volume) const {
        Box own;
        for (const std::size_t mesh : node.meshes) {
            for (const Triangle& triangle : m_scene.meshes[mesh].triangles) {
                std::ranges::for_each(triangle, [&](const Vec3& corner) { own.include(corner); });
            }
        }
        own = own.isEmpty() ? Box{Vec3(-1.0), Vec3(1.0)} : own;
        const Placement frame{volume.position, directionOf(volume.facing)};
        Box upright;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::bvec3 isHigh((corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0);
            upright.include(
                frame.toOwn(placeOf(node, glm::mix(own.min, own.max, isHigh), m_space)));
        }
        const Vec3 size = glm::max(upright.max - upright.min, 0.01);
        volume.position =
            frame.toLevel(atHeight(onGround(upright.min + upright.max) / 2.0, upright.min.y));
        volume.look = {
            {"shape", "box"},
            {"size", Vec3(roundTo(size.x, 1e4), roundTo(size.y, 1e4), roundTo(size.z, 1e4))}};
    }

    /// An extra that is the name of one other object refers to it.
    void linkNames() {
        std::map<std::string, std::vector<const Thing*>> byName;
        for (const Thing& thing : m_objects.things) {
            byName[thing.name].push_back(&thing);
        }
        byName.erase("");
        for (Thing& thing : m_objects.things) {
            for (Trait& trait : thing.traits) {
                const auto* name = std::get_if<std::string>(&trait.value);
                const auto* named =
                    name != nullptr && !trait.name.starts_with("on_") && trait.name != "material"
                        ? findIn(byName, *name)
                        : nullptr;
                if (named != nullptr && named->size() == 1 && named->front() != &thing) {
                    trait.value = Id(named->front()->key);
                }
            }
        }
    }

    Draft& m_draft;
    const Scene& m_scene;
    const SourceSpace& m_space;
    SceneObjects m_objects;
};

} // namespace

SceneObjects sortNodes(Draft& draft, const Scene& scene, const SourceSpace& space) {
    return NodeSorter(draft, scene, space).sort();
}

} // namespace sandtable
