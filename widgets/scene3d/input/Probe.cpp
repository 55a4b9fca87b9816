#include "widgets/scene3d/input/Probe.h"

#include "bundle/Descriptors.h"
#include "bundle/looks/RenderMaterial.h"
#include "project/compile/Resolve.h"
#include "widgets/level/Marks.h"
#include "widgets/scene3d/shot/Solids.h"

#include <QLineF>

#include <unordered_map>

namespace sandtable {
namespace {

/// Small beside a cell, and large beside rounding.
constexpr double hair = 0.005;

/// As `clearFraction`, but like the picture it goes through faces from behind.
double clearOfFronts(const TriangleMesh& mesh, const Vec3& from, const Vec3& to) {
    constexpr int mostLayers = 32;
    const double step = 1e-6 * glm::distance(mesh.bounds().min, mesh.bounds().max);
    double begin = 0.0;
    for (int layer = 0; layer < mostLayers && begin < 1; ++layer) {
        const double clear = mesh.clearFraction(glm::mix(from, to, begin), to);
        if (clear >= 1) {
            break;
        }
        begin = std::lerp(begin, 1.0, clear);
        const Vec3 point = glm::mix(from, to, begin);
        bool isFront = false;
        mesh.forEachNear(Box{point, point}.grown(step), [&](const Triangle& corners) {
            const Vec3 normal =
                glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
            isFront = isFront || (glm::dot(normal, to - from) < 0 &&
                                  std::abs(glm::dot(normal, point - corners[0])) < step);
        });
        if (isFront) {
            return begin;
        }
        begin += 2 * step / glm::distance(from, to);
    }
    return 1.0;
}

/// How much of the way is clear of a ball, a mesh or else a box.
double clearOfInstance(const Instance& instance, const Shape& shape, bool isTwoSided,
                       const Vec3& from, const Vec3& to) {
    const Vec3 start = instance.place.toOwn(from) / instance.scale;
    const Vec3 end = instance.place.toOwn(to) / instance.scale;
    if (shape.mesh) {
        return isTwoSided ? shape.mesh->clearFraction(start, end)
                          : clearOfFronts(*shape.mesh, start, end);
    }
    if (shape.kind == ShapeKind::Sphere) {
        const double squared = glm::dot(end - start, end - start);
        const double nearest = -glm::dot(start, end - start) / squared;
        const Vec3 miss = glm::mix(start, end, nearest);
        const double inside = 0.25 - glm::dot(miss, miss);
        const double entry = inside >= 0 ? nearest - std::sqrt(inside / squared) : 1.0;
        return entry > 0 ? std::min(entry, 1.0) : 1.0;
    }
    const Stretch inside = Box{Vec3(-0.5), Vec3(0.5)}.partOf(start, end);
    return inside.isEmpty() || inside.begin == 0 ? 1.0 : inside.begin;
}

Terrain cellsSeen(const LevelScene& scene, const Cutaway& cutaway) {
    std::vector<Storey> storeys(1);
    std::ranges::copy_if(
        scene.level().terrain.storeys(), std::back_inserter(storeys),
        [&](const Storey& storey) { return cutaway.keeps(storey) && scene.isVisible({}); });
    return {std::move(storeys), scene.level().terrain.cellSize()};
}

} // namespace

Stretch Probe::Ray::within(Box area, const Cutaway& cutaway) const {
    area.max.y = std::min(area.max.y, cutaway.height);
    const Stretch part = area.partOf(from, at(length));
    return {part.begin * length, part.end * length};
}

void Probe::Contact::offer(std::optional<double> other, const CanvasHit& otherHit) {
    if (other && *other < distance) {
        *this = {*other, otherHit};
    }
}

Probe::Probe(const LevelScene& scene, const Camera& camera, const Cutaway& cutaway,
             const std::vector<ObjectRef>& ignored)
    : m_scene(scene), m_camera(camera), m_cutaway(cutaway),
      m_ignored(ignored.begin(), ignored.end()), m_cells(cellsSeen(scene, cutaway)) {
    const std::vector<Record> materials = resolveTable(scene.project(), ObjectKind::RenderMaterial);
    for (const Record& material : materials) {
        if (std::ranges::any_of(renderPasses(), [&](const RenderPass& pass) {
                return pass.stage == RenderPass::Stage::Hidden && usesPass(material.fields, pass);
            })) {
            m_showingThrough.insert(material.id);
        }
    }
    for (const MeshAsset& mesh : scene.meshes()) {
        if (std::ranges::any_of(mesh.materials, [&](const Id& id) {
                const Record* material = findSorted(materials, id);
                return material != nullptr && material->fields.get<bool>("two_sided");
            })) {
            m_twoSided.insert(mesh.geometry);
        }
    }
}

Probe::Ray Probe::rayAt(const QPointF& pixel) const {
    return {m_camera.eye(), m_camera.rayThrough(pixel), m_camera.furthest};
}

double Probe::meetCells(const Terrain& terrain, const Ray& ray) const {
    const Stretch part = ray.within(
        {{0, -maxCoordinate, 0}, atHeight(m_scene.level().terrain.size(), maxCoordinate)},
        m_cutaway);
    const double clear =
        part.isEmpty()
            ? 1.0
            : terrain.clearFraction(ray.at(part.begin), ray.at(part.end), Blockers::Movement);
    return clear < 1 ? std::lerp(part.begin, part.end, clear) : ray.length;
}

Probe::Contact Probe::meetAll(const Ray& ray, bool meetsCharacters, double slack) const {
    Contact contact{meetCells(m_cells, ray)};
    if (!m_scene.isVisible({Layer::Kind::Objects})) {
        return contact;
    }
    const LevelDefinition& level = m_scene.level();
    const auto offerCut = [&](const Instance& instance, const Shape& shape, const Box& bounds,
                              const CanvasHit& hit) {
        const Stretch part = ray.within(bounds.grown(hair), m_cutaway);
        const double clear = part.isEmpty() || m_ignored.contains(hit.object)
                                 ? 1.0
                                 : clearOfInstance(instance, shape, m_twoSided.contains(shape.mesh),
                                                   ray.at(part.begin), ray.at(part.end));
        contact.offer(
            clear < 1 ? std::optional(std::lerp(part.begin, part.end, clear)) : std::nullopt, hit);
    };
    for (const PlacedMesh& mesh : level.terrain.meshes()) {
        offerCut(instanceOf(mesh), {.mesh = mesh.geometry}, mesh.bounds,
                 {{ObjectKind::PlacedMesh, mesh.id, level.id},
                  CanvasHit::Part::Wide,
                  mesh.place.position});
    }
    for (std::size_t index = 0; index < level.doors.size(); ++index) {
        const Record& door = level.doors[index];
        if (const std::optional<Instance> instance = instanceOfDoor(m_scene, index)) {
            const Vec3& middle = instance->place.position;
            offerCut(*instance, {}, Box{middle, middle}.grown(glm::length(instance->scale)),
                     {{m_scene.indexOfActor(door.id) ? ObjectKind::Actor : ObjectKind::Door,
                       door.id, level.id},
                      CanvasHit::Part::Body,
                      door.fields.get<Vec3>("position")});
        }
    }
    meetActors(ray, meetsCharacters, slack, contact);
    return contact;
}

void Probe::meetActors(const Ray& ray, bool meetsCharacters, double slack, Contact& contact) const {
    std::unordered_map<const ActorDefinition*, ActorLook> looks;
    for (std::size_t actor = 0; actor < m_scene.actorCount(); ++actor) {
        const ActorDefinition& makeUp = m_scene.makeUpOf(actor);
        const auto [entry, isNew] = looks.try_emplace(&makeUp);
        if (isNew) {
            entry->second = m_scene.lookOf(makeUp);
        }
        const ActorLook& look = entry->second;
        const Vec3& feet = m_scene.positionOf(actor);
        const double margin = slack / m_camera.scaleAt(feet);
        if (!look.isSolid() || (look.isCharacter() && !meetsCharacters) ||
            glm::length(glm::cross(feet - ray.from, ray.way)) >
                glm::length(look.shape.extent()) + margin ||
            !LevelScene::hasLook(makeUp) || !m_cutaway.keeps(feet.y) || !isThere(m_scene, actor) ||
            m_ignored.contains(m_scene.objectOf(actor))) {
            continue;
        }
        Instance instance = instanceOf(look, m_scene.whereaboutsOf(actor));
        instance.scale += look.shape.mesh ? 0.0 : 2 * margin;
        const double clear =
            clearOfInstance(instance, look.shape, m_twoSided.contains(look.shape.mesh), ray.from,
                            ray.at(ray.length));
        const Fields* appearance = makeUp.component(appearanceComponent());
        const bool showsThrough = meetsCharacters && appearance != nullptr &&
                                  m_showingThrough.contains(appearance->get<Id>("material"));
        contact.offer(clear < 1 ? std::optional(clear * (showsThrough ? hair : ray.length))
                                : std::nullopt,
                      hitOn(actor));
    }
}

CanvasHit Probe::hitOn(std::size_t actor) const {
    return {m_scene.objectOf(actor), CanvasHit::Part::Body, m_scene.positionOf(actor), 0,
            m_scene.spawnedIndexOf(actor)};
}

// They are drawn over everything, so nothing hides them.
std::optional<CanvasHit> Probe::emblemAt(const QPointF& pixel) const {
    Contact nearest{emblemRadius + 1};
    const auto offer = [&](const Vec3& place, const CanvasHit& hit) {
        if (m_cutaway.keeps(hit.position.y)) {
            nearest.offer(QLineF(pixel, m_camera.toScreen(place)).length(), hit);
        }
    };
    for (std::size_t actor = 0; m_scene.frame() == nullptr && actor < m_scene.actorCount();
         ++actor) {
        if (const ActorLook look = m_scene.lookOf(m_scene.makeUpOf(actor)); !look.isSolid()) {
            offer(look.placeAt(m_scene.whereaboutsOf(actor)).position, hitOn(actor));
        }
    }
    for (const ObjectKind kind : {ObjectKind::Marker, ObjectKind::Spawner, ObjectKind::Timer}) {
        for (const Record& pin : m_scene.recordsOf(kind)) {
            const Vec3& place = pin.fields.get<Vec3>("position");
            offer(place, {{kind, pin.id, m_scene.level().id}, CanvasHit::Part::Body, place});
        }
    }
    return nearest.hit;
}

std::optional<CanvasHit> Probe::hitAt(const QPointF& pixel) const {
    if (!m_scene.isPickable({Layer::Kind::Objects})) {
        return std::nullopt;
    }
    if (std::optional<CanvasHit> emblem = emblemAt(pixel)) {
        return emblem;
    }
    const auto isBody = [](const Contact& contact) {
        return contact.hit && contact.hit->part == CanvasHit::Part::Body;
    };
    const Contact exact = meetAll(rayAt(pixel), true);
    if (const Contact contact = isBody(exact) ? exact : meetAll(rayAt(pixel), true, 3);
        isBody(contact)) {
        return contact.hit;
    }
    // What lies on the floor is found as it is from above.
    if (const std::optional<Vec3> point = surfaceAt(pixel)) {
        const Viewport view{.centre = onGround(*point), .scale = m_camera.scaleAt(*point)};
        for (const CanvasHit& hit : hitsAt(m_scene, view, view.toScreen(*point), point->y)) {
            const ObjectKind kind = hit.object.kind;
            const bool isOpenDoor = findSorted(m_scene.level().doors, hit.object.id) != nullptr;
            if (isOpenDoor ||
                (kind != ObjectKind::Actor && kind != ObjectKind::Archetype &&
                 kind != ObjectKind::PlacedMesh && kind != ObjectKind::ReferenceImage)) {
                return hit;
            }
        }
    }
    return exact.hit;
}

std::optional<Vec3> Probe::surfaceAt(const QPointF& pixel) const {
    const Ray ray = rayAt(pixel);
    const double distance = meetAll(ray, false).distance;
    return distance < ray.length
               ? ray.at(distance)
               : m_camera.pointOnPlane(pixel, {0, m_scene.storey().elevation(), 0});
}

std::optional<Vec3> Probe::standingAt(const QPointF& pixel) const {
    const std::optional<Vec3> point = surfaceAt(pixel);
    return point ? std::optional(settled(*point - (m_camera.rayThrough(pixel) * hair)))
                 : std::nullopt;
}

Vec3 Probe::settled(const Vec3& point) const {
    constexpr double step = 0.3;
    const Ray down{point + Vec3(0, step, 0), {0, -1, 0}, 2 * CellContent::highest};
    const double distance = meetAll(down, false).distance;
    if (distance == down.length) {
        return atHeight(onGround(point), std::min(point.y, m_scene.storey().elevation()));
    }
    return distance > 0 ? down.at(distance) : point;
}

std::optional<Vec3> Probe::cellAt(const QPointF& pixel) const {
    const Ray ray = rayAt(pixel);
    const double distance = meetCells(Terrain({m_scene.storey()}, m_cells.cellSize()), ray);
    return distance < ray.length
               ? ray.at(distance + hair)
               : m_camera.pointOnPlane(pixel, {0, m_scene.storey().elevation(), 0});
}

} // namespace sandtable
