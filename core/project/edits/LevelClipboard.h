#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Some of what is placed in one level, with the actors' children, as a level of its own. A point
/// stands for its route or graph.
Level clipObjects(const Project& project, const std::vector<ObjectRef>& objects);

/// The copies get new ids and names. Where the originals refer to one another, the copies do. Their
/// other references stay, unless the level has no such object.
std::vector<ObjectRef> pasteObjects(Project& project, const Id& level, const Level& clipping);

// As text for the clipboard, in the files' own form.
std::string writeLevelClipping(const Level& clipping);
Result<Level> readLevelClipping(std::string_view text);
std::string writeStampClipping(const Stamp& stamp);
Result<Stamp> readStampClipping(std::string_view text);

} // namespace sandtable
