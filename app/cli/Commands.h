#pragma once

#include "app/cli/Report.h"

namespace sandtable {

/// The arguments of every command. Each reads the ones that it offers.
struct Arguments {
    std::string input;
    std::string output;
    std::string templateName;
    std::string level;
    std::string agent;
    Vec3 from{};
    Vec3 to{};
    bool partial = false;
    std::int64_t ticks = 0;
    std::uint64_t seed = 0;
    int threads = 0;
    bool hashes = false;
    std::string checkpoint;
    std::string resume;
    bool log = false;
    std::string graph;
    std::string script;
};

void newCommand(const Arguments& arguments, Report& report);
void checkCommand(const Arguments& arguments, Report& report);
void formatCommand(const Arguments& arguments, Report& report);
void infoCommand(const Arguments& arguments, Report& report);
void referenceCommand(const Arguments& arguments, Report& report);
void exportCommand(const Arguments& arguments, Report& report);
void bakeCommand(const Arguments& arguments, Report& report);
void pathCommand(const Arguments& arguments, Report& report);
void traceCommand(const Arguments& arguments, Report& report);
void runCommand(const Arguments& arguments, Report& report);

} // namespace sandtable
