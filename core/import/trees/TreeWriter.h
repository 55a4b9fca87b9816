#pragma once

#include "project/Project.h"

namespace sandtable {

struct TreeXml {
    std::string text;
    Problems warnings; ///< Of what BehaviorTree.CPP will not run as the preview does.
};

/// Version 4 XML, with a model for each node that the game has to supply. It holds `main` and the
/// graphs that it runs; or with an empty id, all.
TreeXml writeTreeXml(const Project& project, const Id& main);

} // namespace sandtable
