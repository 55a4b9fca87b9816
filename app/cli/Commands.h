#pragma once

#include "app/cli/Report.h"
#include "base/Descriptor.h"

namespace sandtable {

/// The arguments of every command. Each reads the ones that it offers.
struct Arguments {
    std::string input;
    std::string output;
    std::map<std::string, Value> exporting; ///< Over the project's export settings.
    std::string templateName;
    std::string level;
    std::string agent;
    Vec3 from{};
    Vec3 to{};
    bool partial = false;
    std::string space = "navmesh";
    std::string algorithm = "preprocessed";
    std::size_t budget = 0;
    int neighbours = 0; ///< 0 for the level's own rule, like an empty `corners`.
    std::string corners;
    std::string waypoints;
    std::string scenario;
    std::string into;
    std::map<std::string, std::string> importing; ///< A file's options.
    std::string updates;
    bool dryRun = false;
    int width = 64;
    int height = 64;
    double obstacles = 25;
    std::int64_t ticks = 0;
    std::uint64_t seed = 0;
    int threads = 0;
    bool hashes = false;
    std::string checkpoint;
    std::string resume;
    std::string record;
    std::optional<std::int64_t> seek;
    std::size_t seeds = 0;
    std::size_t shard = 0; ///< From 0.
    std::size_t shards = 1;
    std::string junit;
    std::string csv;
    std::string failures; ///< The folder for their recordings.
    bool log = false;
    bool events = false;
    std::vector<std::string> plugins;
    std::string graph;
    std::string script;
    std::vector<std::string> versions; ///< The files or projects to compare or merge.
    std::string path;                  ///< Of the document that they are versions of.
    std::string prefer;
    bool forGit = false;
    std::string program; ///< As it was started.
};

void newCommand(const Arguments& arguments, Report& report);
void checkCommand(const Arguments& arguments, Report& report);
void formatCommand(const Arguments& arguments, Report& report);
void addPluginCommand(const Arguments& arguments, Report& report);
void infoCommand(const Arguments& arguments, Report& report);
void referenceCommand(const Arguments& arguments, Report& report);
void exportCommand(const Arguments& arguments, Report& report);
void schemasCommand(const Arguments& arguments, Report& report);
void importCommand(const Arguments& arguments, Report& report);
void exportTreeCommand(const Arguments& arguments, Report& report);
void generateCommand(const Arguments& arguments, Report& report);
void exportGridCommand(const Arguments& arguments, Report& report);
void bakeCommand(const Arguments& arguments, Report& report);
void pathCommand(const Arguments& arguments, Report& report);
void traceCommand(const Arguments& arguments, Report& report);
void diffCommand(const Arguments& arguments, Report& report);
void mergeCommand(const Arguments& arguments, Report& report);
void setUpGitCommand(const Arguments& arguments, Report& report);
void runCommand(const Arguments& arguments, Report& report);
void replayCommand(const Arguments& arguments, Report& report);
void testCommand(const Arguments& arguments, Report& report);

} // namespace sandtable
