#pragma once

#include "brain/Brains.h"

namespace sandtable {

/// The latest search of one Plan node of one actor.
struct PlanReport {
    struct Branch {
        /// How the action before it turned out, if that can go either way.
        enum class After : std::uint8_t { Certain, Success, Failure };

        std::string name;
        Id node; ///< Its Plan Action, in `planner`.
        std::uint64_t visits = 0;
        double value = 0.0; ///< The mean reward.
        After after = After::Certain;
        bool isChosen = false;
        std::vector<Branch> below; ///< The most visited first.

        bool operator==(const Branch&) const = default;
    };

    /// Deeper down, a large tree is cut short: it is sent with every frame.
    static constexpr std::size_t mostBranches = 2000;

    std::uint32_t index = 0; ///< Of the Plan, in the actor's graph.
    std::string name;
    Id planner;
    bool isRunning = false;
    std::uint32_t iterations = 0;
    std::size_t branches = 0;
    std::size_t room = 0;
    std::vector<Branch> first; ///< The most visited first.

    /// Null while it searches, and if it found nothing.
    const Branch* choice() const;
    bool operator==(const PlanReport&) const = default;
};

/// Of each Plan in the actor's graph that has searched.
std::vector<PlanReport> reportPlans(const Brains& brains, ActorIndex actor);

} // namespace sandtable
