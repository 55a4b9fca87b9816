#pragma once

#include "base/ActorStore.h"
#include "base/Id.h"
#include "base/Math.h"

#include <optional>

namespace sandtable {

/// Words, and what they lead to if anything.
struct Phrase {
    std::string text;
    Id graph;
    Id node;
    std::optional<ActorIndex> actor;
    std::optional<std::int64_t> tick;

    bool isLink() const { return !node.empty() || actor || tick; }
};

/// A look that failed, to draw on the level.
struct SightMark {
    Vec3 eye{};
    Vec3 target{};
    Vec3 endsAt{}; ///< At what is in the way, at the end of its range, or at the target.
    bool isBlocked = false;
};

/// What the debugger has to say.
struct Answer {
    std::vector<Phrase> phrases;
    std::optional<SightMark> sight;

    Answer& operator<<(std::string text) { return *this << Phrase{std::move(text)}; }
    Answer& operator<<(Phrase phrase) {
        phrases.push_back(std::move(phrase));
        return *this;
    }
    Answer& operator<<(const Answer& more) {
        phrases.insert(phrases.end(), more.phrases.begin(), more.phrases.end());
        sight = sight ? sight : more.sight;
        return *this;
    }

    std::string text() const {
        std::string all;
        for (const Phrase& phrase : phrases) {
            all += phrase.text;
        }
        return all;
    }
};

inline Phrase tickPhrase(std::int64_t tick) {
    return {.text = "tick " + std::to_string(tick), .tick = tick};
}

} // namespace sandtable
