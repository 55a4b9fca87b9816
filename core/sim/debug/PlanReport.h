#pragma once

#include "brain/Brains.h"

namespace sandtable {

/// The latest search of one Plan node of one actor. It is sent with every frame, so the tree is a
/// plain copy, whose branches are named and sorted only when they are asked for.
struct PlanReport {
    /// The number of the first branch after a failure, and of the first after a success. 0 is none.
    using Lists = std::array<std::uint16_t, 2>;

    struct Branch {
        /// How the action before it turned out, if that can go either way.
        enum class After : std::uint8_t { Certain, Success, Failure };

        std::string name;
        Id node; ///< Its Plan Action, in `planner`.
        std::uint64_t visits = 0;
        double value = 0.0; ///< The mean reward.
        After after = After::Certain;
        bool isChosen = false;
        Lists next{};

        bool hasBelow() const { return next != Lists{}; }
        bool operator==(const Branch&) const = default;
    };

    struct Action {
        std::string name;
        Id node;

        bool operator==(const Action&) const = default;
    };

    /// A branch as the search keeps it.
    struct Stored {
        double total = 0.0; ///< Of the rewards.
        std::uint64_t visits = 0;
        std::uint16_t action = 0;
        std::uint16_t sibling = 0;
        Lists next{};

        bool operator==(const Stored&) const = default;
    };

    std::uint32_t index = 0; ///< Of the Plan, in the actor's graph.
    std::string name;
    Id planner;
    bool isRunning = false;
    std::uint32_t iterations = 0;
    std::size_t branches = 0;
    std::size_t room = 0;
    std::vector<Branch> first; ///< The most visited first.
    std::vector<Action> actions;
    std::vector<Stored> tree; ///< From number 1 on.

    /// The most visited first.
    std::vector<Branch> below(const Branch& branch) const;
    /// Null while it searches, and if it found nothing.
    const Branch* choice() const;
    bool operator==(const PlanReport&) const = default;
};

/// Of each Plan in the actor's graph that has searched.
std::vector<PlanReport> reportPlans(const Brains& brains, ActorIndex actor);

} // namespace sandtable
