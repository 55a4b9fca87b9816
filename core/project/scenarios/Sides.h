#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Whether a scenario with these settings makes each run twice, the second time with sides swapped.
bool swapsSides(const Fields& scenario);
/// The two teams' placed actors change places and facings in pairs, by their names, and so do their
/// spawners. One that has no opposite number stays.
void swapSides(Project& project, const Fields& scenario);

} // namespace sandtable
