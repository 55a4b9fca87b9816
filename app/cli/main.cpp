#include "app/cli/CommandLine.h"

#include <algorithm>
#include <iostream>

namespace sandtable {
namespace {

constexpr int exitFailure = 1;
constexpr int exitUsage = 2;

int runCommandLine(int argc, char** argv) {
    CommandLine line;
    Report report;
    try {
        line.parse(argc, argv);
        line.chosenCommand()(line.arguments(), report);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != 0 &&
            std::count(argv, argv + argc, std::string("--json")) > 0) {
            report.problem({.code = "usage", .message = error.what()});
            report.print(true);
        }
        return line.explain(error) ? 0 : exitUsage;
    } catch (const std::exception& error) {
        report.problem(
            {.code = "internal", .message = error.what(), .file = line.arguments().input});
    }
    report.print(line.wantsJson());
    return report.failed() ? exitFailure : 0;
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv) {
    try {
        return sandtable::runCommandLine(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return sandtable::exitFailure;
    }
}
