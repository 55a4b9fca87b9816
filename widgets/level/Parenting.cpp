#include "widgets/level/Parenting.h"

#include "project/Sections.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/QtText.h"

namespace sandtable {

void setParents(Session& session, const std::vector<ObjectRef>& objects, const Id& parent) {
    session.apply(Session::tr("Change Parent"), [&](Project& project) {
        for (const ObjectRef& object : objects) {
            if (const auto cause =
                    whyNotSet(project, object, placementDescriptor(), "parent", parent)) {
                Q_EMIT session.reported(toQt(*cause));
            }
            setField(project, object, placementDescriptor(), "parent", parent);
        }
    });
}

} // namespace sandtable
