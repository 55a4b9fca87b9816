#include "project/files/UnsavedWork.h"

#include "project/files/Pack.h"
#include "project/files/ProjectText.h"

namespace sandtable {
namespace {

constexpr std::string_view unsavedNote = ".unsaved";
/// Entries of the note: a changed file as it was saved, and a file that was not there.
constexpr std::string_view savedPrefix = "saved/";
constexpr std::string_view addedPrefix = "added/";

} // namespace

Result<void> writeUnsavedWork(const FilePath& place, const UnsavedWork& work,
                              const Project* alreadyThere) {
    Pack note{{"folder", toUtf8(work.folder)}};
    if (!work.folder.empty()) {
        for (const std::string& path : differingFiles(work.saved, work.edited)) {
            const std::optional<std::string> bytes = writeProjectFile(work.saved, path);
            note.emplace(std::string(bytes ? savedPrefix : addedPrefix) + path, bytes.value_or(""));
        }
    }
    FileChanges changes = changesSince(alreadyThere, work.edited);
    changes.emplace(unsavedNote, writePack(note));
    return commitChanges(place, changes);
}

Result<UnsavedWork> readUnsavedWork(const FilePath& place) {
    const Result<StoredProject> stored = loadProject(place);
    if (!stored) {
        return failure(stored.error());
    }
    const std::optional<Pack> note = readPack(readFile(place / unsavedNote).value_or(""));
    if (!note || !note->contains("folder") || !stored->project.unreadable.empty()) {
        return failure({.code = "autosave.damaged",
                        .message = "The autosave is damaged.",
                        .file = toUtf8(place)});
    }
    UnsavedWork work{pathFromUtf8(note->at("folder")), stored->project, stored->project};
    for (const auto& [entry, bytes] : *note) {
        if (entry.starts_with(addedPrefix)) {
            takeProjectFile(work.saved, Project(), entry.substr(addedPrefix.size()));
        } else if (entry.starts_with(savedPrefix)) {
            if (auto read = readProjectFile(work.saved, entry.substr(savedPrefix.size()), bytes);
                !read) {
                return failure(read.error());
            }
        }
    }
    return work;
}

Project resumeUnsavedWork(const UnsavedWork& work, StoredProject& stored) {
    Project project = stored.project;
    for (const std::string& path : differingFiles(work.saved, work.edited)) {
        takeProjectFile(project, work.edited, path);
        if (!hasSameFile(stored.project, work.saved, path)) {
            takeProjectFile(stored.project, work.saved, path);
            stored.hashes.erase(path.ends_with(projectExtension) ? project.fileName : path);
        }
    }
    return project;
}

} // namespace sandtable
