#pragma once

#include "widgets/common/Session.h"
#include "widgets/level/Picking.h"

namespace sandtable {

// What a click means, in either view of a level.

bool isAmongSeveral(const Session& session, const ObjectRef& object);
/// A route or a graph is selected whole at first, and then point by point.
ObjectRef objectMeantBy(const CanvasHit& hit, const LevelScene& scene, const Session& session);
/// Those of the selected that Shift adds to.
std::vector<ObjectRef> selectedInLevel(const Session& session);
/// With `adds`, it joins the selection, or leaves it.
void selectByClick(Session& session, const std::optional<ObjectRef>& clicked, bool adds);

} // namespace sandtable
