#include "project/edits/Arranging.h"

#include "bundle/Descriptors.h"
#include "project/edits/EditAccess.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {
namespace {

Vec3 storedPosition(const Vec3& point) {
    const Vec3 within = glm::clamp(point, -maxCoordinate, maxCoordinate);
    return {roundTo(within.x, 1000), roundTo(within.y, 1000), roundTo(within.z, 1000)};
}

Vec3 movedPoint(const Vec3& point, const Move& move) {
    const Vec3 pivot = atHeight(move.pivot, 0);
    const Vec3 flipped = (point - pivot) * Vec3(move.flipsX ? -move.spread : move.spread, 1,
                                                move.flipsZ ? -move.spread : move.spread);
    Vec3 moved = Placement{pivot + move.offset, directionOf(move.turn)}.toLevel(flipped);
    if (!std::isfinite(moved.x + moved.y + moved.z)) {
        return point;
    }
    if (move.heightAt) {
        moved.y = move.heightAt(point, onGround(storedPosition(moved)));
    }
    return storedPosition(moved);
}

double movedFacing(double facing, const Move& move) {
    if (!move.flipsX && !move.flipsZ && move.turn == 0) {
        return facing;
    }
    facing = move.flipsX ? 180 - facing : facing;
    facing = roundTo(std::remainder((move.flipsZ ? -facing : facing) + move.turn, 360.0), 1000);
    return facing == -180 ? 180 : facing;
}

void moveFields(Properties& properties, const TypeDescriptor& type, const Move& move) {
    Section section{Fields(type), std::move(properties)};
    for (const FieldDescriptor& field : type.fields) {
        if (field.type == FieldType::Vector &&
            (field.id == "position" || field.id == "from" || field.id == "to")) {
            putValue(section, field, movedPoint(std::get<Vec3>(section[field.id]), move));
        } else if (field.id == "facing") {
            putValue(section, field, movedFacing(std::get<double>(section[field.id]), move));
        } else if (field.id == "roll" && move.flipsX != move.flipsZ) {
            putValue(section, field, 0.0 - std::get<double>(section[field.id]));
        } else if (field.id == "mirrored" && move.flipsX != move.flipsZ &&
                   field.isUsedIn(section)) {
            putValue(section, field, !std::get<bool>(section[field.id]));
        }
    }
    properties = std::move(section.own);
}

void movePointOf(Level& level, const PointRef& point, const Move& move) {
    if (point.owner.kind == ObjectKind::WaypointGraph) {
        Vec3& position =
            level.waypointGraphs.edit().at(point.owner.id).waypoints.points[point.index];
        position = movedPoint(position, move);
        return;
    }
    PlacedRoute& route = level.routes.edit().at(point.owner.id);
    route.points[point.index] = movedPoint(route.points[point.index], move);
    if (std::optional<double>& facing = route.stops[point.index].facing) {
        facing = movedFacing(*facing, move);
    }
}

const Id* parentIn(const PlacedActor& actor) {
    return std::get_if<Id>(findIn(actor.placement.values, "parent"));
}

/// In the mesh's own space, before it is scaled. Null if there is no such mesh.
const Box* boundsOfMesh(const Project& project, const Fields& placed) {
    const MeshDocument* mesh = findDocument(project.meshes, placed.get<Id>("mesh"));
    return mesh != nullptr && !mesh->geometry->faces().empty() ? &mesh->geometry->bounds()
                                                               : nullptr;
}

Vec3 middleOnGround(const Box& box) {
    return atHeight(onGround(box.min + box.max) / 2.0, 0);
}

/// The section that has its "size": an actor's is its Door component.
std::optional<Section> sizedSection(const Project& project, const ObjectRef& object) {
    for (Section& section : sectionsOf(project, object, Wanted::Stored)) {
        const FieldDescriptor* size = section.type().field("size");
        if (object.kind == ObjectKind::Actor ? &section.type() == &doorComponent()
                                             : size != nullptr && size->isUsedIn(section)) {
            return std::move(section);
        }
    }
    return std::nullopt;
}

} // namespace

void arrange(Project& project, const std::vector<ObjectRef>& objects, const Move& move) {
    const std::vector<ObjectRef> all = withDescendants(project, objects);
    const std::set<ObjectRef> wholes(all.begin(), all.end());
    for (const ObjectRef& object : all) {
        Level& level = project.levels.at(object.document).edit();
        if (const std::optional<PointRef> point = PointRef::of(object)) {
            if (!wholes.contains(point->owner)) {
                movePointOf(level, *point, move);
            }
        } else if (const std::vector<Vec3>* points = findPoints(project, object)) {
            for (std::size_t index = 0, count = points->size(); index < count; ++index) {
                movePointOf(level, {object, index}, move);
            }
        } else if (object.kind == ObjectKind::Actor) {
            moveFields(level.actors.edit().at(object.id).placement, placementDescriptor(), move);
        } else if (const LevelTableKind* table = findLevelTableKind(object.kind)) {
            moveFields((level.*table->table).edit().at(object.id).properties,
                       table->list.descriptor(), move);
        }
    }
}

void carryChildren(Project& project, const ObjectRef& actor, const Fields& from, const Fields& to) {
    const Move move{.pivot = onGround(from.get<Vec3>("position")),
                    .turn = to.get<double>("facing") - from.get<double>("facing"),
                    .offset = to.get<Vec3>("position") - from.get<Vec3>("position")};
    if (move.turn == 0 && move.offset == Vec3(0.0)) {
        return;
    }
    for (const ObjectRef& child : withDescendants(project, {actor})) {
        if (child != actor) {
            moveFields(
                project.levels.at(actor.document).edit().actors.edit().at(child.id).placement,
                placementDescriptor(), move);
        }
    }
}

std::vector<ObjectRef> listPlaced(const Project& project, const Id& level) {
    std::vector<ObjectRef> objects;
    for (const ObjectKind kind : kindsInLevels) {
        if (isPlaced(kind)) {
            std::ranges::move(listObjects(project, kind, level), std::back_inserter(objects));
        }
    }
    return objects;
}

bool isAncestor(const Level& level, const Id& ancestor, const Id& actor) {
    const Id* next = &actor;
    // A bad merge can leave a circle that `ancestor` is not part of.
    for (std::size_t steps = 0; steps < level.actors->size() && next != nullptr; ++steps) {
        const PlacedActor* found = findIn(*level.actors, *next);
        next = found != nullptr ? parentIn(*found) : nullptr;
        if (next != nullptr && *next == ancestor) {
            return true;
        }
    }
    return false;
}

std::vector<ObjectRef> withDescendants(const Project& project, std::vector<ObjectRef> objects) {
    std::set<ObjectRef> seen;
    std::erase_if(objects, [&](const ObjectRef& object) { return !seen.insert(object).second; });
    const auto actor = std::ranges::find(objects, ObjectKind::Actor, &ObjectRef::kind);
    if (actor == objects.end()) {
        return objects;
    }
    const Id level = actor->document;
    std::multimap<ObjectRef, ObjectRef> children;
    for (const auto& [id, placed] : *project.levels.at(level)->actors) {
        if (const Id* parent = parentIn(placed)) {
            children.insert({{ObjectKind::Actor, *parent, level}, {ObjectKind::Actor, id, level}});
        }
    }
    for (std::size_t next = 0; next < objects.size(); ++next) {
        for (auto [child, end] = children.equal_range(objects[next]); child != end; ++child) {
            if (seen.insert(child->second).second) {
                objects.push_back(child->second);
            }
        }
    }
    return objects;
}

std::optional<Block> findBlock(const Project& project, const ObjectRef& object) {
    if (!isPlaced(object.kind) || !findName(project, object)) {
        return std::nullopt;
    }
    const Fields fields = sectionsOf(project, object, Wanted::Stored).front().resolved();
    if (object.kind == ObjectKind::ReferenceImage) {
        return Block{placementOf(fields),
                     {fields.get<double>("width"), 0.0, fields.get<double>("length")}};
    }
    if (const Box* bounds =
            object.kind == ObjectKind::PlacedMesh ? boundsOfMesh(project, fields) : nullptr) {
        const Placement place = placementOf(fields);
        const double scale = fields.get<double>("scale");
        return Block{{place.toLevel(middleOnGround(*bounds) * scale), place.forward},
                     (bounds->max - bounds->min) * scale};
    }
    const std::optional<Section> sized = sizedSection(project, object);
    return sized ? std::optional(Block{placementOf(fields), sized->resolved().get<Vec3>("size")})
                 : std::nullopt;
}

void setBlock(Project& project, const ObjectRef& object, const Block& block) {
    const Fields fields = sectionsOf(project, object, Wanted::Stored).front().resolved();
    const Vec3 size = glm::max(storedPosition(block.size), 0.01);
    Vec3 position = block.place.position;
    if (object.kind == ObjectKind::ReferenceImage) {
        setField(project, object, fields.type(), "width", size.x);
        setField(project, object, fields.type(), "length", size.z);
    } else if (const Box* bounds = object.kind == ObjectKind::PlacedMesh
                                       ? boundsOfMesh(project, fields)
                                       : nullptr) {
        const FieldDescriptor& field = *fields.type().field("scale");
        const double scale =
            std::clamp(roundTo(size.x / std::max(bounds->max.x - bounds->min.x, 1e-9), 10'000),
                       field.min, field.max);
        setField(project, object, fields.type(), "scale", scale);
        position = block.place.toLevel(-middleOnGround(*bounds) * scale);
    } else if (const std::optional<Section> sized = sizedSection(project, object)) {
        setField(project, object, sized->type(), "size", size);
    }
    setField(project, object, fields.type(), "position", storedPosition(position));
}

Block withHandleAt(const Block& block, const Vec2& handle, const Vec2& point,
                   bool keepsProportions) {
    constexpr double least = 0.1;
    const Vec2 old = glm::max(onGround(block.size), 1e-9);
    const Vec2 anchor = -handle * old / 2.0;
    const Vec2 reach = (onGround(block.place.toOwn(atHeight(point, 0))) - anchor) * handle;
    Vec2 size = glm::mix(old, glm::max(reach, least), glm::abs(handle));
    if (keepsProportions) {
        const Vec2 growth = size / old * glm::abs(handle);
        size = old * std::max(growth.x, growth.y);
    }
    return {{block.place.toLevel(atHeight(anchor + (handle * size / 2.0), 0)), block.place.forward},
            atHeight(size, block.size.y)};
}

} // namespace sandtable
