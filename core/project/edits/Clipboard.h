#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Some branches of a graph, with all that they use, as a project of their own.
struct Clipping {
    Project project;

    /// The graph that holds the branches.
    const Graph& nodes() const;
};

/// Takes all that is below `nodes` too.
Clipping clipBranches(const Project& project, const Id& graph, const std::vector<Id>& nodes);
std::string writeClipping(const Clipping& clipping);
Result<Clipping> readClipping(std::string_view text);

/// The copies get new ids, and those at the top are returned. They go under `parent` where it takes
/// them, and otherwise loose at `position`. A declaration or a graph that they use is added to the
/// project, unless it has one of that name.
std::vector<Id> pasteBranches(Project& project, const Id& graph, Clipping clipping,
                              const Id& parent, const Vec2& position);
/// Each copy comes right after its original, if their parent takes another child.
std::vector<Id> duplicateBranches(Project& project, const Id& graph, const std::vector<Id>& nodes);

} // namespace sandtable
