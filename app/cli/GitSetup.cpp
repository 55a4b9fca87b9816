#include "app/cli/Commands.h"
#include "project/files/ProjectFolder.h"
#include "project/teamwork/GitAttributes.h"

#include <fmt/format.h>

#ifdef _WIN32
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#ifdef __APPLE__
extern char** environ;
#endif

namespace sandtable {
namespace {

std::string replacedIn(std::string_view text, char letter, std::string_view with) {
    std::string replaced;
    for (const char& own : text) {
        replaced += own == letter ? with : std::string_view(&own, 1);
    }
    return replaced;
}

/// Git's own messages go to standard error.
bool runGit(std::vector<std::string> words) {
    words.insert(words.begin(), "git");
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) {
#ifdef _WIN32
        word = '"' + word + '"';
#endif
        argv.push_back(word.data());
    }
    argv.push_back(nullptr);
#ifdef _WIN32
    return _spawnvp(_P_WAIT, "git", argv.data()) == 0;
#else
    pid_t child = 0;
    int status = 0;
    return posix_spawnp(&child, "git", nullptr, nullptr, argv.data(), environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
#endif
}

/// For git's shell, from any folder. A program that was found on the PATH will be found again.
std::string commandToStart(const std::string& program) {
    const FilePath path = pathFromUtf8(program);
    std::error_code error;
    const FilePath full =
        path.has_parent_path() ? std::filesystem::absolute(path, error).lexically_normal() : path;
    return '\'' + replacedIn(toUtf8(full), '\'', "'\\''") + '\'';
}

} // namespace

void setUpGitCommand(const Arguments& arguments, Report& report) {
    const Result<StoredProject> stored = loadProject(pathFromUtf8(arguments.input));
    if (!report.accept(stored)) {
        return;
    }
    const FilePath attributes = stored->folder / gitAttributesFile;
    const Result<std::string> old = readFile(attributes);
    if (!old && old.error().code != "file.missing") {
        report.problem(old.error());
        return;
    }
    const std::string program = commandToStart(arguments.program);
    const std::map<std::string, std::string> settings{
        {"diff.sandtable.command", program + " diff --git --"},
        {"merge.sandtable.name", "Sandtable documents, by id and by cell"},
        {"merge.sandtable.driver", replacedIn(program, '%', "%%") + " merge --path=%P %O %A %B"}};
    for (const auto& [key, value] : settings) {
        if (!runGit({"-C", toUtf8(stored->folder / "."), "config", "--local", key, value})) {
            report.problem({.code = "git.failed",
                            .message = "Cannot change the settings of a git repository here.",
                            .fix = "Install git, and run \"git init\" in this folder or one above.",
                            .file = arguments.input});
            return;
        }
    }
    report.line("Git now diffs and merges this clone's documents with sandtable.");
    const std::string text = withGitAttributes(old.value_or(""));
    if (old != text && report.accept(writeFile(attributes, text))) {
        report.line("Wrote " + toUtf8(attributes) + ". Commit it.");
    }
    report.value("attributes", toUtf8(attributes));
}

} // namespace sandtable
