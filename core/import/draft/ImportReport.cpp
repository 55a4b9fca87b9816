#include "import/draft/ImportReport.h"

#include "base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

constexpr std::size_t mostOfOneKind = 100;

} // namespace

void ImportReport::add(Problem warning) {
    warning.severity = Severity::Warning;
    warning.message = toValidUtf8(warning.message);
    if (const auto known = m_placesByMessage.find(warning.message);
        known != m_placesByMessage.end()) {
        ++m_repeats[known->second];
    } else if (++m_countsByCode[warning.code] <= mostOfOneKind) {
        m_placesByMessage.emplace(warning.message, m_warnings.size());
        m_warnings.push_back(std::move(warning));
        m_repeats.push_back(0);
    }
}

Problems ImportReport::warnings() const {
    Problems warnings = m_warnings;
    for (std::size_t index = 0; index < warnings.size(); ++index) {
        if (m_repeats[index] > 0) {
            warnings[index].message += fmt::format(" ({} times)", m_repeats[index] + 1);
        }
    }
    for (const auto& [code, count] : m_countsByCode) {
        if (count > mostOfOneKind) {
            const Problem& first = *std::ranges::find(m_warnings, code, &Problem::code);
            warnings.push_back({.severity = Severity::Warning,
                                .code = code,
                                .message = fmt::format("There are {} more like this one: {}",
                                                       count - mostOfOneKind, first.message),
                                .file = first.file});
        }
    }
    return warnings;
}

} // namespace sandtable
