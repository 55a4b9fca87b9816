#include "project/edits/UsualControls.h"

#include "bundle/GameplayDescriptors.h"
#include "project/compile/Resolve.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {

void addUsualControls(Project& project) {
    for (const Record& usual : missingUsualControls(resolveTable(project, ObjectKind::Control))) {
        const ObjectRef control = addObject(project, ObjectKind::Control, usual.name);
        for (const char* field : {"key", "action"}) {
            setField(project, control, controlDescriptor(), field, usual.fields[field]);
        }
    }
}

} // namespace sandtable
