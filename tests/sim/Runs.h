#pragma once

#include "project/compile/Resolve.h"
#include "sim/replay/Timeline.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {

inline std::shared_ptr<const Bundle> startBundleOf(const Project& project) {
    const Compilation compilation = compile(project, {Jobs()}, {startLevel(project)});
    if (!compilation.bundle()) {
        throw std::runtime_error(problemsOf(project));
    }
    return compilation.bundle();
}

inline Timeline runOf(const Project& project, std::int64_t ticks,
                      const TimelineOptions& options = {}) {
    Timeline timeline({{startBundleOf(project), startLevel(project)}}, options);
    timeline.seek(ticks, Jobs());
    return timeline;
}

inline RunInput editTo(const Project& project) {
    return {.kind = RunInput::Kind::Edit, .bundle = startBundleOf(project)};
}

inline void runOn(Timeline& timeline, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        timeline.step(Jobs());
    }
}

/// The nth of this type in the graph, in the order in which a TreeSpec has them.
inline ObjectRef nodeOfType(const Project& project, const Id& graph, std::string_view type,
                            int nth = 0) {
    for (std::size_t place = 0; place < project.graphs.at(graph)->nodes.size(); ++place) {
        const Id id("n" + std::to_string(place));
        if (project.graphs.at(graph)->nodes.at(id).type == type && nth-- == 0) {
            return {ObjectKind::Node, id, graph};
        }
    }
    throw std::runtime_error("There is no such node.");
}

inline void setIn(Project& project, const ObjectRef& object, const std::string& section,
                  const char* field, const Value& value) {
    setField(project, object, {.id = section}, field, value);
}

} // namespace sandtable
