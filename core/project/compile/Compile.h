#pragma once

#include "base/Jobs.h"
#include "project/Project.h"
#include "sim/Bundle.h"

namespace sandtable {

struct CompileOptions {
    /// If set, the bundle has this level alone.
    Id onlyLevel;
    /// An earlier draft, whose navmesh tiles are kept where the cells have not changed.
    std::shared_ptr<const Bundle> previous;
};

struct Compilation {
    Problems problems; ///< Errors first.
    /// As much as could be resolved and baked: fit to draw and to query, but perhaps not to run.
    std::shared_ptr<const Bundle> draft;

    /// The bundle to run or export; null if there are errors.
    std::shared_ptr<const Bundle> bundle() const { return hasErrors(problems) ? nullptr : draft; }
};

/// Validates, resolves and bakes.
Compilation compile(const Project& project, const WorkContext& work,
                    const CompileOptions& options = {});

} // namespace sandtable
