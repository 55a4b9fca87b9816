#include "app/cli/Commands.h"
#include "app/cli/LooseFiles.h"
#include "project/Objects.h"
#include "project/files/ProjectFolder.h"
#include "project/files/ProjectText.h"
#include "project/files/Spelling.h"
#include "project/teamwork/Diff.h"
#include "project/teamwork/Merge.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void reportChanges(const std::vector<Change>& changes, Report& report) {
    const std::string* file = nullptr;
    for (const Change& change : changes) {
        if (file == nullptr || *file != change.file) {
            file = &change.file;
            report.line(*file);
        }
        report.line("  " + change.message);
    }
    report.value("changes", Json::arrayOf(changes, [](const Change& change) {
                     Json json = Json::object({{"kind", std::string(nameOf(change.kind))},
                                               {"file", change.file},
                                               {"message", change.message}});
                     json.addUnlessEmpty("object", change.object);
                     return json;
                 }));
}

Result<std::vector<Change>> diffLooseFiles(const std::string& before, const std::string& after,
                                           const std::string& realPath) {
    return readLooseVersions({before, after}, realPath).map([&](const LooseVersions& versions) {
        auto changes = diffFile(versions.projects[0], versions.projects[1], versions.file);
        for (Change& change : changes) {
            change.file = realPath;
        }
        return changes;
    });
}

/// Git stops at the first file whose diff fails, so nothing here is an error.
void diffForGit(const std::vector<std::string>& given, Report& report) {
    const std::string& path = given.size() == 9 ? given[7] : given[0];
    const auto only = [&](std::string message) {
        return std::vector<Change>{{Change::Kind::Changed, path, {}, std::move(message)}};
    };
    if (given.size() == 1) {
        reportChanges(only("It has conflicts from a merge."), report);
        return;
    }
    const auto found = diffLooseFiles(given[1], given[4], path);
    std::vector<Change> changes =
        found ? *found
              : only(fmt::format("The {} version cannot be read. {}",
                                 found.error().file == given[1] ? "old" : "new",
                                 found.error().placedMessage()));
    if (path != given[0]) {
        changes.insert(changes.begin(), only("Renamed from " + given[0] + '.').front());
    }
    reportChanges(changes.empty() ? only("Only its text differs.") : changes, report);
}

/// A copy of the settings that stands alone is compared as a single file.
bool isWholeProject(const std::string& argument) {
    const FilePath path = pathFromUtf8(argument);
    return hasExtension(path, projectExtension) &&
           !listProjectFiles(path.parent_path()).value_or(std::vector<std::string>()).empty();
}

std::optional<std::vector<Change>> diffWholeProjects(const std::vector<std::string>& paths,
                                                     Report& report) {
    std::vector<Project> projects;
    for (const std::string& path : paths) {
        if (const Result<StoredProject> stored = loadProject(pathFromUtf8(path));
            report.accept(stored)) {
            report.problemsIn(stored->folder, stored->warnings);
            report.problemsIn(stored->folder, stored->project.unreadable);
            projects.push_back(stored->project);
        }
    }
    return report.failed() ? std::nullopt : std::optional(diffProjects(projects[0], projects[1]));
}

/// Git's temporary files are gone by the time that anybody reads the message.
Problem aboutRealFile(Problem problem, const Arguments& arguments) {
    constexpr std::array names{"The common ancestor", "Our version", "Their version"};
    const auto index =
        std::ranges::find(arguments.versions, problem.file) - arguments.versions.begin();
    if (!arguments.path.empty() && index < std::ssize(names)) {
        problem.message = fmt::format("{} cannot be read, so nothing is merged. {}", names[index],
                                      problem.placedMessage());
        problem.file = arguments.path;
        problem.line = 0;
    }
    return problem;
}

} // namespace

void diffCommand(const Arguments& arguments, Report& report) {
    const std::vector<std::string>& versions = arguments.versions;
    if (arguments.forGit) {
        diffForGit(versions, report);
        return;
    }
    const auto isFolder = [](const std::string& path) {
        std::error_code error;
        return std::filesystem::is_directory(pathFromUtf8(path), error);
    };
    std::optional<std::vector<Change>> changes;
    if (std::ranges::any_of(versions, isFolder) || std::ranges::all_of(versions, isWholeProject)) {
        changes = diffWholeProjects(versions, report);
    } else if (const auto found = diffLooseFiles(versions[0], versions[1], versions[1]);
               report.accept(found)) {
        changes = *found;
    }
    if (changes) {
        reportChanges(*changes, report);
        if (changes->empty()) {
            report.line("No changes.");
        }
    }
}

void mergeCommand(const Arguments& arguments, Report& report) {
    const std::string& target = arguments.versions[1];
    const std::string& shown = arguments.path.empty() ? target : arguments.path;
    Result<LooseVersions> versions = readLooseVersions(arguments.versions, shown);
    // Git settles deletions itself, so an empty side is a damaged one, and must not empty ours.
    for (const std::string& side : {target, arguments.versions[2]}) {
        if (versions && readFile(pathFromUtf8(side)).value_or("").empty()) {
            versions =
                failure({.code = "document.empty", .message = "The file is empty.", .file = side});
        }
    }
    if (!versions) {
        report.problem(aboutRealFile(versions.error(), arguments));
        return;
    }
    Project& ours = versions->projects[1];
    const Problems conflicts = mergeFile(versions->projects[0], ours, versions->projects[2],
                                         versions->file, {arguments.prefer == "theirs"});
    const std::string text = writeProjectFile(ours, versions->file).value_or("");
    if (!report.accept(writeFile(pathFromUtf8(target), text))) {
        return;
    }
    for (Problem conflict : conflicts) {
        conflict.file = shown;
        conflict.severity = arguments.prefer.empty() ? Severity::Error : Severity::Warning;
        report.problem(std::move(conflict));
    }
    report.value("file", shown);
    report.value("conflicts", conflicts.size());
}

} // namespace sandtable
