#pragma once

#include "app/cli/Commands.h"
#include "project/files/ProjectFolder.h"

namespace sandtable {

/// The project that `--into` names, or an empty one if there is none yet.
class Destination {
public:
    /// Nothing, after putting the reason in the report.
    static std::optional<Destination> open(const Arguments& arguments, Report& report);

    const Project& project() const { return m_stored.project; }
    const FilePath& folder() const { return m_stored.folder; }
    bool save(const Project& changed, Report& report);

private:
    StoredProject m_stored;
    bool m_exists = false;
};

} // namespace sandtable
