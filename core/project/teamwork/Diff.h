#pragma once

#include "project/Project.h"

namespace sandtable {

/// One difference between two versions of a project.
struct Change {
    enum class Kind : std::uint8_t { Added, Removed, Changed };

    Kind kind = Kind::Changed;
    std::string file;
    Id object;           ///< Empty if it is about the file as a whole.
    std::string message; ///< A sentence in a designer's words.
};

std::string_view nameOf(Change::Kind kind);

/// In order of file. How the text is laid out makes no difference.
std::vector<Change> diffProjects(const Project& before, const Project& after);
std::vector<Change> diffFile(const Project& before, const Project& after, const std::string& file);

} // namespace sandtable
