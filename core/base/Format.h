#pragma once

#include "base/Json.h"

#include <span>

namespace sandtable {

/// Rewrites a file of one format as the next. `kind` says what the file is: "level", "bundle".
using Migration = void (*)(Json& file, std::string_view kind);

/// The one chain for all files: entry i upgrades format i + 1. Changing a default needs an entry,
/// because files leave defaults out.
std::span<const Migration> migrations();

/// The format that this build writes.
int currentFormat();

/// Brings `file` to the end of `chain`, and refuses one that is newer.
void migrate(Json& file, std::string_view kind, std::span<const Migration> chain = migrations());

} // namespace sandtable
