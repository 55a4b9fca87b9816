#pragma once

#include "brain/GameNode.h"
#include "brain/Library.h"
#include "sim/plugins/Plugin.h"

namespace sandtable {

/// Errors where the library declares a script or a node otherwise than its plugin does, or where
/// two plugins have one of the same name.
Problems checkPlugins(const BrainLibrary& library, const Plugins& plugins);

/// The code for each of the library's custom nodes that a plugin has as it is declared. `plugins`
/// must outlive it.
GameNodes nativeNodesFor(const BrainLibrary& library, const Plugins& plugins);

/// The same for any library. It keeps the plugins loaded.
inline auto binderFor(const Plugins& plugins) {
    return [plugins](const BrainLibrary& library) { return nativeNodesFor(library, plugins); };
}

} // namespace sandtable
