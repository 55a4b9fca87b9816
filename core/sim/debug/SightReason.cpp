#include "sim/debug/SightReason.h"

#include "agents/senses/Components.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::optional<ActorIndex> nearestEnemy(const World& world, ActorIndex viewer) {
    std::optional<ActorIndex> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const ActorIndex other : world.roster().actors()) {
        const double distance =
            glm::distance(world.pose(other).position, world.pose(viewer).position);
        if (distance < least && world.agents().senses().areEnemies(viewer, other)) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

/// What is just beyond `point`, where the terrain stopped the line.
std::string terrainAt(const World& world, const SightLine& line, const Vec3& point) {
    const Terrain& terrain = world.level().terrain;
    const Vec3 inside = point + (glm::normalize(line.to - line.from) * 1e-3);
    const CellShape& shape = terrain.storeyUnder(inside).shapeAt(terrain.cellAt(onGround(inside)));
    const Record* material = findById(world.bundle().materials, shape.materialId);
    return material != nullptr && shape.material.blocksSight ? material->name : "the level";
}

Phrase screenOn(const World& world, const SightLine& line, double clear) {
    const auto isFirst = [&](const Screen& screen) {
        return screen.clearFraction(line.from, line.to) <= clear + 1e-9;
    };
    for (const Passages::Passage& door : world.passages().doors()) {
        if (door.isShutDoor() && door.blocksSight && isFirst(Screen::of(door.block))) {
            return {fmt::format("the closed door \"{}\"", door.record->name)};
        }
    }
    for (const ActorIndex actor : world.roster().actors()) {
        const std::optional<Screen> own =
            Screen::of(*world.roster()[actor].makeUp, world.bundle().meshes);
        if (own && actor != line.viewer && actor != line.target &&
            isFirst(own->at(world.transforms()[actor], actor))) {
            return actorPhrase(world, actor);
        }
    }
    return {"something"};
}

void explainBlocker(const World& world, const SightLine& line, Answer& answer, SightMark& mark) {
    const double ofTerrain = world.level().terrain.clearFraction(line.from, line.to);
    const double ofScreens = world.barriers().screens().clearFraction(line);
    mark.endsAt = glm::mix(line.from, line.to, std::min(ofTerrain, ofScreens));
    mark.isBlocked = true;
    answer << " is hidden behind "
           << (ofTerrain <= ofScreens ? Phrase{terrainAt(world, line, mark.endsAt)}
                                      : screenOn(world, line, ofScreens))
           << fmt::format(" at ({}, {})", roundTo(mark.endsAt.x, 10), roundTo(mark.endsAt.z, 10));
}

/// For a target that is in view.
std::string stateOfNoticing(const World& world, ActorIndex viewer, ActorIndex target,
                            const Sight& sight) {
    const Senses& senses = world.agents().senses();
    const Contact* contact = senses.memoryOf(viewer)->find(target);
    const Vec3 place = world.pose(target).position;
    if (!senses.areEnemies(viewer, target)) {
        return " is in view, but is not an enemy";
    }
    if (contact != nullptr && contact->isSeen) {
        return " is in sight";
    }
    if (contact != nullptr && contact->dawnsOn) {
        return fmt::format(" has been noticed, but the reaction delay lasts until tick {}",
                           *contact->dawnsOn + 1);
    }
    if (sight.suspicionOf(world, place, glm::distance(place, world.pose(viewer).position)) <= 0) {
        return " is in view, but stands where there is no light";
    }
    return contact != nullptr && contact->isInView
               ? fmt::format(" is in view, but the suspicion meter is only {:.0f}% full",
                             std::floor(contact->suspicion * 100))
               : " is in view, but nearer enemies take up all of the memory";
}

} // namespace

Answer explainSight(const World& world, ActorIndex viewer, std::optional<ActorIndex> target) {
    Answer answer;
    const Sight* sight = world.agents().senses().sightOf(viewer);
    target = target ? target : nearestEnemy(world, viewer);
    if (sight == nullptr || !target) {
        return answer << actorPhrase(world, viewer)
                      << (sight == nullptr ? " has no Sight" : " has no enemy in the level");
    }
    const Pose pose = world.pose(viewer);
    const Vec3 place = world.pose(*target).position;
    const Contact* contact = world.agents().senses().memoryOf(viewer)->find(*target);
    const bool isSeen = contact != nullptr && contact->isSeen;
    const SightLine line = sight->raised({pose.position, place, viewer, target});
    const double distance = glm::distance(pose.position, place);
    SightMark mark{line.from, line.to, line.to};
    answer << actorPhrase(world, *target);
    const Sight::Verdict verdict = sight->frame(pose, place, isSeen);
    if (verdict == Sight::Verdict::TooFar) {
        mark.endsAt = glm::mix(line.from, line.to, sight->range(isSeen) / distance);
        answer << fmt::format(" is {} m away, beyond the sight range of {} m",
                              roundTo(distance, 100), sight->range(isSeen));
    } else if (verdict == Sight::Verdict::OutsideCone) {
        const double off = std::abs(
            std::remainder(facingOf(place - pose.position) - facingOf(pose.forward), 360.0));
        const auto angle =
            world.roster()[viewer].makeUp->component(sightComponent())->get<double>("angle");
        mark.endsAt = line.from;
        answer << fmt::format(" is {}° off the facing, outside the cone of {}° to each side",
                              roundTo(off, 10), angle / 2);
    } else if (!world.hasLineOfSight(line)) {
        explainBlocker(world, line, answer, mark);
    } else {
        answer << stateOfNoticing(world, viewer, *target, *sight);
    }
    // Or the designer would widen the cone, and find that it was for nothing.
    if (verdict != Sight::Verdict::InView && !world.hasLineOfSight(line)) {
        SightMark unused = mark;
        explainBlocker(world, line, answer << ", and", unused);
    }
    answer.sight = mark;
    return answer;
}

} // namespace sandtable
