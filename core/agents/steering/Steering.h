#pragma once

#include "agents/Agent.h"
#include "base/Jobs.h"
#include "sandtable/flocking.h"

namespace sandtable {

/// Turns each actor's running behaviours into a velocity for the host, on every tick.
class Steering {
public:
    /// `senses` and the routes must outlive this.
    Steering(const std::vector<Record>& flocks, const Senses& senses, int tickRate);
    void addRoute(const Route& route);

    void run(Host& host, ActorStore<Agent>& agents, const Jobs& jobs);

    // Of the latest run, to draw.
    std::optional<Vec3> forceOn(ActorIndex actor) const;
    std::vector<ActorIndex> flockmatesOf(ActorIndex actor) const;

private:
    struct Steerer {
        ActorIndex actor = 0;
        Agent* agent = nullptr;
        steering::Mover mover;
        steering::Limits limits;
        steering::Vector force;
        bool hasLegs = false;
    };

    struct LiveFlock {
        steering::FlockRules rules;
        std::vector<ActorIndex> members; ///< In actor order.
        std::vector<steering::Mover> boids;
        steering::Flock arranged;
    };

    struct Scratch {
        std::vector<steering::Urge> urges;
        std::vector<ActorIndex> nearby;
        std::vector<steering::Mover> obstacles;
    };

    void formGroups();
    void steer(const Host& host, const ActorStore<Agent>& agents, Steerer& steerer,
               Scratch& scratch) const;
    /// Nothing if the behaviour has nothing to say just now.
    std::optional<steering::Vector> forceOf(const Host& host, const Steerer& steerer,
                                            Behaviour& behaviour, Scratch& scratch) const;
    std::optional<steering::Vector> forceTowardsActor(const Host& host, const Steerer& steerer,
                                                      const Behaviour& behaviour) const;

    const Senses& m_senses;
    double m_stepSeconds;
    std::map<const Route*, std::vector<steering::Vector>> m_routePoints;
    std::vector<LiveFlock> m_flocks;

    // These last for a tick.
    std::vector<Steerer> m_steerers;
    std::vector<std::pair<ActorIndex, ActorIndex>> m_followers; ///< In formation; leader first.
    std::vector<Scratch> m_scratch;                             ///< By batch.
};

} // namespace sandtable
