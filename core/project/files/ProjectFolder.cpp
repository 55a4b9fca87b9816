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
    std::vector<std::string> files;
    for (const ObjectKind kind : documentKinds) {
        for (const ObjectRef& document : listObjects(before, kind)) {
            if (!findName(project, document)) {
                files.push_back(fileOf(project, document));
            }
        }
    }
    return files;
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
    for (const ObjectKind kind : documentKinds) {
        const FilePath folder = stored.folder / folderOf(kind);
        const auto files = listFiles<fs::recursive_directory_iterator>(folder, ".json");
        if (!files) {
            return failure(files.error());
        }
        for (const FilePath& file : *files) {
            const std::string relative = toUtf8(folderOf(kind) / file.lexically_relative(folder));
            if (Result<void> loaded = loadFile(stored, relative); !loaded) {
                loaded.error().file = relative;
                stored.project.unreadable.push_back(loaded.error());
            }
        }
    }
    return stored;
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

Result<StoredProject> createProject(Project project, const FilePath& folder) {
    std::error_code error;
    // The extra part makes "game", "game/" and "." all end in a separator.
    const FilePath name =
        (fs::absolute(folder, error) / ".").lexically_normal().parent_path().filename();
    project.settings.edit().name = toValidUtf8(toUtf8(name));
    project.fileName = Id::fromName(project.settings->name).text() + std::string(projectExtension);
    project.unreadable.clear();
    const ProjectText text = writeProject(project);

    const auto inTheWay = [](const FilePath& file, std::string message) {
        return failure({.code = "project.exists",
                        .message = std::move(message),
                        .fix = "Choose another folder.",
                        .file = toUtf8(file)});
    };
    if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
        return inTheWay(folder, "A project is a folder, and this is a file.");
    }
    if (const auto projects = listFiles<fs::directory_iterator>(folder, projectExtension);
        projects && !projects->empty()) {
        return inTheWay(*projects->begin(), "There is a project here already.");
    }
    for (const auto& [path, bytes] : text) {
        if (fs::exists(folder / pathFromUtf8(path), error)) {
            return inTheWay(folder / pathFromUtf8(path),
                            "This file is in the way of a new project.");
        }
    }
    StoredProject stored{folder, std::move(project), {}};
    return store(stored, text).map([&] { return stored; });
}

} // namespace sandtable
