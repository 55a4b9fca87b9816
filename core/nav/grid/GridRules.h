#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// When a diagonal step may pass the corners of the two cells beside it.
enum class CornerRule : std::uint8_t {
    Never,   ///< Both must be open.
    PastOne, ///< One must be.
    Always
};

inline constexpr std::array<std::string_view, 3> cornerRuleNames{"never", "past_one", "always"};

struct GridRules {
    bool hasDiagonals = true;
    CornerRule corners = CornerRule::Never;

    /// They are among a level's settings.
    static std::vector<FieldDescriptor> fields();
    static GridRules from(const Fields& level);
    bool operator==(const GridRules&) const = default;
};

} // namespace sandtable
