#pragma once

#include "app/cli/Commands.h"
#include "project/compile/Compile.h"
#include "project/files/ProjectFolder.h"
#include "sim/plugins/Plugin.h"

namespace sandtable {

// Each of these gives nothing after putting the reason in the report.

/// Refuses a project with a missing or unreadable file, but takes a draft with other errors.
std::optional<StoredProject> openProject(const Arguments& arguments, Report& report);

struct Choice {
    Id id;
    std::string name;
};

/// The choice whose id or name is `wanted`, or `fallback` if nothing was asked for.
std::optional<Id> choose(std::string_view what, const std::string& wanted,
                         const std::vector<Choice>& choices, const Id& fallback,
                         const Arguments& arguments, Report& report);
std::optional<Id> chooseLevel(const Project& project, const Arguments& arguments, Report& report);

template <class Items>
std::vector<Choice> choicesOf(const Items& items) {
    std::vector<Choice> choices;
    choices.reserve(items.size());
    for (const auto& item : items) {
        choices.push_back({item.id, item.name});
    }
    return choices;
}

template <class Document>
std::vector<Choice> choicesOf(const Documents<Document>& documents) {
    std::vector<Choice> choices;
    choices.reserve(documents.size());
    for (const auto& [id, document] : documents) {
        choices.push_back({id, document->name});
    }
    return choices;
}

/// Those that the arguments name, less any that cannot be loaded.
Plugins loadPlugins(const Arguments& arguments, Report& report);
/// The same, if all load and fit what the library declares.
std::optional<Plugins> pluginsFor(const BrainLibrary& library, const Arguments& arguments,
                                  Report& report);

/// Compiles on the threads asked for, with progress on a terminal.
Compilation compileWithProgress(const Project& project, const Arguments& arguments,
                                const CompileOptions& options = {});

/// Shows how far some work is on standard error, if that is a terminal.
void showProgress(std::string_view work, std::size_t done, std::size_t total);

} // namespace sandtable
