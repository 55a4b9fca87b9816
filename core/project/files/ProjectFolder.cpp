#include "project/files/ProjectFolder.h"

#include "base/Hash.h"
#include "base/Text.h"
#include "project/Objects.h"
#include "project/files/ProjectText.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

/// Hidden files are passed over: they are editors' swap files and macOS's "._" twins.
template <class Iterator>
Result<std::set<FilePath>> listFiles(const FilePath& folder, std::string_view extension) {
    std::set<FilePath> files;
    std::error_code error;
    for (Iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string relative = "/" + toUtf8(entry->path().lexically_relative(folder));
        if (relative.ends_with(extension) && relative.find("/.") == std::string::npos) {
            files.insert(entry->path());
        }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        return failure({.code = "file.unreadable",
                        .message = fmt::format("Cannot list the folder: {}.", error.message()),
                        .file = toUtf8(folder)});
    }
    return files;
}

Result<FilePath> findSettingsFile(const FilePath& path) {
    const auto refuse = [&](std::string code, std::string message, std::string fix) {
        return failure({.code = std::move(code),
                        .message = std::move(message),
                        .fix = std::move(fix),
                        .file = toUtf8(path)});
    };
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        if (fs::exists(path, error) && path.extension() != projectExtension) {
            return refuse("project.not_a_project", "This is not a project.",
                          "Give a project's folder or its .sandtable file.");
        }
        return path;
    }
    const auto files = listFiles<fs::directory_iterator>(path, projectExtension);
    if (!files) {
        return failure(files.error());
    }
    if (files->empty()) {
        return refuse("file.missing", "The folder has no .sandtable file.", "");
    }
    if (files->size() > 1) {
        return refuse("project.ambiguous", "The folder has several .sandtable files.",
                      "Name the one to open.");
    }
    return *files->begin();
}

Result<void> loadFile(StoredProject& stored, const std::string& path) {
    return readFile(stored.folder / pathFromUtf8(path)).and_then([&](const std::string& bytes) {
        stored.hashes[path] = hashOf(bytes);
        return readProjectFile(stored.project, path, bytes);
    });
}

Result<void> writeInto(const FilePath& folder, const ProjectText& text) {
    std::map<FilePath, std::string> files;
    for (const auto& [path, bytes] : text) {
        files.emplace(folder / pathFromUtf8(path), bytes);
    }
    return writeFiles(files);
}

Result<void> store(StoredProject& stored, const ProjectText& text) {
    return writeInto(stored.folder, text).map([&] {
        for (const auto& [path, bytes] : text) {
            stored.hashes[path] = hashOf(bytes);
        }
    });
}

std::vector<std::string> removedFiles(const Project& project, const Project& before) {
    const std::vector<std::string> kept = differingFiles(Project(), project);
    std::vector<std::string> files = differingFiles(before, project);
    std::erase_if(files, [&](const std::string& path) {
        return path == project.fileName || std::ranges::binary_search(kept, path);
    });
    return files;
}

/// By their paths within `folder`.
Result<std::vector<std::string>> listFilesBelow(const FilePath& folder, std::string_view subfolder,
                                                std::string_view extension) {
    const FilePath top = folder / subfolder;
    return listFiles<fs::recursive_directory_iterator>(top, extension).map([&](const auto& files) {
        std::vector<std::string> paths;
        paths.reserve(files.size());
        for (const FilePath& file : files) {
            paths.push_back(toUtf8(subfolder / file.lexically_relative(top)));
        }
        return paths;
    });
}

Result<std::vector<std::string>> listAssets(const FilePath& folder) {
    std::error_code error;
    if (!fs::is_directory(folder / assetsFolder, error)) {
        return {};
    }
    return listFilesBelow(folder, assetsFolder, "").map([&](std::vector<std::string> paths) {
        std::erase_if(paths, [&](const std::string& path) {
            return fs::is_directory(folder / pathFromUtf8(path), error);
        });
        return paths;
    });
}

/// What belongs to the project in `folder`, but is not in memory.
Result<std::vector<std::string>> filesLeftOnDisk(const Project& project, const FilePath& folder,
                                                 const ProjectText& inMemory) {
    if (folder.empty()) {
        return {};
    }
    return listAssets(folder).map([&](std::vector<std::string> paths) {
        std::erase_if(paths, isImageFile);
        for (const Problem& problem : project.unreadable) {
            std::error_code error;
            if (!inMemory.contains(problem.file) && !problem.file.ends_with(projectExtension) &&
                fs::is_regular_file(folder / pathFromUtf8(problem.file), error)) {
                paths.push_back(problem.file);
            }
        }
        return paths;
    });
}

Result<void> copyFiles(const std::vector<std::string>& paths, const FilePath& from,
                       const FilePath& to) {
    for (const std::string& path : paths) {
        const FilePath target = to / pathFromUtf8(path);
        std::error_code error;
        fs::create_directories(target.parent_path(), error);
        if (!fs::copy_file(from / pathFromUtf8(path), target, error)) {
            return failure({.code = "file.unwritable",
                            .message = fmt::format("Cannot copy the file: {}.", error.message()),
                            .file = toUtf8(target)});
        }
    }
    return {};
}

Result<void> checkRoomFor(const std::vector<std::string>& paths, const FilePath& folder) {
    const auto inTheWay = [](const FilePath& file, std::string message) {
        return failure({.code = "project.exists",
                        .message = std::move(message),
                        .fix = "Choose another folder.",
                        .file = toUtf8(file)});
    };
    std::error_code error;
    if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
        return inTheWay(folder, "A project is a folder, and this is a file.");
    }
    if (const auto projects = listFiles<fs::directory_iterator>(folder, projectExtension);
        projects && !projects->empty()) {
        return inTheWay(*projects->begin(), "There is a project here already.");
    }
    for (const std::string& path : paths) {
        if (fs::exists(folder / pathFromUtf8(path), error)) {
            return inTheWay(folder / pathFromUtf8(path),
                            "This file is in the way of a new project.");
        }
    }
    return {};
}

} // namespace

Result<StoredProject> loadProject(const FilePath& path) {
    const Result<FilePath> settings = findSettingsFile(path);
    if (!settings) {
        return failure(settings.error());
    }
    StoredProject stored{.folder = settings->parent_path()};
    if (Result<void> loaded = loadFile(stored, toUtf8(settings->filename())); !loaded) {
        loaded.error().file = toUtf8(*settings);
        return failure(loaded.error());
    }
    const auto files = listProjectFiles(stored.folder);
    if (!files) {
        return failure(files.error());
    }
    for (const std::string& file : *files) {
        if (Result<void> loaded = loadFile(stored, file); !loaded) {
            loaded.error().file = file;
            stored.project.unreadable.push_back(loaded.error());
        }
    }
    return stored;
}

Result<std::vector<std::string>> listProjectFiles(const FilePath& folder) {
    std::vector<std::string> paths;
    for (const ObjectKind kind : documentKinds) {
        const auto documents = listFilesBelow(folder, folderOf(kind), ".json");
        if (!documents) {
            return failure(documents.error());
        }
        paths.insert(paths.end(), documents->begin(), documents->end());
    }
    return listAssets(folder).map([&](const std::vector<std::string>& assets) {
        std::ranges::copy_if(assets, std::back_inserter(paths), isImageFile);
        return paths;
    });
}

bool holdsProject(const FilePath& path) {
    const auto files = listFiles<fs::directory_iterator>(path, projectExtension);
    return path.extension() == projectExtension || (files && !files->empty());
}

std::vector<std::string> changedOutside(const Project& project, const StoredProject& stored) {
    std::vector<std::string> files = removedFiles(project, stored.project);
    for (const auto& [path, bytes] : writeProject(project, &stored.project)) {
        files.push_back(path);
    }
    std::erase_if(files, [&](const std::string& path) {
        const Result<std::string> bytes = readFile(stored.folder / pathFromUtf8(path));
        const std::uint64_t* known = findIn(stored.hashes, path);
        return !bytes || (known != nullptr && *known == hashOf(*bytes));
    });
    return files;
}

Result<void> saveProject(const Project& project, StoredProject& stored) {
    if (auto written = store(stored, writeProject(project, &stored.project)); !written) {
        return written;
    }
    for (const std::string& path : removedFiles(project, stored.project)) {
        const FilePath file = stored.folder / pathFromUtf8(path);
        if (std::error_code error; !fs::remove(file, error) && error) {
            return failure({.code = "file.unwritable",
                            .message = fmt::format("Cannot delete the file: {}.", error.message()),
                            .file = toUtf8(file)});
        }
    }
    stored.project = project;
    return {};
}

Result<std::vector<std::string>> formatProject(const StoredProject& stored) {
    ProjectText text = writeProject(stored.project);
    std::erase_if(text, [&](const auto& file) {
        return readFile(stored.folder / pathFromUtf8(file.first)) == file.second;
    });
    std::vector<std::string> changed;
    for (const auto& [path, bytes] : text) {
        changed.push_back(path);
    }
    return writeInto(stored.folder, text).map([&] { return changed; });
}

Result<void> writeExport(const FilePath& file, std::string bytes, const FilePath& projectFolder) {
    std::error_code error;
    const auto resolved = [&](const FilePath& path) {
        return toUtf8(fs::weakly_canonical(fs::absolute(path, error), error));
    };
    const bool amongDocuments = std::ranges::any_of(documentKinds, [&](ObjectKind kind) {
        return resolved(file).starts_with(resolved(projectFolder / folderOf(kind)) + '/');
    });
    if (amongDocuments || file.extension() == projectExtension) {
        return failure({.code = "export.among_sources",
                        .message = "An export cannot go among the project's own files.",
                        .fix = "Choose another folder or name.",
                        .file = toUtf8(file)});
    }
    return writeFile(file, std::move(bytes));
}

Result<StoredProject> createProject(Project project, const FilePath& folder,
                                    const FilePath& original) {
    std::error_code error;
    // The extra part makes "game", "game/" and "." all end in a separator.
    const FilePath name =
        (fs::absolute(folder, error) / ".").lexically_normal().parent_path().filename();
    project.settings.edit().name = toValidUtf8(toUtf8(name));
    project.fileName = Id::fromName(project.settings->name).text() + std::string(projectExtension);
    const ProjectText text = writeProject(project);
    const auto copies = filesLeftOnDisk(project, original, text);
    if (!copies) {
        return failure(copies.error());
    }
    std::erase_if(project.unreadable, [&](const Problem& problem) {
        return std::ranges::count(*copies, problem.file) == 0;
    });
    std::vector<std::string> paths = *copies;
    for (const auto& [path, bytes] : text) {
        paths.push_back(path);
    }
    if (const Result<void> room = checkRoomFor(paths, folder); !room) {
        return failure(room.error());
    }
    StoredProject stored{folder, std::move(project), {}};
    const Result<void> written =
        copyFiles(*copies, original, folder).and_then([&] { return store(stored, text); });
    if (!written) {
        // Otherwise they would be in the way of the next try.
        for (const std::string& path : *copies) {
            fs::remove(folder / pathFromUtf8(path), error);
        }
        return failure(written.error());
    }
    return stored;
}

} // namespace sandtable
