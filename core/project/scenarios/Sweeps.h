#pragma once

#include "project/Objects.h"

namespace sandtable {

/// A number of the project that a sweep can change.
struct SweepTarget {
    std::string path; ///< As a sweep names it.
    std::string label;
    ObjectRef object;
    std::string section;
    FieldDescriptor field; ///< Of type Int or Float.
    double value = 0.0;
};

std::vector<SweepTarget> sweepTargetsOf(const Project& project, const ObjectRef& object);
std::optional<SweepTarget> findSweepTarget(const Project& project, const std::string& path);
void setSwept(Project& project, const SweepTarget& target, double value);
/// What is wrong with a sweep's fields, as the rest of a sentence about it.
std::optional<std::string> whyNotSweep(const Project& project, const Fields& sweep);

} // namespace sandtable
