#include "widgets/level/Selecting.h"

#include "project/edits/PointEdits.h"

namespace sandtable {

bool isAmongSeveral(const Session& session, const ObjectRef& object) {
    return session.selectedObjects().size() > 1 && session.isSelected(object);
}

ObjectRef objectMeantBy(const CanvasHit& hit, const LevelScene& scene, const Session& session) {
    const bool isPoint = hit.part == CanvasHit::Part::Point && hit.object.kind != ObjectKind::Link;
    return isPoint && scene.selection().contains(hit.object) && !isAmongSeveral(session, hit.object)
               ? PointRef{hit.object, hit.index}.object()
               : hit.object;
}

std::vector<ObjectRef> selectedInLevel(const Session& session) {
    std::vector<ObjectRef> objects = session.selectedObjects();
    std::erase_if(objects, [](const ObjectRef& object) { return !isPlaced(object.kind); });
    return objects;
}

void selectByClick(Session& session, const std::optional<ObjectRef>& clicked, bool adds) {
    if (!adds) {
        session.select(clicked);
    } else if (clicked) {
        std::vector<ObjectRef> objects = selectedInLevel(session);
        if (std::erase(objects, *clicked) == 0) {
            objects.push_back(*clicked);
        }
        session.selectObjects(std::move(objects));
    }
}

} // namespace sandtable
