#include "app/cli/CommandLine.h"

#include "app/cli/Options.h"
#include "base/Limits.h"
#include "nav/PathFinder.h"
#include "project/Templates.h"
#include "project/export/ExportSettings.h"

#include <fmt/format.h>

namespace sandtable {

CommandLine::CommandLine() {
    m_app.set_version_flag("--version", "Sandtable " SANDTABLE_VERSION);
    m_app.require_subcommand(0, 1);
    addProjectCommands();
    addExportCommands();
    addNavigationCommands();
    addImportCommands();
    addGridCommands();
    addRunCommands();
    addTestCommand();
    addTraceCommand();
    addTeamCommands();
    add("reference", "Describe every node, component and setting", referenceCommand, {});
}

void CommandLine::parse(int argc, char** argv) {
    m_arguments.program = argc > 0 ? argv[0] : "sandtable";
    m_app.parse(argc, argv);
    if (m_command == nullptr) {
        throw CLI::RequiredError("A command");
    }
}

CLI::App& CommandLine::add(const std::string& name, const std::string& help, Command command,
                           const std::string& input, const std::string& inputHelp) {
    CLI::App& app = *m_app.add_subcommand(name, help);
    if (!input.empty()) {
        app.add_option(input, m_arguments.input, inputHelp)->required();
    }
    app.add_flag("--json", m_asJson, "Print one JSON object");
    app.callback([this, command] { m_command = command; });
    return app;
}

void CommandLine::addLevelOptions(CLI::App& command) {
    command.add_option("--level", m_arguments.level, "Its name or id (default: the start level)");
    addThreadsOption(command);
}

void CommandLine::addThreadsOption(CLI::App& command) {
    constexpr int mostThreads = 256;
    addNumber(command, "--threads", m_arguments.threads, 1, mostThreads,
              "How many threads to use (default: one for each core)");
}

void CommandLine::addProjectCommands() {
    m_arguments.templateName = defaultTemplate;
    add("new", "Make a project", newCommand, "DIR", "The folder to make it in")
        .add_option("--template", m_arguments.templateName, "What to start from")
        ->check(CLI::IsMember(templateNames()))
        ->capture_default_str();
    add("check", "List a project's problems", checkCommand);
    add("fmt", "Rewrite a project's files as canonical text", formatCommand);
    add("add-plugin", "Declare a plugin's scripts and nodes in a project, or bring them up to date",
        addPluginCommand)
        .add_option("FILE", m_arguments.plugins, "The library, whose code this runs")
        ->required();
    add("info", "Say what a project holds", infoCommand);
}

void CommandLine::addExportCommands() {
    CLI::App& command = add("export", "Write the bundle that a game runs", exportCommand);
    command.footer("Each option takes the place of one of the project's export settings.");
    command.add_option("-o,--output", m_arguments.output, "The JSON file to write")->required();
    const auto setting = [this](const char* field) {
        return [this, field](const auto& value) { m_arguments.exporting[field] = value; };
    };
    const auto holding = [this](const char* contents) {
        return [this, contents] { m_arguments.exporting["contents"] = contents; };
    };
    CLI::Option* level =
        command.add_option("--level", m_arguments.level, "Only this one, by name or id");
    CLI::Option* alone =
        command.add_flag_callback("--ai-alone", holding("ai_alone"), "No level")->excludes(level);
    command.add_flag_callback("--everything", holding("everything"), "Every level")
        ->excludes(level, alone);
    for (const auto& [field, help] : {std::pair{"axes", "The game's axes and units"},
                                      {"stubs", "Write typed code for the custom nodes"}}) {
        command.add_option_function<std::string>(std::string("--") + field, setting(field), help)
            ->check(CLI::IsMember(exportDescriptor().field(field)->choices));
    }
    command
        .add_option_function<std::string>(
            "--pixels-per-metre",
            [store = setting("pixels_per_metre")](const std::string& text) {
                const FieldDescriptor& range = *exportDescriptor().field("pixels_per_metre");
                store(parseNumber("--pixels-per-metre", text, range.min, range.max));
            },
            "For the 2D axes")
        ->type_name("N");
    for (const auto& [field, help] : {std::pair{"gltf", "Write each level as glTF"},
                                      {"detour", "Write each navmesh as Detour's binary"}}) {
        command.add_flag_function(
            fmt::format("--{0},!--no-{0}", field),
            [store = setting(field)](std::int64_t count) { store(count > 0); }, help);
    }
    add("schemas", "Write JSON Schemas for the export and the project's files", schemasCommand, {})
        .add_option("-o,--output", m_arguments.output, "The folder to write them in")
        ->required();
}

void CommandLine::addNavigationCommands() {
    CLI::App& bake = add("bake", "Bake a level's navmesh and count its polygons", bakeCommand);
    CLI::App& path =
        add("path", "Find a path on a level's navmesh, grid or waypoints", pathCommand);
    for (CLI::App* command : {&bake, &path}) {
        addLevelOptions(*command);
        command->add_option("--agent", m_arguments.agent, "An agent type (default: the first)");
    }
    CLI::Option* from = addPoint(path, "--from", m_arguments.from, "The start, in metres");
    CLI::Option* to = addPoint(path, "--to", m_arguments.to, "The goal, in metres");
    CLI::Option* scenario =
        path.add_option("--scen", m_arguments.scenario,
                        "Answer each row of a Moving AI scenario file, on the grid")
            ->excludes(from, to);
    CLI::Option* space =
        addChoice(path, "--on", m_arguments.space, pathSpaceNames, "What to search");
    addChoice(path, "--algorithm", m_arguments.algorithm, algorithmNames, "How to search");
    path.add_flag("--partial", m_arguments.partial,
                  "Get as near as possible to an unreachable goal");
    addNumber<std::size_t>(path, "--budget", m_arguments.budget, 1, INT32_MAX,
                           "Give up after closing this many nodes");
    CLI::Option* neighbours = path.add_option("--neighbours", m_arguments.neighbours,
                                              "Of a cell (default: as the level says)")
                                  ->check(CLI::IsMember({4, 8}));
    CLI::Option* corners =
        addChoice(path, "--corners", m_arguments.corners, cornerRuleNames,
                  "When a diagonal step may cut one (default: as the level says)");
    CLI::Option* graph =
        path.add_option("--waypoints", m_arguments.waypoints,
                        "A waypoint graph (default: the first, or a generated one)");
    path.parse_complete_callback([=, this] {
        if (scenario->empty() && (from->empty() || to->empty())) {
            throw CLI::RequiredError(from->empty() ? "--from" : "--to");
        }
        m_arguments.space = space->empty() && !scenario->empty() ? "grid" : m_arguments.space;
        for (const auto& [option, needed] : {std::pair{scenario, "grid"},
                                             {neighbours, "grid"},
                                             {corners, "grid"},
                                             {graph, "waypoints"}}) {
            if (!option->empty() && m_arguments.space != needed) {
                throw CLI::ValidationError(option->get_name(), std::string("needs --on ") + needed);
            }
        }
    });
}

void CommandLine::addDestination(CLI::App& command) {
    command
        .add_option("--into", m_arguments.into,
                    "A project's folder. An empty project is made if there is none")
        ->required();
}

void CommandLine::addImportCommands() {
    CLI::App& command =
        add("import", "Bring in a level, a tree, a mesh or actors from another tool", importCommand,
            "FILE",
            "From Tiled, LDtk, BehaviorTree.CPP or Groot; an OBJ, glTF, FBX or BVH; actor XML; "
            "or a grid");
    addDestination(command);
    const auto store = [this](const std::vector<std::string>& settings) {
        for (const std::string& setting : settings) {
            const std::size_t equals = setting.find('=');
            if (equals == std::string::npos) {
                throw CLI::ValidationError("--set", "should be NAME=VALUE");
            }
            m_arguments.importing[setting.substr(0, equals)] = setting.substr(equals + 1);
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--set", store, "Any of the options that --dry-run lists for the file")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    for (const auto& [option, help] :
         {std::pair<std::string, const char*>{"solid", "Where a Tiled map's walls come from"},
          {"scale", "Metres for each unit of a mesh or an actor file"},
          {"up", "Its axis that points up: y or z"}}) {
        command.add_option_function<std::string>(
            "--" + option,
            [this, name = option](const std::string& value) {
                m_arguments.importing[name] = value;
            },
            help);
    }
    command.add_option("--updates", m_arguments.updates,
                       "The file name of an earlier import, which this file takes the place of");
    command.add_flag("--dry-run", m_arguments.dryRun, "Say what would change, and write nothing");

    CLI::App& trees =
        add("export-tree", "Write graphs as BehaviorTree.CPP's XML, version 4", exportTreeCommand);
    trees.add_option("--graph", m_arguments.graph,
                     "The main tree, with those that it runs (default: all)");
    trees.add_option("-o,--output", m_arguments.output, "The file to write")->required();
}

void CommandLine::addGridCommands() {
    CLI::App& generate = add("generate", "Make a level of walls at random", generateCommand, {});
    addDestination(generate);
    generate.add_option("--level", m_arguments.level,
                        "Its name (default: Random). A level of that name is painted over");
    addNumber(generate, "--width", m_arguments.width, 1, limits::levelSide,
              "In cells (default: 64)");
    addNumber(generate, "--height", m_arguments.height, 1, limits::levelSide,
              "In cells (default: 64)");
    addNumber(generate, "--obstacles", m_arguments.obstacles, 0.0, 100.0,
              "The percentage of walls (default: 25)");
    addNumber<std::uint64_t>(generate, "--seed", m_arguments.seed, 0, UINT64_MAX,
                             "Decides where they go (default: 0)");

    CLI::App& grid =
        add("export-grid", "Write a level as the Vienna library's navmesh.txt", exportGridCommand);
    grid.add_option("-o,--output", m_arguments.output, "The file to write")->required();
    grid.add_option("--level", m_arguments.level, "Its name or id (default: the start level)");
}

void CommandLine::addRunCommands() {
    CLI::App& run = add("run", "Simulate a level", runCommand, "PROJECT",
                        "A project's folder, its .sandtable file, or an exported bundle");
    addLevelOptions(run);
    addNumber<std::int64_t>(run, "--ticks", m_arguments.ticks, 0, INT32_MAX, "The tick to stop at")
        ->required();
    addBrainOptions(run);
    run.add_option("--record", m_arguments.record, "Save the run to this file, to be replayed");
    run.add_option("--checkpoint", m_arguments.checkpoint,
                   "Save the run's last checkpoint to this file");
    run.add_option("--resume", m_arguments.resume, "Start from this checkpoint file")
        ->excludes("--seed")
        ->excludes("--record");

    CLI::App& replay = add("replay", "Repeat a recorded run, and check that it is the same",
                           replayCommand, "FILE", "A recording");
    replay
        .add_option_function<std::string>(
            "--seek",
            [this](const std::string& text) {
                m_arguments.seek = parseNumber<std::int64_t>("--seek", text, 0, INT32_MAX);
            },
            "The tick to stop at (default: its last)")
        ->type_name("TICK");
    addThreadsOption(replay);
    replay.add_flag("--log", m_arguments.log, "List what Log nodes write");
    for (CLI::App* command : {&run, &replay}) {
        command->add_flag("--events", m_arguments.events, "List every event");
        command->add_flag("--hashes", m_arguments.hashes, "List the state hash after each tick");
        addPluginOption(*command);
    }
}

void CommandLine::addTestCommand() {
    constexpr std::size_t most = 1'000'000;
    CLI::App& test = add("test", "Run a project's scenarios", testCommand);
    test.add_option("--scenario", m_arguments.scenario, "Its name or id (default: all)");
    addNumber<std::size_t>(test, "--seeds", m_arguments.seeds, 1, most,
                           "How many to run of each (default: as the scenario says)");
    const auto storeShard = [this](const std::string& text) {
        const std::vector<std::string> parts = CLI::detail::split(text, '/');
        if (parts.size() != 2) {
            throw CLI::ValidationError("--shard", "should be two numbers, as in 1/4");
        }
        m_arguments.shards = parseNumber<std::size_t>("--shard", parts[1], 1, most);
        m_arguments.shard =
            parseNumber<std::size_t>("--shard", parts[0], 1, m_arguments.shards) - 1;
    };
    test.add_option_function<std::string>(
            "--shard", storeShard, "Make only every Nth run, from the Ith on; I goes from 1 to N")
        ->type_name("I/N");
    test.add_option("--junit", m_arguments.junit, "Write the results to this file as JUnit XML");
    test.add_option("--csv", m_arguments.csv, "Write a row for each run to this file");
    test.add_option("--failures", m_arguments.failures,
                    "The folder for the recordings of failed runs (default: sandtable-failures)");
    addThreadsOption(test);
    addPluginOption(test);
}

void CommandLine::addPluginOption(CLI::App& command) {
    command
        .add_option("--plugin", m_arguments.plugins,
                    "Load this library of native scripts and nodes; may be repeated")
        ->allow_extra_args(false);
}

void CommandLine::addTraceCommand() {
    CLI::App& trace =
        add("trace", "Tick one graph with no world, with scripted leaves", traceCommand);
    trace.add_option("--graph", m_arguments.graph, "Its name or id")->required();
    trace
        .add_option("--script", m_arguments.script,
                    R"(A JSON file such as {"ticks": 3, "leaves": {"Fire": "RRS"}})")
        ->required();
    addBrainOptions(trace);
}

void CommandLine::addTeamCommands() {
    CLI::App& diff = add("diff", "Say what has changed, in a designer's words", diffCommand, {});
    diff.add_option("VERSIONS", m_arguments.versions,
                    "The old one and the new one: two projects, or two files of one kind")
        ->required();
    diff.add_flag("--git", m_arguments.forGit,
                  "Take the arguments that git gives to an external diff");
    diff.parse_complete_callback([this] {
        const std::size_t count = m_arguments.versions.size();
        // One is for a file with conflicts, and nine for one that was renamed.
        if (m_arguments.forGit ? count != 1 && count != 7 && count != 9 : count != 2) {
            throw CLI::ValidationError("VERSIONS", m_arguments.forGit
                                                       ? "should be as git gives them"
                                                       : "should be two: the old and the new");
        }
    });

    CLI::App& merge =
        add("merge", "Merge two versions of a file, by id and by cell", mergeCommand, {});
    merge
        .add_option("VERSIONS", m_arguments.versions,
                    "BASE OURS THEIRS. The result replaces OURS; BASE may be an empty file")
        ->expected(3)
        ->required();
    merge.add_option("--path", m_arguments.path, "The file that they are versions of");
    addChoice(merge, "--prefer", m_arguments.prefer, std::array{"ours", "theirs"},
              "Settle conflicts for this side, and only warn of them");

    add("setup-git", "Make git diff and merge a project with these commands", setUpGitCommand);
}

void CommandLine::addBrainOptions(CLI::App& command) {
    addNumber<std::uint64_t>(command, "--seed", m_arguments.seed, 0, UINT64_MAX,
                             "Seeds every random choice (default: 0)");
    command.add_flag("--log", m_arguments.log, "List what Log nodes write");
}

} // namespace sandtable
