#include "project/edits/CoverEdits.h"

#include "bundle/Placeables.h"
#include "project/EntryNamed.h"
#include "project/compile/Resolve.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {
namespace {

Id coverTypeIn(Project& project) {
    const std::string name = "Cover";
    const std::optional<Id> found = entryNamed(project.settings->markerTypes, name);
    return found ? *found : addObject(project, ObjectKind::MarkerType, name).id;
}

} // namespace

std::vector<ObjectRef> addCoverMarkers(Project& project, const Id& level,
                                       std::span<const CoverPoint> points, double spacing) {
    const Id type = coverTypeIn(project);
    const std::vector<Record> earlier = resolveTable(project, ObjectKind::Marker, level);
    std::vector<ObjectRef> added;
    for (const CoverPoint& point : points) {
        const auto standsNear = [&](const Record& marker) {
            return marker.fields.get<Id>("type") == type &&
                   glm::distance(marker.fields.get<Vec3>("position"), point.position) < spacing;
        };
        if (std::ranges::none_of(earlier, standsNear)) {
            const Vec3 position = glm::round(point.position * 100.0) / 100.0;
            added.push_back(placeObject(project, ObjectKind::Marker, level, position, type));
            setField(project, added.back(), markerDescriptor(), "facing", point.facing);
        }
    }
    return added;
}

} // namespace sandtable
