#include "stage/TraceWriter.h"

#include "base/Format.h"
#include "base/JsonText.h"

namespace sandtable {
namespace {

/// How each node last ended, by the ids of its graph and of itself.
using Endings = std::map<std::pair<Id, Id>, Status>;

std::map<ActorIndex, Endings> endingsIn(const Brains& brains) {
    std::map<ActorIndex, Endings> endings;
    brains.forEachTrace([&](const NodeTrace& trace) {
        if (trace.kind == NodeTrace::Kind::Gave && trace.status != Status::Running) {
            const CompiledGraph::Origin& origin = trace.graph->origin(trace.node);
            endings[trace.actor][{origin.graph->id, origin.node->id}] = trace.status;
        }
    });
    return endings;
}

void addEndings(Json& entry, const Endings& endings) {
    for (const Status status : {Status::Success, Status::Failure}) {
        Json::Array nodes;
        for (const auto& [node, ending] : endings) {
            if (ending == status) {
                nodes.emplace_back(Json::Array{node.first, node.second});
            }
        }
        entry.addUnlessEmpty(status == Status::Success ? "succeeded" : "failed", std::move(nodes));
    }
}

Json toMillimetres(const Vec3& point) {
    return Vec3(roundTo(point.x, 1000), roundTo(point.y, 1000), roundTo(point.z, 1000));
}

Json standingOf(const Stage& stage, ActorIndex actor) {
    const Brains& brains = stage.agents().brains();
    const CompiledGraph* graph = brains.mind(actor).graph;
    const Pose pose = stage.pose(actor);
    return Json::object(
        {{"name", stage.roster().nameOf(actor)},
         {"id", stage.roster().idOf(actor)},
         {"archetype", stage.roster().archetypeOf(actor)},
         {"graph", graph != nullptr ? graph->definition().id : Id()},
         {"position", toMillimetres(pose.position)},
         {"forward", toMillimetres(pose.forward)},
         {"running", Json::arrayOf(brains.activity(actor), [](const NodeReport& report) {
              return Json::Array{report.origin.graph->id, report.origin.node->id};
          })}});
}

} // namespace

Result<TraceWriter> TraceWriter::start(const FilePath& file, const Stage& stage) {
    TraceWriter writer;
    writer.m_file = file;
    writer.m_stream.open(file, std::ios::binary | std::ios::trunc);
    return writer
        .writeLine(Json::object({{"format", currentFormat()},
                                 {"kind", "trace"},
                                 {"tick_rate", stage.tickRate()},
                                 {"level", stage.level().id}}))
        .map([&] { return std::move(writer); });
}

Result<void> TraceWriter::write(const Stage& stage, std::span<const LogLine> log) {
    const std::map<ActorIndex, Endings> endings = endingsIn(stage.agents().brains());
    std::map<ActorIndex, Json> written;
    Json::Array actors;
    for (const ActorIndex actor : stage.roster().actors()) {
        const auto before = m_isFresh ? m_written.end() : m_written.find(actor);
        Json entry = Json::object({{"actor", actor + 1}});
        for (const auto& [key, value] : (written[actor] = standingOf(stage, actor)).asObject()) {
            if (before == m_written.end() || before->second.at(key) != value) {
                entry.add(key, value);
            }
        }
        if (const auto ended = endings.find(actor); ended != endings.end()) {
            addEndings(entry, ended->second);
        }
        if (entry.asObject().size() > 1) {
            actors.push_back(std::move(entry));
        }
    }
    Json::Array gone;
    for (const auto& [actor, standing] : m_written) {
        if (!written.contains(actor)) {
            gone.emplace_back(actor + 1);
        }
    }
    m_written = std::move(written);
    m_isFresh = false;
    Json line = Json::object({{"tick", stage.tick() - 1}});
    line.addUnlessEmpty("actors", std::move(actors));
    line.addUnlessEmpty("gone", std::move(gone));
    line.addUnlessEmpty("log", Json::arrayOf(log, [](const LogLine& entry) {
                            return Json::object({{"actor", entry.author ? *entry.author + 1 : 0},
                                                 {"text", entry.text}});
                        }));
    return writeLine(line);
}

Result<void> TraceWriter::writeLine(const Json& line) {
    if (!(m_stream << toOneLine(line) + '\n' << std::flush)) {
        return failure({.code = "file.unwritable",
                        .message = "The trace cannot be written.",
                        .file = toUtf8(m_file)});
    }
    return {};
}

} // namespace sandtable
