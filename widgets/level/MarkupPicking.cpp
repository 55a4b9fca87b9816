#include "widgets/level/MarkupPicking.h"

namespace sandtable {
namespace {

class MarkupPicker {
public:
    MarkupPicker(const LevelScene& scene, const Viewport& view, const QPointF& pixel,
                 const ObjectRef& selected)
        : m_scene(scene), m_level(scene.level()), m_ground(view.toGround(pixel)),
          m_reach(7 / view.scale), m_selected(selected) {}

    std::optional<MarkupGrip> pick() {
        for (const Record& link : m_level.links) {
            offerPoint(ObjectKind::Link, link.id, 1, link.fields.get<Vec3>("to"));
            offerPoint(ObjectKind::Link, link.id, 0, link.fields.get<Vec3>("from"));
        }
        offerBlocks(ObjectKind::Door, m_level.doors);
        for (const WaypointGraph& graph : m_level.waypointGraphs) {
            for (std::size_t point = 0; point < graph.waypoints.points.size(); ++point) {
                offerPoint(ObjectKind::WaypointGraph, graph.id, point,
                           graph.waypoints.points[point]);
            }
        }
        offerBlocks(ObjectKind::Area, m_level.areas);
        for (const PlacedMesh& mesh : m_level.terrain.meshes()) {
            if (mesh.clearFraction(atHeight(m_ground, mesh.bounds.max.y + 1),
                                   atHeight(m_ground, mesh.bounds.min.y - 1)) < 1) {
                offer(
                    {{ObjectKind::PlacedMesh, mesh.id, m_level.id}, 0, mesh.place.position, true});
            }
        }
        return m_found;
    }

private:
    void offer(const MarkupGrip& grip) {
        const bool isSelected = grip.object == m_selected;
        const bool beatsEarlier =
            !m_found || (isSelected && m_found->object.kind == grip.object.kind &&
                         m_found->object != m_selected);
        if (beatsEarlier && (isSelected || m_scene.isOnStorey(grip.position.y))) {
            m_found = grip;
        }
    }

    void offerPoint(ObjectKind kind, const Id& id, std::size_t point, const Vec3& position) {
        if (glm::distance(onGround(position), m_ground) < m_reach) {
            offer({{kind, id, m_level.id}, point, position});
        }
    }

    void offerBlocks(ObjectKind kind, const std::vector<Record>& records) {
        for (const Record& record : records) {
            const Block block = blockOf(record.fields);
            if (block.grown(m_reach / 2, 0, 0)
                    .contains(atHeight(m_ground, block.place.position.y))) {
                offer({{kind, record.id, m_level.id},
                       0,
                       block.place.position,
                       kind == ObjectKind::Area});
            }
        }
    }

    const LevelScene& m_scene;
    const LevelDefinition& m_level;
    Vec2 m_ground;
    double m_reach;
    const ObjectRef& m_selected;
    std::optional<MarkupGrip> m_found;
};

std::optional<Vec3> firstOf(const std::vector<Vec3>& points) {
    return points.empty() ? std::nullopt : std::optional(points.front());
}

} // namespace

std::optional<MarkupGrip> pickMarkup(const LevelScene& scene, const Viewport& view,
                                     const QPointF& pixel, const ObjectRef& selected) {
    return MarkupPicker(scene, view, pixel, selected).pick();
}

std::optional<Vec3> placeOfObject(const LevelScene& scene, const ObjectRef& object) {
    const LevelDefinition& level = scene.level();
    if (const LevelTableKind* table = findLevelTableKind(object.kind)) {
        const Record* record = findById(level.*table->list.records, object.id);
        return record != nullptr ? std::optional(record->fields.get<Vec3>(
                                       object.kind == ObjectKind::Link ? "from" : "position"))
                                 : std::nullopt;
    }
    if (const auto actor = indexOfId(level.actors, object.id);
        actor && object.kind == ObjectKind::Actor) {
        return scene.poseOf(*actor).position;
    }
    if (const Route* route = findById(level.routes, object.id);
        route != nullptr && object.kind == ObjectKind::Route) {
        return firstOf(route->points);
    }
    const WaypointGraph* graph = object.kind == ObjectKind::WaypointGraph
                                     ? findById(level.waypointGraphs, object.id)
                                     : nullptr;
    return graph != nullptr ? firstOf(graph->waypoints.points) : std::nullopt;
}

} // namespace sandtable
