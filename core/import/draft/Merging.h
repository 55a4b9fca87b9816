#pragma once

#include "import/draft/ImportHistory.h"
#include "import/draft/ImportReport.h"
#include "import/sources/ImportError.h"

namespace sandtable {

/// `made` after a save and a load. Refuses what a load would, such as a level past a limit.
Project asIfSaved(const Project& made, const SourcePlace& source);

/// Brings into `imported.project` what the source has changed since the last time, and sums that
/// up. Where the same thing was also changed here, the source wins and that is reported.
void mergeImport(const ImportHistory& history, const Project& made, ImportReport& report,
                 Imported& imported);

} // namespace sandtable
