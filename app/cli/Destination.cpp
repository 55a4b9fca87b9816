#include "app/cli/Destination.h"

#include "app/cli/Inputs.h"
#include "import/grids/GridLevels.h"

namespace sandtable {

std::optional<Destination> Destination::open(const Arguments& arguments, Report& report) {
    Destination destination;
    const FilePath folder = pathFromUtf8(arguments.into);
    destination.m_exists = holdsProject(folder);
    std::optional<StoredProject> stored = destination.m_exists
                                              ? openProject({.input = arguments.into}, report)
                                              : StoredProject{folder, projectForImports()};
    if (!stored) {
        return std::nullopt;
    }
    destination.m_stored = std::move(*stored);
    return destination;
}

bool Destination::save(const Project& changed, Report& report) {
    return m_exists ? report.accept(saveProject(changed, m_stored))
                    : report.accept(createProject(changed, folder()));
}

} // namespace sandtable
