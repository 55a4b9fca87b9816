#pragma once

#include "sim/debug/ActorReport.h"

namespace sandtable {

enum class SlotLook : std::uint8_t { Free, Taken, Resting };

struct ActorFrame {
    ActorIndex index = 0;
    bool isPlaced = false; ///< Otherwise it was spawned.
    Id id;
    std::string name;
    MakeUp makeUp;
    Whereabouts where;
    Perception perception;
    std::vector<Vec3> pathAhead;        ///< Among very many actors, only the selected one has it.
    MoveStatus move = MoveStatus::Idle; ///< Idle also for an actor that takes no moves.
    std::optional<double> healthShare;  ///< From 0 to 1.
    std::optional<double> soundSeconds; ///< Since its sound last began.
    bool isAsleep = false;
    bool isAway = false;                                  ///< A pickup that has been taken.
    std::vector<std::pair<const Record*, double>> stocks; ///< Its fields that are to be shown.
    std::optional<std::int32_t> rounds;                   ///< In a magazine; 0 while reloading.
    std::vector<SlotLook> slots;
    Playback playback; ///< Of its Animator.
};

/// Why an actor moves as it does.
struct MotionFrame {
    ActorIndex actor = 0;
    Vec3 force{}; ///< Of its steering nodes, or else towards the velocity that its path asks for.
    std::vector<ActorIndex> neighbours; ///< Those whom it avoids, or flocks with.
};

/// What there is to draw of a world at one tick. It owns its data, apart from what is in the
/// bundle, so another thread may keep it.
struct Frame {
    std::shared_ptr<const Bundle> bundle; ///< Another one after an edit.
    std::int64_t tick = 0;
    double seconds = 0.0;
    std::vector<ActorFrame> actors; ///< Those that are alive, in actor order.
    std::map<Id, ActorIndex> placed;
    std::vector<Passages::State> passages; ///< The level's doors and bridges, and then its links.
    std::vector<bool> occupiedTriggers;
    std::map<Id, NavMeshPointer> navMeshes; ///< Of the agent types that actors have had.
    std::vector<ContactPoint> contacts;
    std::vector<ShownPush> pushes;
    std::vector<Flash> flashes;
    std::vector<Shots::Projectile> projectiles;
    Sketches sketches;
    std::optional<MotionFrame> motion; ///< Of the selected actor.
    std::optional<ActorReport> report; ///< On the selected actor, or else the watched one.

    std::optional<ActorIndex> watched;
    Id graph;
    /// The watched actor's latest of each of that graph's queries.
    std::map<Id, std::shared_ptr<const Survey>> surveys;
    /// Of that graph's nodes in the watched actor. Where it runs the graph twice, running wins.
    std::map<Id, NodeActivity> activity;
    /// The watched actor's keys, by name, with actors as their names. Local ones only of its
    /// brain's top graph.
    std::map<std::string, Value> keys;

    /// Null if it is not alive.
    const ActorFrame* find(ActorIndex actor) const;
    /// The same for a placed actor.
    const ActorFrame* find(const Id& actor) const;
};

/// `watched` must be alive.
Frame captureFrame(const World& world, std::optional<ActorIndex> watched, const Id& graph,
                   std::optional<ActorIndex> selected = {});

} // namespace sandtable
