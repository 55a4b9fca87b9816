#pragma once

#include "import/Import.h"

namespace sandtable {

/// How a source knows something: by the file that defines it, and its name or number there.
struct SourceKey {
    FilePath file; ///< Plain. Empty for a declaration, which goes by its name alone.
    std::string name;
    auto operator<=>(const SourceKey&) const = default;
};

using SourceIds = std::map<std::pair<ObjectKind, SourceKey>, Id>;

/// What earlier imports have left in a project, as one more import sees it.
struct ImportHistory {
    Id record; ///< This import's. The project has it only if this one updates an earlier one.
    ImportOptions options;
    /// Of documents and pictures from any import, since two may share a file; and of this one's
    /// declarations.
    SourceIds ids;
    Project previous; ///< What this import last gave, without meshes and pictures.
    std::vector<std::string> previousFiles;

    static ImportHistory of(const Project& project, const ImportRequest& request);
};

/// Reads into `snapshot` the file as any import last gave it. False if none holds it.
bool recallFile(const Project& project, const std::string& path, Project& snapshot);

/// Stores what an import has made, and takes those files from any other import that held them.
void recordImport(Project& project, const ImportRequest& request, const Id& record,
                  const ImportOptions& options, const SourceIds& ids, const Project& made);

/// The paths of its documents and pictures.
std::vector<std::string> documentFiles(const Project& project);

} // namespace sandtable
