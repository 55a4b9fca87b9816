#pragma once

#include "project/Objects.h"

namespace sandtable {

/// A sentence for the designer, if the object cannot have this name.
std::optional<std::string> whyNotRename(const Project& project, const ObjectRef& object,
                                        const std::string& name);
/// Expressions, callers, nodes and scenarios that know it by name follow. It does nothing if there
/// is a reason not to.
void renameObject(Project& project, const ObjectRef& object, const std::string& name);

/// Moves what nodes pass to a port to another name, or drops it if that is empty.
void repointCallers(Project& project, const ObjectRef& port, const std::string& name);
/// If one of an enum's options has been renamed since `before`, renames its uses.
void followRenamedOption(Project& project, const Project& before, const Id& declaration);

} // namespace sandtable
