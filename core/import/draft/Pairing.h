#pragma once

#include "project/Project.h"

namespace sandtable {

/// What something without an id is known by, from the most telling mark to the least.
using Likeness = std::vector<std::string>;

/// For each of `now`, its place among `before`. Those that share a first mark are paired in order,
/// then those of the rest that share a second, and so on. All have the same number of marks.
std::vector<std::optional<std::size_t>> pairUp(const std::vector<Likeness>& before,
                                               const std::vector<Likeness>& now);

/// Its values, as text.
std::string markOf(const Properties& properties);

} // namespace sandtable
