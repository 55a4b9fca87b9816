#pragma once

#include "base/Files.h"

namespace sandtable {

/// The file that `reference` names from `folder`, in its plain absolute form. Either slash will do,
/// and so will another case or another form of an accent. If it is not there, as with a path of
/// another machine, the end of the path is looked for in `folder`.
std::optional<FilePath> findSourceFile(std::string_view reference, const FilePath& folder);

/// Absolute, with no link and no "..", so that two names of one file are equal.
FilePath plainPath(const FilePath& path);
/// In lower case, without the dot.
std::string extensionOf(const FilePath& file);
/// With no folder or extension, as valid text.
std::string titleOf(const FilePath& file);

} // namespace sandtable
