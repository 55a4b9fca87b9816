#pragma once

#include "app/cli/Commands.h"
#include "stage/Log.h"

#include <set>

namespace sandtable {

/// Puts what brains log into a report: Log nodes' lines if they were asked for, and each thing that
/// went wrong once, as a warning.
class LogReporter {
public:
    LogReporter(const Arguments& arguments, Report& report)
        : m_arguments(arguments), m_report(report) {}

    void add(const std::vector<LogLine>& lines);
    void finish();

private:
    const Arguments& m_arguments;
    Report& m_report;
    Json::Array m_lines;
    std::set<std::string> m_warned;
};

} // namespace sandtable
