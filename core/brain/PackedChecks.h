#pragma once

#include "brain/Tick.h"

namespace sandtable {

/// Range checks, laid out to be tested quickly. Most of a steady tick is spent here.
class PackedChecks {
public:
    PackedChecks() = default;
    explicit PackedChecks(const std::vector<RangeCheck>& checks);

    bool pass(const Tick& tick) const {
        // With no early exit, the processor has one outcome to predict rather than one for each.
        const std::byte* block = tick.block(m_scope);
        unsigned failures = 0;
        for (const Whole& check : m_wholes) {
            failures +=
                loadBytes<std::uint32_t>(block + check.offset) - check.lowest > check.span ? 1 : 0;
        }
        return failures == 0 && (m_others.empty() || othersPass(tick));
    }

private:
    /// Unsigned, so that a number below the range wraps round to above it.
    struct Whole {
        std::uint32_t offset;
        std::uint32_t lowest;
        std::uint32_t span;
    };

    bool othersPass(const Tick& tick) const;

    Scope m_scope = Scope::Actor; ///< Of all of `m_wholes`.
    std::vector<Whole> m_wholes;
    std::vector<RangeCheck> m_others;
};

} // namespace sandtable
