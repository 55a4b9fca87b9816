#pragma once

#include "project/Project.h"

#include <QString>

namespace sandtable {

/// A template or a sample. Both are compiled in, so opening one can only ever give a copy.
struct StartingPoint {
    QString title;
    QString description;
    Project project;
};

std::vector<StartingPoint> templateStartingPoints();
/// One for each project under samples/.
std::vector<StartingPoint> sampleStartingPoints();

} // namespace sandtable
