#include "app/cli/LogReporter.h"

#include <fmt/format.h>

namespace sandtable {

void LogReporter::add(const std::vector<LogLine>& lines) {
    for (const LogLine& line : lines) {
        if (line.code.empty() && m_arguments.log) {
            m_lines.push_back(
                Json::object({{"tick", line.tick}, {"actor", line.actor}, {"text", line.text}})
                    .onOneLine());
            m_report.line(fmt::format("tick {}, {}: {}", line.tick, line.actor, line.text));
        } else if (!line.code.empty() && m_warned.insert(line.text).second) {
            m_report.problem({.severity = Severity::Warning,
                              .code = line.code,
                              .message = fmt::format(R"(On tick {}, in "{}": {})", line.tick,
                                                     line.actor, line.text),
                              .file = m_arguments.input,
                              .object = line.node});
        }
    }
}

void LogReporter::finish() {
    if (m_arguments.log) {
        m_report.value("log", std::move(m_lines));
    }
}

} // namespace sandtable
