#pragma once

#include "agents/Orders.h"
#include "base/StateArchive.h"
#include "brain/blackboard/Storage.h"
#include "sandtable/steering.h"

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sandtable {

struct Pose {
    Vec3 position{};             ///< Of the feet.
    Vec3 forward{1.0, 0.0, 0.0}; ///< Level, and of length 1.
};

struct MoveRequest {
    Vec3 goal{};
    double speed = 0.0;        ///< In m/s. The host holds it to what the actor can do.
    double stopDistance = 0.0; ///< The move has arrived when this much of the way is left.
    bool allowPartial = false; ///< If there is no way, go as near as possible.
    Vec3 finalFacing{};        ///< The direction to turn to on arriving; zero for none.

    bool operator==(const MoveRequest&) const = default;
    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, goal, speed, stopDistance, allowPartial, finalFacing);
    }
};

enum class MoveStatus : std::uint8_t {
    Idle,
    Moving,
    Arrived,
    Partial, ///< It got as near as it could.
    // These three leave the actor where it is.
    Unreachable,
    OffMesh, ///< The actor or the goal is nowhere that it could walk.
    OutOfBudget,
    Stuck ///< It set off, but something that will not give way has stopped it.
};

inline constexpr std::array<std::string_view, 8> moveStatusNames{
    "idle", "moving", "arrived", "partial", "unreachable", "off_mesh", "out_of_budget", "stuck"};

/// What an actor can do when it steers.
struct Legs {
    double topSpeed = 0.0;
    double acceleration = 0.0;
    double turnRate = 0.0; ///< In °/s.
    Vec3 velocity{};       ///< Its own, without what shoves or carries it.
};

struct Ray {
    Vec3 from{};
    Vec3 to{};
    double radius = 0.0;
    std::optional<ActorIndex> except;
    const Id* group = nullptr; ///< It passes through what this collision group does.
};

/// Neither actor's own body is in the way.
struct SightLine {
    Vec3 from{};
    Vec3 to{};
    std::optional<ActorIndex> viewer;
    std::optional<ActorIndex> target;
};

/// A door, a bridge or a link, as one actor finds it.
struct DoorState {
    bool isOpen = false;
    bool isLocked = false;
    bool isEnabled = true;
    bool hasKey = false;   ///< Whether the actor's team holds one.
    bool needsKey = false; ///< Whether any team does.

    /// Whether the actor can do that without force.
    bool allows(DoorOrder::Change change) const {
        using enum DoorOrder::Change;
        if (change == Enable || change == Disable) {
            return true;
        }
        return isEnabled && (hasKey || !(change == Lock || change == Unlock ? needsKey : isLocked));
    }
};

struct RayHit {
    std::optional<ActorIndex> actor; ///< Nothing for the level.
    Vec3 position{};
    Vec3 normal{};
};

/// All that brains, senses and routes know of the world. The preview's World is one host, and a
/// game's engine is another.
///
/// The const functions may be called from several threads at once, and their answers must not
/// change during a phase. The others are called from one thread, in actor order, after all brains
/// have thought.
class Host {
public:
    virtual ~Host() = default;

    virtual Pose pose(ActorIndex actor) const = 0;
    /// Replaces `found` with at least every actor within `radius` of `centre`, in any order.
    virtual void actorsNear(const Vec3& centre, double radius,
                            std::vector<ActorIndex>& found) const = 0;
    /// Whether nothing that blocks sight lies on it.
    virtual bool hasLineOfSight(const SightLine& line) const = 0;
    /// How the latest request is going. A result lasts until the next request or stop.
    virtual MoveStatus moveStatus(ActorIndex actor) const = 0;
    /// A point within `radius` of the actor that it can walk to. The same `seed` in the same world
    /// must give the same point.
    virtual std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                                     std::uint32_t seed) const = 0;

    // A host need not override those with a body, if its graphs never use them.

    /// What is painted at a place, on the layer at that index among the bundle's data layers: a
    /// number, 0 or 1 for a bool, or the index of an enum's option. Nothing for an unpainted cell.
    virtual std::optional<double> paintedValue(std::size_t /*layer*/, const Vec3& /*place*/) const {
        return std::nullopt;
    }
    /// The length of the way round whatever blocks sound, unless that is more than `most`.
    virtual std::optional<double> soundDistance(const Vec3& from, const Vec3& to,
                                                double most) const {
        const double straight = glm::distance(from, to);
        return straight <= most ? std::optional(straight) : std::nullopt;
    }
    /// What the actor's cheapest path between two points costs, in metres of plain floor.
    /// A goal inside an obstacle counts as reached at its edge.
    virtual std::optional<double> pathCost(ActorIndex /*actor*/, const Vec3& from,
                                           const Vec3& to) const {
        return glm::distance(from, to);
    }
    /// Whether there is such a path from where it stands. A host may know that with no search.
    virtual bool canReach(ActorIndex actor, const Vec3& goal) const {
        return pathCost(actor, pose(actor).position, goal).has_value();
    }
    /// Where the actor could stand, at a point or just beside it.
    virtual std::optional<Vec3> floorAt(ActorIndex /*actor*/, const Vec3& point) const {
        return point;
    }
    /// What to aim at.
    virtual Vec3 middleOf(ActorIndex actor) const { return pose(actor).position + Vec3(0, 1, 0); }
    /// The first door, bridge or link of that name.
    virtual std::optional<DoorState> door(std::string_view /*name*/, ActorIndex /*asker*/) const {
        return std::nullopt;
    }
    virtual Vec3 velocity(ActorIndex /*actor*/) const { return Vec3(0.0); }
    virtual double health(ActorIndex /*actor*/) const { return 0.0; }
    /// Of the field at that index among the bundle's component fields, if the actor has it.
    virtual std::optional<Operand> fieldValue(ActorIndex /*actor*/, std::size_t /*field*/) const {
        return std::nullopt;
    }
    /// The first thing in the way.
    virtual std::optional<RayHit> castRay(const Ray& /*ray*/) const { return std::nullopt; }
    /// Whether their bodies cut into each other. The second may be gone.
    virtual bool overlaps(ActorIndex /*one*/, ActorIndex /*other*/) const { return false; }

    /// Nothing for an actor that cannot steer.
    virtual std::optional<Legs> legs(ActorIndex /*actor*/) const { return std::nullopt; }
    /// The room that it takes up on the ground; 0 if it is in nobody's way.
    virtual double radius(ActorIndex /*actor*/) const { return 0.0; }
    /// What would stop the actor if it went straight towards a point on the ground.
    virtual std::optional<steering::WallHit> feelWall(ActorIndex /*actor*/,
                                                      const Vec3& /*to*/) const {
        return std::nullopt;
    }
    /// For this tick alone, and within the actor's legs. A move that is under way comes first.
    virtual void steer(ActorIndex /*actor*/, const Vec3& /*velocity*/, const Vec3& /*forward*/) {}
    /// For this tick alone: it turns that way, at up to `turnRate` in °/s, wherever it is going.
    virtual void face(ActorIndex /*actor*/, const Vec3& /*direction*/, double /*turnRate*/) {}
    /// After all moves have been requested. A FieldOrder must show in `fieldValue` at once. It may
    /// add and remove agents. `actor` gave the order, and may be gone. For a SpawnOrder it gives
    /// the new actor, if there was room for one.
    virtual std::optional<ActorIndex> carryOut(ActorIndex /*actor*/, const Order& /*order*/) {
        return std::nullopt;
    }

    /// Replaces the actor's request.
    virtual void requestMove(ActorIndex actor, const MoveRequest& request) = 0;
    virtual void stopMoving(ActorIndex actor) = 0;
};

} // namespace sandtable
