#pragma once

#include "agents/Definitions.h"
#include "agents/Orders.h"
#include "bundle/GameplayDescriptors.h"
#include "sim/PlayerInput.h"

namespace sandtable {

class World;

/// Turns inputs into what the project's controls say: it works the players, and orders units.
class Controls {
public:
    /// `world` must outlive this.
    Controls(World& world, const std::vector<Record>& declared)
        : m_world(world), m_controls(controlsInPlay(declared)), m_held(m_controls.size()) {}

    void fit(ActorIndex actor, const ActorDefinition& makeUp);
    void clear() { m_players.clear(); }

    void queue(PlayerInput input) { m_queue.push_back(std::move(input)); }
    /// At the start of a tick.
    void takeInputs();
    /// After thinking: what is held moves the players, and fires.
    void drive();

    /// From the next tick on, the players' brains give way as if a control had been pressed.
    void seize() { m_hasTakenOver = true; }

    void archive(StateArchive& archive);

private:
    struct Player {
        Fields fields;
        bool isTakenOver = false;
        std::int64_t throwsOn = 0;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, isTakenOver, throwsOn); }
    };

    bool isHeld(ControlAction action) const;
    double speedOf(const Player& player) const;
    void takeOver(ActorIndex actor, Player& player);
    void press(ActorIndex actor, Player& player, ControlAction action);
    void order(const PlayerInput& input);
    void use(ActorIndex actor, double reach);
    void throwAtPointer(ActorIndex actor, Player& player);
    void leanOnObstacle(ActorIndex actor, const Vec3& way);
    void attack(ActorIndex actor);

    World& m_world;
    std::vector<Record> m_controls;
    ActorStore<Player> m_players;
    std::vector<PlayerInput> m_queue;
    /// By control: 1 while it is held, and 2 for a tap within one tick.
    std::vector<std::uint8_t> m_held;
    /// Until the inputs have been gone through.
    std::vector<std::pair<ActorIndex, SpawnOrder>> m_throws;
    Vec3 m_pointer{};
    std::optional<ActorIndex> m_target;
    bool m_hasTakenOver = false;
};

} // namespace sandtable
