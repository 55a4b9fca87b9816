#pragma once

#include "widgets/common/Session.h"

namespace sandtable {

/// Gives the actors among `objects` that parent, or none, and says why if one cannot have it.
void setParents(Session& session, const std::vector<ObjectRef>& objects, const Id& parent);

} // namespace sandtable
