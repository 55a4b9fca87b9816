#pragma once

#include "app/cli/Commands.h"

#include <CLI/CLI.hpp>

namespace sandtable {

/// Every command with its options, and what a call of the program asks for.
class CommandLine {
public:
    using Command = void (*)(const Arguments&, Report&);

    CommandLine();

    /// Throws CLI::ParseError for wrong usage, and for --help and --version.
    void parse(int argc, char** argv);
    /// Prints what `parse` threw. True unless that was wrong usage.
    bool explain(const CLI::ParseError& error) const { return m_app.exit(error) == 0; }

    Command chosenCommand() const { return m_command; }
    const Arguments& arguments() const { return m_arguments; }
    bool wantsJson() const { return m_asJson; }

private:
    /// `input` names its one argument, unless that is empty.
    CLI::App& add(const std::string& name, const std::string& help, Command command,
                  const std::string& input = "PROJECT",
                  const std::string& inputHelp = "A project's folder or its .sandtable file");
    void addProjectCommands();
    void addExportCommands();
    void addNavigationCommands();
    void addImportCommands();
    void addGridCommands();
    void addRunCommands();
    void addTestCommand();
    void addTraceCommand();
    void addTeamCommands();

    // Options that several commands have.
    void addLevelOptions(CLI::App& command);
    void addThreadsOption(CLI::App& command);
    void addDestination(CLI::App& command);
    void addPluginOption(CLI::App& command);
    void addBrainOptions(CLI::App& command);

    CLI::App m_app{"Sandtable: design, simulate and export game AI.", "sandtable"};
    Arguments m_arguments;
    Command m_command = nullptr;
    bool m_asJson = false;
};

} // namespace sandtable
