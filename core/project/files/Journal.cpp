#include "project/files/Journal.h"

#include "base/Hash.h"
#include "project/files/Pack.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view openJournal = ".sandtable-saving";
constexpr std::string_view decidedJournal = ".sandtable-saved";
constexpr char writeMark = 'w';
constexpr char deleteMark = 'd';

/// One file of a save. It is still to be done for as long as `staged` exists, which for a deletion
/// is empty, and shows that the folder can be written to.
struct SaveStep {
    std::string path;
    bool isDeletion = false;
    std::string oldFingerprint;
    FilePath target;
    FilePath staged;
};

std::string fingerprintOf(const FilePath& file) {
    const Result<std::string> bytes = readFile(file);
    return bytes ? fmt::format("{:016x}", hashOf(*bytes)) : "none";
}

bool staysInFolder(const std::string& path) {
    const FilePath relative = pathFromUtf8(path);
    return !relative.has_root_path() && std::ranges::count(relative, FilePath("..")) == 0;
}

/// The journal has each file's path, with its mark and the fingerprint of what it replaces.
std::vector<SaveStep> stepsOf(const FilePath& folder, const Pack& journal) {
    std::vector<SaveStep> steps;
    for (const auto& [path, entry] : journal) {
        // A journal may have come with a project from anywhere.
        if (entry.empty() || !staysInFolder(path)) {
            continue;
        }
        SaveStep step{
            path, entry.front() == deleteMark, entry.substr(1), folder / pathFromUtf8(path), {}};
        if (std::error_code error; !step.isDeletion && fs::exists(step.target, error)) {
            step.target = fs::canonical(step.target, error);
        }
        step.staged = step.target.parent_path() / fmt::format(".{:016x}.saving", hashOf(path));
        steps.push_back(std::move(step));
    }
    // Where case does not count, a file that is deleted may be the one that is written.
    std::ranges::stable_partition(steps, &SaveStep::isDeletion);
    return steps;
}

void flushFoldersOf(const FilePath& folder, const std::vector<SaveStep>& steps) {
    std::set<FilePath> folders{folder, folder / ".."};
    for (const SaveStep& step : steps) {
        folders.insert(step.staged.parent_path());
        // Any of those on the way may be new.
        for (FilePath above = pathFromUtf8(step.path).parent_path(); !above.empty();
             above = above.parent_path()) {
            folders.insert(folder / above);
        }
    }
    std::ranges::for_each(folders, flushFolder);
}

tl::unexpected<Problem> saveFailure(const FilePath& file, std::string_view deed,
                                    const std::error_code& error, std::string fix = {}) {
    return failure({.code = "file.unwritable",
                    .message = fmt::format("Cannot {}: {}.", deed, error.message()),
                    .fix = std::move(fix),
                    .file = toUtf8(file)});
}

void abandonSave(const FilePath& folder, const std::vector<SaveStep>& steps) {
    std::error_code ignored;
    for (const SaveStep& step : steps) {
        fs::remove(step.staged, ignored);
    }
    fs::remove(folder / openJournal, ignored);
}

Result<void> finishSave(const FilePath& folder, const std::vector<SaveStep>& steps) {
    for (const SaveStep& step : steps) {
        std::error_code error;
        if (!fs::exists(step.staged, error)) {
            continue;
        }
        if (!step.isDeletion) {
            fs::rename(step.staged, step.target, error);
        } else if (fs::remove(step.target, error); !error) {
            fs::remove(step.staged, error);
        }
        if (error) {
            return saveFailure(step.target, "finish saving the file", error,
                               "Nothing is lost: once the file can be written, the save is "
                               "finished by opening or saving the project.");
        }
    }
    flushFoldersOf(folder, steps);
    std::error_code ignored;
    fs::remove(folder / decidedJournal, ignored);
    // If it came back, it would take the next save's files for decided ones.
    flushFolder(folder);
    return {};
}

Result<Pack> planSave(const FilePath& folder, const FileChanges& changes) {
    Pack journal;
    for (const auto& [path, bytes] : changes) {
        const FilePath file = folder / pathFromUtf8(path);
        if (!staysInFolder(path)) {
            return saveFailure(file, "write outside the project's folder",
                               std::make_error_code(std::errc::invalid_argument));
        }
        std::error_code error;
        if (bytes) {
            if (const Result<FilePath> place = placeToWrite(file); !place) {
                return failure(place.error());
            }
        } else if (!fs::exists(fs::symlink_status(file, error))) {
            continue;
        } else if (fs::is_directory(file, error) && !fs::is_empty(file, error)) {
            return saveFailure(file, "delete the file",
                               std::make_error_code(std::errc::directory_not_empty));
        }
        journal.emplace(path, (bytes ? writeMark : deleteMark) + fingerprintOf(file));
    }
    return journal;
}

Result<void> prepareSave(const FilePath& folder, const Pack& journal,
                         const std::vector<SaveStep>& steps, const FileChanges& changes) {
    if (auto written = stageFile(folder / pathFromUtf8(journal.begin()->first),
                                 folder / openJournal, writePack(journal));
        !written) {
        return written;
    }
    for (const SaveStep& step : steps) {
        const std::optional<std::string>& bytes = changes.at(step.path);
        if (auto written = stageFile(folder / pathFromUtf8(step.path), step.staged,
                                     bytes ? std::string_view(*bytes) : "");
            !written) {
            return written;
        }
    }
    flushFoldersOf(folder, steps);
    std::error_code error;
    fs::rename(folder / openJournal, folder / decidedJournal, error);
    if (error) {
        return saveFailure(folder, "write to the folder", error);
    }
    flushFolder(folder);
    return {};
}

/// Takes a step out of a save, because its file has changed since.
Result<Problem> setAside(const SaveStep& step) {
    const FilePath aside = FilePath(step.target) += ".interrupted";
    std::error_code error;
    if (step.isDeletion) {
        fs::remove(step.staged, error);
    } else {
        fs::rename(step.staged, aside, error);
    }
    if (error) {
        return saveFailure(step.target, "finish saving the file", error);
    }
    return Problem{
        .severity = Severity::Warning,
        .code = "save.overtaken",
        .message = fmt::format("A save was cut short before it {} this file. The file has changed "
                               "since, so it is left as it is.",
                               step.isDeletion ? "deleted" : "replaced"),
        .fix =
            step.isDeletion ? "" : "What was being saved is in " + toUtf8(aside.filename()) + '.',
        .file = step.path};
}

} // namespace

Result<void> commitChanges(const FilePath& folder, const FileChanges& changes) {
    if (changes.empty()) {
        return {};
    }
    std::error_code error;
    fs::create_directories(folder, error);
    const FolderLock lock(folder);
    const Result<Pack> journal = settleInterruptedSave(lock).and_then(
        [&](const Problems&) { return planSave(lock.folder(), changes); });
    if (!journal || journal->empty()) {
        return journal.map([](const Pack&) {});
    }
    const std::vector<SaveStep> steps = stepsOf(lock.folder(), *journal);
    if (Result<void> prepared = prepareSave(lock.folder(), *journal, steps, changes); !prepared) {
        abandonSave(lock.folder(), steps);
        return prepared;
    }
    return finishSave(lock.folder(), steps);
}

Result<Problems> settleInterruptedSave(const FolderLock& lock) {
    const FilePath& folder = lock.folder();
    if (const Result<std::string> bytes = readFile(folder / openJournal)) {
        // A journal that is cut short was cut before any other file was begun.
        abandonSave(folder, stepsOf(folder, readPack(*bytes).value_or(Pack())));
    }
    if (std::error_code error; !fs::exists(folder / decidedJournal, error)) {
        return {};
    }
    const std::optional<Pack> journal = readPack(readFile(folder / decidedJournal).value_or(""));
    if (!journal) {
        return failure({.code = "save.journal_damaged",
                        .message = "A save was cut short, and its list of files cannot be read.",
                        .fix = "Delete this file to open the project as it is.",
                        .file = toUtf8(folder / decidedJournal)});
    }
    const std::vector<SaveStep> steps = stepsOf(folder, *journal);
    Problems warnings;
    for (const SaveStep& step : steps) {
        std::error_code error;
        if (!fs::exists(step.staged, error) || fingerprintOf(step.target) == step.oldFingerprint ||
            (step.isDeletion && !fs::exists(step.target, error))) {
            continue;
        }
        const Result<Problem> warning = setAside(step);
        if (!warning) {
            return failure(warning.error());
        }
        warnings.push_back(*warning);
    }
    return finishSave(folder, steps).map([&] { return warnings; });
}

} // namespace sandtable
