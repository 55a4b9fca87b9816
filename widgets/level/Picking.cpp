#include "widgets/level/Picking.h"

#include "project/edits/Arranging.h"
#include "widgets/level/ActorsInView.h"
#include "widgets/level/MarkerShapes.h"
#include "widgets/level/Marks.h"
#include "widgets/level/ShapeOutline.h"

namespace sandtable {
namespace {

class HitFinder {
public:
    HitFinder(const LevelScene& scene, const Viewport& view, const QPointF& pixel,
              const Storey& storey)
        : m_scene(scene), m_view(view), m_storey(storey), m_level(scene.level()),
          m_ground(view.toGround(pixel)), m_reach(8 / view.scale) {}

    std::vector<CanvasHit> find() {
        if (m_scene.isPickable({Layer::Kind::Objects})) {
            offerActors();
            offerMarkup();
            offerRoutes();
            offerWaypoints();
        }
        for (const Record& image : m_scene.recordsOf(ObjectKind::ReferenceImage)) {
            const ObjectRef object = inLevel(ObjectKind::ReferenceImage, image.id);
            const std::optional<Block> block = findBlock(m_scene.project(), object);
            if (block && m_scene.isPickable({Layer::Kind::Reference, image.id}) && covers(*block)) {
                m_found.emplace(Rank{7, false, false, 0},
                                CanvasHit{object, CanvasHit::Part::Wide, block->place.position});
            }
        }
        std::vector<CanvasHit> hits;
        for (const auto& [rank, hit] : m_found) {
            hits.push_back(hit);
        }
        return hits;
    }

private:
    /// Its class, whether it is on another storey, whether it is not selected, and its distance.
    using Rank = std::tuple<int, bool, bool, double>;

    ObjectRef inLevel(ObjectKind kind, const Id& id) const { return {kind, id, m_level.id}; }
    double distanceTo(const Vec3& point) const { return glm::distance(onGround(point), m_ground); }
    bool covers(const Block& block) const {
        return block.grown(m_reach / 2, 0, 0).contains(atHeight(m_ground, block.place.position.y));
    }

    bool isInside(const std::vector<Vec3>& outline) const {
        QPolygonF polygon;
        for (const Vec3& corner : outline) {
            polygon << QPointF(corner.x, corner.z);
        }
        return polygon.containsPoint({m_ground.x, m_ground.y}, Qt::OddEvenFill);
    }

    /// A run that is rewound or replayed shows things that the project may no longer have.
    bool isInProject(const CanvasHit& hit) const {
        const std::vector<Vec3>* points = findPoints(m_scene.project(), hit.object);
        return points != nullptr ? hit.index < points->size()
                                 : findName(m_scene.project(), hit.object).has_value();
    }

    void offer(int rank, const CanvasHit& hit) {
        if (!hit.spawned && !isInProject(hit)) {
            return;
        }
        const bool isSelected = m_scene.selection().contains(hit.object);
        const bool isElsewhere = &m_scene.storeyAt(hit.position.y) != &m_storey;
        // An actor often stands on a point of its route. The selected route's point wins.
        rank = isSelected && hit.part == CanvasHit::Part::Point ? 0 : rank;
        if (!isElsewhere || isSelected || hit.object.kind == ObjectKind::Actor) {
            m_found.emplace(Rank{rank, isElsewhere, !isSelected, distanceTo(hit.position)}, hit);
        }
    }

    void offerPoint(int rank, const ObjectRef& object, std::size_t index, const Vec3& point) {
        if (distanceTo(point) < m_reach) {
            offer(rank, {object, CanvasHit::Part::Point, point, index});
        }
    }

    void offerLine(const ObjectRef& object, std::size_t index, const Vec3& from, const Vec3& to) {
        const Vec3 nearest =
            glm::mix(from, to, nearestAlong(onGround(from), onGround(to), m_ground));
        if (distanceTo(nearest) < m_reach / 2) {
            offer(4, {object, CanvasHit::Part::Line, nearest, index});
        }
    }

    void offerActors() {
        for (std::size_t index = 0; index < m_scene.actorCount(); ++index) {
            const Vec3& position = m_scene.positionOf(index);
            const ActorLook look = m_scene.lookOf(m_scene.makeUpOf(index));
            const double radius = radiusOnScreen(m_view.scale, look) + 3;
            const bool isHit =
                look.isCharacter() || radius < 14
                    ? distanceTo(position) < radius / m_view.scale
                    : distanceTo(position) < glm::length(look.shape.size) &&
                          outlineOf(m_view, look.shape, look.placeAt(m_scene.whereaboutsOf(index)))
                              .intersects(
                                  QRectF(m_view.toScreen(m_ground) - QPointF(3, 3), QSizeF(6, 6)));
            if (isHit && (look.isSolid() || m_scene.frame() == nullptr)) {
                offer(1, {m_scene.objectOf(index), CanvasHit::Part::Body, position, 0,
                          m_scene.spawnedIndexOf(index)});
            }
        }
    }

    void offerMarkup() {
        for (const ObjectKind kind : {ObjectKind::Marker, ObjectKind::Spawner, ObjectKind::Timer}) {
            for (const Record& pin : m_scene.recordsOf(kind)) {
                if (const Vec3& position = pin.fields.get<Vec3>("position");
                    distanceTo(position) < (pinRadius + 2) / m_view.scale) {
                    offer(1, {inLevel(kind, pin.id), CanvasHit::Part::Body, position});
                }
            }
        }
        for (const Record& link : m_level.links) {
            offerPoint(2, inLevel(ObjectKind::Link, link.id), 1, link.fields.get<Vec3>("to"));
            offerPoint(2, inLevel(ObjectKind::Link, link.id), 0, link.fields.get<Vec3>("from"));
        }
        offerBlocks(ObjectKind::Door, 3, CanvasHit::Part::Body);
        offerBlocks(ObjectKind::Trigger, 5, CanvasHit::Part::Wide);
        offerBlocks(ObjectKind::Area, 5, CanvasHit::Part::Wide);
        offerMarkerShapes();
        for (const PlacedMesh& mesh : m_level.terrain.meshes()) {
            if (mesh.clearFraction(atHeight(m_ground, mesh.bounds.max.y + 1),
                                   atHeight(m_ground, mesh.bounds.min.y - 1)) < 1) {
                offer(6, {inLevel(ObjectKind::PlacedMesh, mesh.id), CanvasHit::Part::Wide,
                          mesh.place.position});
            }
        }
    }

    void offerMarkerShapes() {
        for (const Record& marker : m_level.markers) {
            const Id& art = marker.fields.get<Id>("art_layer");
            if ((art.empty() || m_scene.isPickable({Layer::Kind::Art, art})) &&
                covers(blockOf(marker.fields)) && isInside(outlineOfMarker(marker.fields))) {
                offer(5, {inLevel(ObjectKind::Marker, marker.id), CanvasHit::Part::Wide,
                          marker.fields.get<Vec3>("position")});
            }
        }
    }

    void offerBlocks(ObjectKind kind, int rank, CanvasHit::Part part) {
        for (const Record& record : m_scene.recordsOf(kind)) {
            if (const Block block = blockOf(record.fields); covers(block)) {
                const bool isActor = kind == ObjectKind::Door && m_scene.indexOfActor(record.id);
                offer(rank, {inLevel(isActor ? ObjectKind::Actor : kind, record.id), part,
                             block.place.position});
            }
        }
    }

    void offerRoutes() {
        for (const Route& route : m_level.routes) {
            const ObjectRef object = inLevel(ObjectKind::Route, route.id);
            const std::size_t count = route.points.size();
            for (std::size_t index = 0; index < count; ++index) {
                offerPoint(2, object, index, route.points[index]);
                if (index + 1 < count || (count > 2 && route.settings.get<bool>("loop"))) {
                    offerLine(object, index, route.points[index],
                              route.points[(index + 1) % count]);
                }
            }
        }
    }

    void offerWaypoints() {
        for (const auto& [id, name, graph] : m_level.waypointGraphs) {
            for (std::size_t index = 0; index < graph.points.size(); ++index) {
                offerPoint(3, inLevel(ObjectKind::WaypointGraph, id), index, graph.points[index]);
            }
        }
    }

    const LevelScene& m_scene;
    const Viewport& m_view;
    const Storey& m_storey;
    const LevelDefinition& m_level;
    Vec2 m_ground;
    double m_reach;
    std::multimap<Rank, CanvasHit> m_found;
};

const PlacedActor* findShownActor(const LevelScene& scene, const ObjectRef& actor) {
    const Level* level = findDocument(scene.project().levels, scene.level().id);
    return level != nullptr && actor.document == scene.level().id ? findIn(*level->actors, actor.id)
                                                                  : nullptr;
}

/// Its own place first. Empty for anything that is not in the level shown.
std::vector<Vec3> pointsOf(const LevelScene& scene, const ObjectRef& object) {
    if (!isPlaced(object.kind) || object.document != scene.level().id) {
        return {};
    }
    if (const std::optional<PointRef> point = PointRef::of(object)) {
        const std::vector<Vec3>* points = findPoints(scene.project(), point->owner);
        return points != nullptr && point->index < points->size()
                   ? std::vector{(*points)[point->index]}
                   : std::vector<Vec3>();
    }
    if (const std::vector<Vec3>* points = findPoints(scene.project(), object)) {
        return *points;
    }
    if (findLevelTableKind(object.kind) == nullptr) {
        const auto actor = scene.indexOfActor(object.id);
        return actor ? std::vector{scene.poseOf(*actor).position} : std::vector<Vec3>();
    }
    const Record* record = findSorted(scene.recordsOf(object.kind), object.id);
    if (record == nullptr) {
        return {};
    }
    if (object.kind == ObjectKind::Link) {
        return {record->fields.get<Vec3>("from"), record->fields.get<Vec3>("to")};
    }
    std::vector points{record->fields.get<Vec3>("position")};
    if (const std::optional<Block> block = findBlock(scene.project(), object)) {
        std::ranges::copy(block->footprint(), std::back_inserter(points));
    }
    return points;
}

} // namespace

std::vector<CanvasHit> hitsAt(const LevelScene& scene, const Viewport& view, const QPointF& pixel,
                              std::optional<double> height) {
    return HitFinder(scene, view, pixel, height ? scene.storeyAt(*height) : scene.storey()).find();
}

std::vector<ObjectRef> objectsWithin(const LevelScene& scene, const Box& box) {
    std::vector<ObjectRef> objects = listPlaced(scene.project(), scene.level().id);
    std::erase_if(objects, [&](const ObjectRef& object) {
        const bool isImage = object.kind == ObjectKind::ReferenceImage;
        const std::vector<Vec3> points = pointsOf(scene, object);
        const auto isInside = [&](const Vec3& point) {
            const Vec3 flat = atHeight(onGround(point), box.min.y);
            return box.touches({flat, flat});
        };
        const auto isHere = [&](const Vec3& point) { return isImage || scene.isOnStorey(point.y); };
        return !scene.isPickable(
                   {isImage ? Layer::Kind::Reference : Layer::Kind::Objects, object.id}) ||
               !std::ranges::all_of(points, isInside) || !std::ranges::any_of(points, isHere);
    });
    return objects;
}

std::optional<Vec3> placeOfObject(const LevelScene& scene, const ObjectRef& object) {
    const std::vector<Vec3> points = pointsOf(scene, object);
    return points.empty() ? std::nullopt : std::optional(points.front());
}

Box boundsOf(const LevelScene& scene, const std::vector<ObjectRef>& objects) {
    Box bounds;
    for (const ObjectRef& object : objects) {
        if (object.kind != ObjectKind::Actor) {
            for (const Vec3& point : pointsOf(scene, object)) {
                bounds.include(point);
            }
        } else if (const PlacedActor* actor = findShownActor(scene, object)) {
            const Value* position = findIn(actor->placement.values, "position");
            bounds.include(position != nullptr ? std::get<Vec3>(*position) : Vec3(0.0));
        }
    }
    return bounds;
}

} // namespace sandtable
