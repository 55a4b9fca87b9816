#pragma once

#include "base/Hash.h"
#include "base/Id.h"

#include <array>
#include <bit>
#include <cstdint>

namespace sandtable {

class SplitMix64 {
public:
    explicit SplitMix64(std::uint64_t seed) : m_state(seed) {}

    std::uint64_t next() {
        m_state += 0x9e3779b97f4a7c15U;
        std::uint64_t mixed = m_state;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
        return mixed ^ (mixed >> 31U);
    }

private:
    std::uint64_t m_state;
};

/// xoshiro128**. Every draw is part of the export's contract: see docs/simulation.md.
struct RandomStream {
    std::array<std::uint32_t, 4> state{};

    /// Depends on no other actor, so adding one leaves the others' draws alone.
    static RandomStream forActor(std::uint64_t worldSeed, const Id& actor) {
        SplitMix64 seeder(worldSeed ^ hashOf(actor.text()));
        const std::uint64_t first = seeder.next();
        const std::uint64_t second = seeder.next();
        return {{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first >> 32U),
                 static_cast<std::uint32_t>(second), static_cast<std::uint32_t>(second >> 32U)}};
    }

    std::uint32_t next() {
        auto& [a, b, c, d] = state;
        const std::uint32_t drawn = std::rotl(b * 5U, 7) * 9U;
        const std::uint32_t shifted = b << 9U;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = std::rotl(d, 11);
        return drawn;
    }

    /// In [0, 1), from one draw.
    double nextFraction() { return next() / 4294967296.0; }
};

} // namespace sandtable
