#include "project/files/ProjectFolder.h"

#include "base/Hash.h"
#include "base/Text.h"
#include "project/Objects.h"
#include "project/files/ProjectText.h"
#include "project/files/Spelling.h"
#include "project/teamwork/GitAttributes.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

FilePath placeOnDisk(const StoredProject& stored, const std::string& path) {
    return stored.folder / pathFromUtf8(spellingOnDisk(stored.folder, path));
}

Result<void> commitAsSpelled(const StoredProject& stored, const FileChanges& changes) {
    FileChanges spelled;
    for (const auto& [path, bytes] : changes) {
        spelled.emplace(spellingOnDisk(stored.folder, path), bytes);
    }
    return commitChanges(stored.folder, spelled);
}

/// Hidden files are passed over: they are editors' swap files and macOS's "._" twins.
template <class Iterator>
Result<std::set<FilePath>> listFiles(const FilePath& folder, std::string_view extension) {
    std::set<FilePath> files;
    std::error_code error;
    for (Iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string relative = "/" + toUtf8(entry->path().lexically_relative(folder));
        if (hasExtension(entry->path(), extension) && relative.find("/.") == std::string::npos) {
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
        if (fs::exists(path, error) && !hasExtension(path, projectExtension)) {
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

/// `stored` begins as a copy of `known`, but for its hashes and unreadable files.
Result<void> loadFile(StoredProject& stored, const StoredProject& known, const std::string& path) {
    return readFile(placeOnDisk(stored, path)).and_then([&](const std::string& bytes) {
        const std::uint64_t hash = stored.hashes[path] = hashOf(bytes);
        const std::uint64_t* old = findIn(known.hashes, path);
        const bool isKnown = old != nullptr && *old == hash && !known.project.isUnreadable(path);
        return isKnown ? Result<void>() : readProjectFile(stored.project, path, bytes);
    });
}

void loadOrList(StoredProject& stored, const StoredProject& known, const std::string& path) {
    if (Result<void> loaded = loadFile(stored, known, path); !loaded) {
        loaded.error().file = path;
        stored.project.unreadable.push_back(loaded.error());
    }
}

/// All but the settings.
std::vector<std::string> filesOf(const Project& project) {
    return differingFiles({.settings = project.settings}, project);
}

Result<StoredProject> loadDocuments(StoredProject stored, const StoredProject& known) {
    return listProjectFiles(stored.folder).map([&](const std::vector<std::string>& files) {
        const std::set<std::string> present(files.begin(), files.end());
        const Project nothing;
        for (const std::string& path : filesOf(known.project)) {
            if (!present.contains(path)) {
                takeProjectFile(stored.project, nothing, path);
            }
        }
        for (const std::string& path : files) {
            loadOrList(stored, known, path);
        }
        return std::move(stored);
    });
}

Result<void> store(StoredProject& stored, const FileChanges& changes) {
    return commitAsSpelled(stored, changes).map([&] {
        for (const auto& [path, bytes] : changes) {
            if (bytes) {
                stored.hashes[path] = hashOf(*bytes);
            } else {
                stored.hashes.erase(path);
            }
        }
    });
}

bool isOnDisk(const StoredProject& stored, const std::string& path) {
    std::error_code error;
    return fs::exists(placeOnDisk(stored, path), error);
}

/// By their paths within `folder`.
Result<std::vector<std::string>> listFilesBelow(const FilePath& folder, std::string_view subfolder,
                                                std::string_view extension) {
    const FilePath top = folder / pathFromUtf8(spellingOnDisk(folder, std::string(subfolder)));
    return listFiles<fs::recursive_directory_iterator>(top, extension).map([&](const auto& files) {
        std::vector<std::string> paths;
        paths.reserve(files.size());
        for (const FilePath& file : files) {
            std::string& path =
                paths.emplace_back(toUtf8(subfolder / file.lexically_relative(top)));
            path.replace(path.size() - extension.size(), extension.size(), extension);
        }
        return paths;
    });
}

Result<std::vector<std::string>> listAssets(const FilePath& folder) {
    std::error_code error;
    if (!fs::is_directory(folder / pathFromUtf8(spellingOnDisk(folder, std::string(assetsFolder))),
                          error)) {
        return {};
    }
    return listFilesBelow(folder, assetsFolder, "").map([&](std::vector<std::string> paths) {
        std::erase_if(paths, [&](const std::string& path) {
            return fs::is_directory(folder / pathFromUtf8(spellingOnDisk(folder, path)), error);
        });
        return paths;
    });
}

/// What belongs to the project in `folder`, but is not in memory.
Result<std::vector<std::string>> filesLeftOnDisk(const Project& project, const FilePath& folder,
                                                 const FileChanges& inMemory) {
    if (folder.empty()) {
        return {};
    }
    return listAssets(folder).map([&](std::vector<std::string> paths) {
        std::erase_if(paths, isAssetFile);
        for (const Problem& problem : project.unreadable) {
            std::error_code error;
            if (!inMemory.contains(problem.file) &&
                !hasExtension(pathFromUtf8(problem.file), projectExtension) &&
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
        if (!fs::copy_file(from / pathFromUtf8(spellingOnDisk(from, path)), target, error)) {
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
    std::error_code error;
    const FolderLock lock(hasExtension(path, projectExtension) && !fs::is_directory(path, error)
                              ? path.parent_path()
                              : path);
    const Result<Problems> warnings = settleInterruptedSave(lock);
    const Result<FilePath> settings =
        warnings.and_then([&](const Problems&) { return findSettingsFile(path); });
    if (!settings) {
        return failure(settings.error());
    }
    StoredProject stored{.folder = settings->parent_path(), .warnings = *warnings};
    if (Result<void> loaded = loadFile(stored, {}, toUtf8(settings->filename())); !loaded) {
        loaded.error().file = toUtf8(*settings);
        return failure(loaded.error());
    }
    return loadDocuments(std::move(stored), {});
}

Result<StoredProject> reloadProject(const StoredProject& known) {
    const FolderLock lock(known.folder);
    const Result<Problems> warnings = settleInterruptedSave(lock);
    if (!warnings) {
        return failure(warnings.error());
    }
    StoredProject stored{.folder = known.folder, .project = known.project, .warnings = *warnings};
    stored.project.unreadable.clear();
    if (!isOnDisk(known, known.project.fileName)) {
        const Result<FilePath> renamed = findSettingsFile(lock.folder());
        if (!renamed || !hasExtension(*renamed, projectExtension)) {
            return failure({.code = "project.gone",
                            .message = "The project is no longer in its folder.",
                            .fix = "Save to put it back.",
                            .file = toUtf8(known.folder)});
        }
        stored.project.fileName = toUtf8(renamed->filename());
    }
    loadOrList(stored, known, std::string(stored.project.fileName));
    return loadDocuments(std::move(stored), known);
}

Result<std::vector<std::string>> listProjectFiles(const FilePath& folder) {
    std::vector<std::string> paths;
    for (const std::string_view subfolder : jsonFolders()) {
        const auto documents = listFilesBelow(folder, subfolder, ".json");
        if (!documents) {
            return failure(documents.error());
        }
        paths.insert(paths.end(), documents->begin(), documents->end());
    }
    return listAssets(folder).map([&](const std::vector<std::string>& assets) {
        std::ranges::copy_if(assets, std::back_inserter(paths), isAssetFile);
        return paths;
    });
}

bool holdsProject(const FilePath& path) {
    const auto files = listFiles<fs::directory_iterator>(path, projectExtension);
    return hasExtension(path, projectExtension) || (files && !files->empty());
}

std::vector<std::string> changedOutside(const Project& project, const StoredProject& stored) {
    const bool isGone = !isOnDisk(stored, stored.project.fileName);
    const std::vector<std::string> saved = filesOf(stored.project);
    const std::vector<std::string> kept = filesOf(project);
    std::vector<std::string> files = differingFiles(stored.project, project);
    std::erase_if(files, [&](const std::string& path) {
        if (!isOnDisk(stored, path)) {
            return isGone || !std::ranges::binary_search(saved, path) ||
                   !std::ranges::binary_search(kept, path);
        }
        const Result<std::string> bytes = readFile(placeOnDisk(stored, path));
        const std::uint64_t* known = findIn(stored.hashes, path);
        return bytes && known != nullptr && *known == hashOf(*bytes) &&
               !stored.project.isUnreadable(path);
    });
    return files;
}

FileChanges changesSince(const Project* before, const Project& project) {
    std::vector<std::string> paths =
        before != nullptr ? differingFiles(*before, project) : filesOf(project);
    if (before == nullptr) {
        paths.push_back(project.fileName);
    }
    FileChanges changes;
    for (const std::string& path : paths) {
        changes.emplace(path, writeProjectFile(project, path));
    }
    return changes;
}

Result<void> saveProject(const Project& project, StoredProject& stored) {
    FileChanges changes = changesSince(&stored.project, project);
    if (!isOnDisk(stored, project.fileName)) {
        FileChanges missing = changesSince(nullptr, project);
        std::erase_if(missing, [&](const auto& file) { return isOnDisk(stored, file.first); });
        changes.merge(missing);
    }
    return store(stored, changes).map([&] {
        stored.project = project;
        std::erase_if(stored.project.unreadable,
                      [&](const Problem& problem) { return changes.contains(problem.file); });
    });
}

Result<std::vector<std::string>> formatProject(const StoredProject& stored) {
    FileChanges changes = changesSince(nullptr, stored.project);
    std::erase_if(changes, [&](const auto& file) {
        return readFile(placeOnDisk(stored, file.first)) == file.second.value_or("");
    });
    std::vector<std::string> changed;
    for (const auto& [path, bytes] : changes) {
        changed.push_back(path);
    }
    return commitAsSpelled(stored, changes).map([&] { return changed; });
}

Result<void> writeExport(const FilePath& file, std::string bytes, const FilePath& projectFolder) {
    return refuseAmongSources(file, projectFolder).and_then([&] {
        return writeFile(file, std::move(bytes));
    });
}

Result<void> refuseAmongSources(const FilePath& file, const FilePath& projectFolder) {
    std::error_code error;
    const auto resolved = [&](const FilePath& path) {
        return toUtf8(fs::weakly_canonical(fs::absolute(path, error), error));
    };
    const bool amongDocuments = std::ranges::any_of(jsonFolders(), [&](std::string_view folder) {
        return resolved(file).starts_with(resolved(projectFolder / folder) + '/');
    });
    if (amongDocuments || hasExtension(file, projectExtension)) {
        return failure({.code = "export.among_sources",
                        .message = "Output cannot go among the project's own files.",
                        .fix = "Choose another folder or name.",
                        .file = toUtf8(file)});
    }
    return {};
}

Result<StoredProject> createProject(Project project, const FilePath& folder,
                                    const FilePath& original) {
    std::error_code error;
    // The extra part makes "game", "game/" and "." all end in a separator.
    const FilePath name =
        (fs::absolute(folder, error) / ".").lexically_normal().parent_path().filename();
    project.settings.edit().name = toValidUtf8(toUtf8(name));
    project.fileName = Id::fromName(project.settings->name).text() + std::string(projectExtension);
    FileChanges files = changesSince(nullptr, project);
    const auto copies = filesLeftOnDisk(project, original, files);
    if (!copies) {
        return failure(copies.error());
    }
    std::erase_if(project.unreadable, [&](const Problem& problem) {
        return std::ranges::count(*copies, problem.file) == 0;
    });
    std::vector<std::string> paths = *copies;
    for (const auto& [path, bytes] : files) {
        paths.push_back(path);
    }
    if (const Result<void> room = checkRoomFor(paths, folder); !room) {
        return failure(room.error());
    }
    if (!fs::exists(folder / gitAttributesFile, error)) {
        files.emplace(gitAttributesFile, withGitAttributes({}));
    }
    StoredProject stored{.folder = folder, .project = std::move(project)};
    const Result<void> written =
        copyFiles(*copies, original, folder).and_then([&] { return store(stored, files); });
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
