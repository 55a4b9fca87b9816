#pragma once

#include "project/Objects.h"

#include <QString>

namespace sandtable {

inline constexpr const char* manualContents = "README.md";

/// The page of the manual about it, and perhaps a heading there: "levels.md#layers".
QString topicOf(const Project& project, const std::optional<ObjectRef>& object);
QString topicOf(ObjectKind kind);

/// What a link calls a heading, by GitHub's rule.
QString anchorOf(const QString& heading);

} // namespace sandtable
