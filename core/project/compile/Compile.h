#pragma once

#include "base/Jobs.h"
#include "bundle/Bundle.h"
#include "project/Project.h"
#include "project/compile/NavSurvey.h"

namespace sandtable {

struct Compilation {
    Problems problems; ///< Errors first.
    /// As much as could be resolved and baked: fit to draw and to query, but perhaps not to run.
    /// Where a bake failed, it has the navmesh of the compilation before, if there was one.
    std::shared_ptr<const Bundle> draft;
    std::shared_ptr<const NavSurveys> surveys;

    /// The bundle to run or export; null if there are errors.
    std::shared_ptr<const Bundle> bundle() const { return hasErrors(problems) ? nullptr : draft; }
};

struct CompileOptions {
    /// If set, the bundle has this level alone.
    Id onlyLevel;
    /// An earlier one, whose navmesh tiles are kept where nothing has changed.
    Compilation previous;
    /// If set, no other type is baked, and the bundle is not fit to run.
    Id onlyAgentType;
};

/// Validates, resolves and bakes.
Compilation compile(const Project& project, const WorkContext& work,
                    const CompileOptions& options = {});

} // namespace sandtable
