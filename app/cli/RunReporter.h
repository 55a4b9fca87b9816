#pragma once

#include "app/cli/LogReporter.h"

namespace sandtable {

/// Puts a run into a report, as far as the arguments ask for it.
class RunReporter {
public:
    RunReporter(const Arguments& arguments, Report& report)
        : m_arguments(arguments), m_report(report), m_log(arguments, report) {}

    /// After each step.
    void note(const World& world);
    void finish(const World& world);

private:
    const Arguments& m_arguments;
    Report& m_report;
    LogReporter m_log;
    Json::Array m_events;
    Json::Array m_hashes;
};

} // namespace sandtable
