#include "app/cli/Inputs.h"

#include "app/threads/ThreadPool.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"
#include "sim/plugins/Binding.h"

#include <fmt/format.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sandtable {

std::optional<StoredProject> openProject(const Arguments& arguments, Report& report) {
    Result<StoredProject> stored = loadProject(pathFromUtf8(arguments.input));
    if (!report.accept(stored)) {
        return std::nullopt;
    }
    Problems missing;
    checkFields(stored->project, missing);
    std::erase_if(missing,
                  [](const Problem& problem) { return problem.code != missingDocumentCode; });
    report.problemsIn(stored->folder, stored->warnings);
    report.problemsIn(stored->folder, stored->project.unreadable);
    report.problemsIn(stored->folder, missing);
    for (const std::string& output :
         {arguments.record, arguments.checkpoint, arguments.junit, arguments.csv}) {
        if (!output.empty()) {
            report.accept(refuseAmongSources(pathFromUtf8(output), stored->folder));
        }
    }
    return report.failed() ? std::nullopt : std::optional(std::move(*stored));
}

std::optional<Id> choose(std::string_view what, const std::string& wanted,
                         const std::vector<Choice>& choices, const Id& fallback,
                         const Arguments& arguments, Report& report) {
    if (Id id = wanted.empty() ? fallback : Id(wanted); indexOfId(choices, id)) {
        return id;
    }
    std::vector<std::string> known;
    for (const Choice& choice : choices) {
        if (choice.name == wanted) {
            return choice.id;
        }
        known.push_back(fmt::format("\"{}\"", choice.name));
    }
    report.problem(
        {.code = "argument.unknown",
         .message = known.empty() ? fmt::format("There is no {}.", what)
                                  : fmt::format("There is no {} \"{}\".", what, wanted),
         .fix = known.empty() ? "" : fmt::format("Choose from {}.", fmt::join(known, ", ")),
         .file = arguments.input});
    return std::nullopt;
}

std::optional<Id> chooseLevel(const Project& project, const Arguments& arguments, Report& report) {
    return choose("level", arguments.level, choicesOf(project.levels), startLevel(project),
                  arguments, report);
}

Plugins loadPlugins(const Arguments& arguments, Report& report) {
    Plugins plugins;
    for (const std::string& file : arguments.plugins) {
        if (Result<Plugin> plugin = Plugin::load(pathFromUtf8(file)); report.accept(plugin)) {
            plugins.push_back(std::move(*plugin));
        }
    }
    return plugins;
}

Compilation compileWithProgress(const Project& project, const Arguments& arguments,
                                const CompileOptions& options) {
    const ThreadPool pool(arguments.threads);
    const auto progress = [](std::size_t done, std::size_t total) {
        showProgress("Baking", done, total);
    };
    return compile(project, {.jobs = pool, .progress = progress}, options);
}

std::optional<Plugins> pluginsFor(const BrainLibrary& library, const Arguments& arguments,
                                  Report& report) {
    Plugins plugins = loadPlugins(arguments, report);
    for (const Problem& problem : checkPlugins(library, plugins)) {
        report.problem(problem);
    }
    return report.failed() ? std::nullopt : std::optional(std::move(plugins));
}

void showProgress(std::string_view work, std::size_t done, std::size_t total) {
    const std::size_t step = std::max<std::size_t>(total / 100, 1);
    if ((done % step != 0 && done != total) || isatty(fileno(stderr)) == 0) {
        return;
    }
    const std::string text = done == total ? "" : fmt::format("{} {}%", work, done * 100 / total);
    fmt::print(stderr, "\r{:<20}\r", text);
}

} // namespace sandtable
