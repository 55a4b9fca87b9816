#pragma once

#include "base/Files.h"
#include "project/Objects.h"

#include <atomic>

namespace sandtable {

/// As text, by the ids of the options that a file turns out to have.
using ImportOptions = std::map<std::string, std::string>;

struct ImportRequest {
    FilePath file;
    FilePath projectFolder; ///< Empty if it has none yet.
    ImportOptions options;  ///< Over those of the last time.
    /// The earlier import that this one updates. With none, that of the same file, or else of one
    /// with the same name that is no longer there.
    Id updates;
    const std::atomic<bool>* cancelled = nullptr;
};

struct ImportOption {
    FieldDescriptor field; ///< Its default is the importer's guess.
    Value value;
};

struct Imported {
    Project project;
    std::string format; ///< "Tiled map"
    std::vector<ImportOption> options;
    /// What the file gave: levels, then graphs, clips, archetypes and the rest. The first is the
    /// one to show.
    std::vector<ObjectRef> documents;
    std::vector<std::string> summary; ///< A sentence for each thing added, updated or removed.
    Problems warnings;                ///< Of all that was not carried over as it was.
};

/// `project` with the file brought in. Its format is told by its content and its extension.
/// If it is refused, `asked` is given the options that had come up by then.
Result<Imported> importFile(const Project& project, const ImportRequest& request,
                            std::vector<ImportOption>* asked = nullptr);

/// In lower case, without the dot.
std::vector<std::string> importExtensions();
/// As `ImportOptions` holds it.
std::string optionText(const Value& value);
/// Where the file of an earlier import was.
FilePath sourceOf(const ImportRecord& record, const FilePath& projectFolder);

} // namespace sandtable
