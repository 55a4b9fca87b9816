#pragma once

#include "project/Project.h"

namespace sandtable {

inline constexpr std::string_view conflictCode = "merge.conflict";

struct MergeOptions {
    /// Whose value stays where both have changed the same one.
    bool preferTheirs = false;
    // For messages.
    std::string ourName = "ours";
    std::string theirName = "theirs";
};

/// Brings into `ours` what `theirs` has changed in one file since `base`, by id and by cell, and
/// gives the conflicts. Whatever they are, the file stays one that opens, and what one side has
/// deleted stays if the other has changed it or begun to use it. The projects' other files only
/// lend names to the messages.
Problems mergeFile(const Project& base, Project& ours, const Project& theirs,
                   const std::string& file, const MergeOptions& options = {});

} // namespace sandtable
