#include "app/cli/Inputs.h"
#include "import/draft/Summary.h"
#include "project/NodeTypes.h"
#include "project/Reference.h"
#include "project/Templates.h"
#include "project/compile/Resolve.h"
#include "project/edits/PluginEdits.h"
#include "project/export/Export.h"
#include "project/schemas/Schemas.h"

#include <fmt/format.h>

#include <sstream>

namespace sandtable {
namespace {

Json describeLevel(const Project& project, const Id& id, Report& report) {
    const Level& level = *project.levels.at(id);
    const LevelCounts counts = countsOf(project, id);
    report.line(fmt::format("Level \"{}\": {} x {} cells, {} blocked, {} actors, {} other objects",
                            level.name, level.cells.width(), level.cells.height(),
                            counts.blockedCells, level.actors->size(),
                            counts.objects - level.actors->size()));
    return Json::object({{"name", level.name},
                         {"width", level.cells.width()},
                         {"height", level.cells.height()},
                         {"blocked_cells", counts.blockedCells},
                         {"tiles", counts.tiles},
                         {"objects", counts.objects},
                         {"triangles", counts.triangles}});
}

// Not through openProject: this should list every problem, also beside an unreadable file.
std::shared_ptr<const Bundle> compileAll(const Result<StoredProject>& stored,
                                         const Arguments& arguments, Report& report) {
    if (!report.accept(stored)) {
        return nullptr;
    }
    const Compilation compilation = compileWithProgress(stored->project, arguments);
    report.problemsIn(stored->folder, stored->warnings);
    report.problemsIn(stored->folder, compilation.problems);
    return compilation.bundle();
}

/// The project's own, and over them what the arguments say.
std::optional<Fields> exportSettingsFrom(const Project& project, const Arguments& arguments,
                                         Report& report) {
    Fields settings = exportSettingsOf(project);
    for (const auto& [field, value] : arguments.exporting) {
        settings[field] = value;
    }
    if (!arguments.level.empty()) {
        const std::optional<Id> level = chooseLevel(project, arguments, report);
        settings["contents"] = "one_level";
        settings["level"] = level.value_or(Id());
    }
    return report.failed() ? std::nullopt : std::optional(settings);
}

void reportFiles(const std::map<FilePath, std::string>& files, const std::string& verb,
                 Report& report) {
    report.value("files", Json::arrayOf(files, [&](const auto& file) {
                     report.line(verb + toUtf8(file.first));
                     return toUtf8(file.first);
                 }));
}

} // namespace

void newCommand(const Arguments& arguments, Report& report) {
    const auto stored =
        createProject(projectFromTemplate(arguments.templateName), pathFromUtf8(arguments.input));
    if (report.accept(stored)) {
        const std::string file = toUtf8(stored->folder / pathFromUtf8(stored->project.fileName));
        report.value("project", file);
        report.line("Created " + file);
    }
}

void checkCommand(const Arguments& arguments, Report& report) {
    if (compileAll(loadProject(pathFromUtf8(arguments.input)), arguments, report)) {
        report.line("No errors.");
    }
}

void formatCommand(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    if (!stored) {
        return;
    }
    if (const auto changed = formatProject(*stored); report.accept(changed)) {
        report.value("changed", Json::arrayOf(*changed, std::identity()));
        for (const std::string& file : *changed) {
            report.line("Rewrote " + file);
        }
    }
}

void addPluginCommand(const Arguments& arguments, Report& report) {
    auto stored = openProject(arguments, report);
    const Plugins plugins = stored ? loadPlugins(arguments, report) : Plugins();
    if (!stored || report.failed()) {
        return;
    }
    Project project = stored->project;
    for (const Plugin& plugin : plugins) {
        adoptPlugin(project, plugin);
        listPlugin(project, stored->folder, pathFromUtf8(plugin.file()));
        report.line(fmt::format("{}: {} scripts, {} nodes", plugin.name(), plugin.scripts().size(),
                                plugin.nodes().size()));
    }
    report.accept(saveProject(project, *stored));
}

void infoCommand(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    if (!stored) {
        return;
    }
    const Project& project = stored->project;
    report.value("name", project.settings->name);
    report.line(fmt::format("Project \"{}\"", project.settings->name));
    report.value("levels", Json::arrayOf(project.levels, [&](const auto& level) {
                     return describeLevel(project, level.first, report);
                 }));
    report.value("graphs", Json::arrayOf(project.graphs, [&](const auto& entry) {
                     const Graph& graph = *entry.second;
                     report.line(
                         fmt::format("Graph \"{}\": {} nodes", graph.name, graph.nodes.size()));
                     return Json::object({{"name", graph.name},
                                          {"kind", std::string(nameOf(kindOf(project, graph)))},
                                          {"nodes", graph.nodes.size()}});
                 }));
    report.value("archetypes", Json::arrayOf(project.archetypes, [&](const auto& archetype) {
                     report.line(fmt::format("Archetype \"{}\"", archetype.second->name));
                     return archetype.second->name;
                 }));
    report.value("custom_nodes",
                 Json::arrayOf(project.settings->customNodes, [&](const auto& node) {
                     report.line(fmt::format("Custom node \"{}\"", node.second.name));
                     return node.second.name;
                 }));
    report.value("clips", Json::arrayOf(project.clips, [&](const auto& entry) {
                     const ClipDocument& clip = *entry.second;
                     report.line(fmt::format("Clip \"{}\": {} joints, {} frames", clip.name,
                                             clip.keys->tracks.size(), clip.keys->frames));
                     return Json::object({{"name", clip.name},
                                          {"joints", clip.keys->tracks.size()},
                                          {"frames", clip.keys->frames}});
                 }));
}

void referenceCommand(const Arguments& /*arguments*/, Report& report) {
    const std::string page = referencePage();
    report.value("markdown", page);
    std::istringstream lines(page);
    for (std::string line; std::getline(lines, line);) {
        report.line(line);
    }
}

void exportCommand(const Arguments& arguments, Report& report) {
    const Result<StoredProject> stored = loadProject(pathFromUtf8(arguments.input));
    const auto bundle = compileAll(stored, arguments, report);
    const std::optional<Fields> settings =
        bundle ? exportSettingsFrom(stored->project, arguments, report) : std::nullopt;
    if (!settings) {
        return;
    }
    const Result<ExportFiles> written =
        writeExportFiles(*bundle, *settings, pathFromUtf8(arguments.output), stored->folder);
    if (report.accept(written)) {
        report.problemsIn({}, written->warnings);
        report.value("file", arguments.output);
        reportFiles(written->files, "Exported ", report);
    }
}

void schemasCommand(const Arguments& arguments, Report& report) {
    std::map<FilePath, std::string> files;
    for (auto& [name, text] : schemaFiles()) {
        files[pathFromUtf8(arguments.output) / name] = std::move(text);
    }
    if (report.accept(writeFiles(files))) {
        reportFiles(files, "Wrote ", report);
    }
}

} // namespace sandtable
