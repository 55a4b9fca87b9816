#pragma once

#include "brain/Library.h"

namespace sandtable {

struct StubFile {
    std::string ending;
    std::string text;
};

/// Typed code for a library's custom nodes, which a game implements elsewhere, so that it can be
/// written again at any time. `language` is "c", "cpp", "csharp" or "typescript".
StubFile writeStubs(const BrainLibrary& library, std::string_view language);

} // namespace sandtable
