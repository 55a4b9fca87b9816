#pragma once

#include "project/Objects.h"
#include "project/compile/Compile.h"
#include "project/files/ProjectFolder.h"
#include "tests/support/Scratch.h"

namespace sandtable {

inline Project loadSample(const QString& name) {
    return loadProject(pathFromUtf8(samplePath(name).toStdString())).value().project;
}

inline Project loadWarehouse() {
    return loadProject(pathFromUtf8(warehousePath().toStdString())).value().project;
}

inline ObjectRef objectNamed(const Project& project, ObjectKind kind, const std::string& name) {
    for (const ObjectRef& object : listAllObjects(project)) {
        if (object.kind == kind && findName(project, object) == name) {
            return object;
        }
    }
    throw std::runtime_error("Nothing is called " + name);
}

inline std::string exportOf(const Project& project) {
    return writeBundle(*compile(project, {Jobs()}).bundle());
}

/// One problem a line.
inline std::string problemsOf(const Project& project) {
    std::string text;
    for (const Problem& problem : compile(project, {Jobs()}).problems) {
        text += problem.toString() + '\n';
    }
    return text;
}

} // namespace sandtable
