#pragma once

#include "base/Random.h"

namespace sandtable {

/// Changes one number, word or line. Most changes of single bytes only break a file's syntax, and
/// so never get past its parser.
std::string mutateToken(std::string text, SplitMix64& random);

} // namespace sandtable
