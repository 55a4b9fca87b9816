#pragma once

#include <QString>

#include <optional>

namespace sandtable {

/// Higher is better; nothing if it does not match. Each word of `query` must be in `name`, where
/// letters may be skipped, or else in `context`. Neither case nor the words' order matters.
std::optional<int> fuzzyScore(const QString& query, const QString& name, const QString& context);

} // namespace sandtable
