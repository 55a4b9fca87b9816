#pragma once

#include "base/Descriptor.h"

#include <array>

namespace sandtable {

inline constexpr std::int32_t usualPathBudget = 40'000;
/// In the order of `Gait::Manner`.
inline constexpr std::array<std::string_view, 3> mannerNames{"gives_way", "stands_firm",
                                                             "passes_through"};

const TypeDescriptor& navigationComponent();
const TypeDescriptor& obstacleComponent();

} // namespace sandtable
