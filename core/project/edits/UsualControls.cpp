#include "project/edits/UsualControls.h"

#include "project/compile/Resolve.h"
#include "project/edits/ObjectEdits.h"
#include "sim/GameplayDescriptors.h"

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
