#include "app/cli/Inputs.h"
#include "app/cli/LogReporter.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"
#include "sim/Trace.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

/// The project's problems, but for those in files that running this graph does not touch.
Problems problemsBearingOn(const Project& project, const Id& graph) {
    std::set<std::string> files{project.fileName};
    for (std::vector<Id> pending{graph}; !pending.empty();) {
        const Id id = std::move(pending.back());
        pending.pop_back();
        const Graph* found = findDocument(project.graphs, id);
        if (found == nullptr || !files.insert(fileOf(project, {ObjectKind::Graph, id})).second) {
            continue;
        }
        for (const auto& [nodeId, node] : found->nodes) {
            const auto* named = std::get_if<Id>(findIn(node.fields.values, "graph"));
            pending.push_back(named != nullptr ? *named : Id());
        }
    }
    Problems problems = validate(project);
    std::erase_if(problems, [&](const Problem& problem) { return !files.contains(problem.file); });
    return problems;
}

void describeTrace(const Trace& trace, Report& report) {
    report.value("results", trace.results);
    report.line("Results: " + trace.results);
    report.value("events", Json::arrayOf(trace.steps, [&](const Trace::Step& step) {
                     report.line(fmt::format("tick {}: {} {}", step.tick, step.event, step.node));
                     return Json::object({{"tick", step.tick},
                                          {"event", std::string(step.event)},
                                          {"node", step.node}})
                         .onOneLine();
                 }));
}

} // namespace

void traceCommand(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    if (!stored) {
        return;
    }
    const Project& project = stored->project;
    const AiDefinition ai = resolveAi(project);
    const auto graph =
        choose("graph", arguments.graph, choicesOf(ai.graphs), {}, arguments, report);
    if (!graph) {
        return;
    }
    report.problemsIn(stored->folder, problemsBearingOn(project, *graph));
    const auto script = readFile(pathFromUtf8(arguments.script)).and_then([&](const auto& bytes) {
        return readTraceScript(bytes, arguments.script, ai);
    });
    if (!report.accept(script) || report.failed()) {
        return;
    }
    const int tickRate = sectionsOf(project, {}).front().resolved().get<std::int32_t>("tick_rate");
    const Trace trace = traceGraph(ai, *graph, *script, tickRate, arguments.seed);
    describeTrace(trace, report);
    LogReporter log(arguments, report);
    log.add(trace.log);
    log.finish();
}

} // namespace sandtable
