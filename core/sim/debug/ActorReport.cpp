#include "sim/debug/ActorReport.h"

#include "sim/debug/Phrases.h"
#include "stage/Log.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using ReportLines = std::vector<ActorReport::Line>;

void addScores(const Brains& brains, ActorIndex actor, ReportLines& lines) {
    const CompiledGraph* graph = brains.mind(actor).graph;
    for (const auto& [task, score] : brains.scores()) {
        const auto& [definition, node] = graph->origin(task);
        lines.push_back({ActorReport::Topic::Scores, nameOfBranch(*graph, task),
                         shortText(score) + (score < 0 ? ": cannot run" : ""), definition->id,
                         node->id});
    }
}

void addPlans(const std::vector<PlanReport>& plans, ReportLines& lines) {
    for (const PlanReport& plan : plans) {
        std::string outcome = plan.isRunning ? "searching" : "no choice";
        if (const PlanReport::Branch* choice = plan.choice()) {
            outcome = "chose " + choice->name;
        }
        lines.push_back({ActorReport::Topic::Plans, plan.name, outcome});
    }
}

std::string stateOfContact(const Contact& contact, const World& world) {
    if (contact.isSensed()) {
        return contact.isSeen ? "in sight" : "touching";
    }
    if (contact.isKnown) {
        return fmt::format("at {}, {:.1f} s ago", shortText(contact.position),
                           static_cast<double>(world.tick() - contact.sensedOn) / world.tickRate());
    }
    return contact.dawnsOn ? "about to react"
                           : fmt::format("{:.0f}% suspected", contact.suspicion * 100);
}

void addSenses(const World& world, ActorIndex actor, ReportLines& lines) {
    const Memory* memory = world.agents().senses().memoryOf(actor);
    if (memory == nullptr) {
        return;
    }
    for (const Contact& contact : memory->contacts()) {
        lines.push_back({ActorReport::Topic::Senses, world.roster().nameOf(contact.actor),
                         stateOfContact(contact, world)});
    }
    if (memory->contacts().empty()) {
        lines.push_back({ActorReport::Topic::Senses, "Enemies", "none sensed"});
    }
    lines.push_back(
        {ActorReport::Topic::Senses, "Noise",
         memory->gist().remembersNoise ? "at " + shortText(memory->gist().heardAt) : "none"});
}

void addPath(const World& world, ActorIndex actor, ReportLines& lines) {
    Vec3 place = world.pose(actor).position;
    lines.push_back({ActorReport::Topic::Path, "Position", shortText(place)});
    if (!world.takesMoves(actor)) {
        return;
    }
    lines.push_back(
        {ActorReport::Topic::Path, "Move",
         std::string(moveStatusNames[static_cast<std::size_t>(world.moveStatus(actor))])});
    double length = 0.0;
    for (const Vec3& corner : world.pathAhead(actor)) {
        length += glm::distance(std::exchange(place, corner), corner);
    }
    lines.push_back(
        {ActorReport::Topic::Path, "Ahead",
         length > 0 ? fmt::format("{:.1f} m to {}", length, shortText(place)) : "nothing"});
}

void addClip(const World& world, ActorIndex actor, ReportLines& lines) {
    const std::vector<Clip>& clips = world.bundle().animation->clips();
    if (const Animators::Character* character = world.animators().find(actor)) {
        const ClipTime& now = character->playback.now;
        lines.push_back({ActorReport::Topic::Doing, "Clip",
                         now.clip < clips.size()
                             ? fmt::format("{}, at {:.1f} s", clips[now.clip].name, now.seconds)
                             : "none"});
    }
}

void addKeys(const World& world, ActorIndex actor, ReportLines& lines) {
    const Brains& brains = world.agents().brains();
    const std::vector<std::string> names = brains.keysOf(actor).names();
    for (const std::string& name : std::set(names.begin(), names.end())) {
        if (const std::optional<Value> value = brains.keyValue(actor, name)) {
            const ValueType& type = brains.keysOf(actor).find(name)->type;
            lines.push_back({.topic = ActorReport::Topic::Keys,
                             .label = name,
                             .value = shortText(type.element == FieldType::Actor
                                                    ? withActorsNamed(*value, namesIn(world))
                                                    : *value),
                             .keyType = type});
        }
    }
}

} // namespace

void ActorReport::noteRunning(const CompiledGraph::Origin& origin) {
    const NodeType& type = *origin.node->type;
    const bool isState = type.kind == NodeKind::State;
    if (isState || type.isAction()) {
        lines.push_back({Topic::Doing, isState ? "State" : "Action", origin.node->name,
                         origin.graph->id, origin.node->id});
    }
}

ActorReport reportOn(const World& world, ActorIndex actor, bool isWatched) {
    ActorReport report{actor, world.roster().idOf(actor), world.roster().nameOf(actor)};
    for (const auto& [origin, activity] : world.agents().brains().activity(actor)) {
        if (activity == NodeActivity::Running) {
            report.noteRunning(origin);
        }
    }
    if (isWatched) {
        addScores(world.agents().brains(), actor, report.lines);
    }
    report.plans = reportPlans(world.agents().brains(), actor);
    addPlans(report.plans, report.lines);
    addSenses(world, actor, report.lines);
    addClip(world, actor, report.lines);
    addPath(world, actor, report.lines);
    addKeys(world, actor, report.lines);
    return report;
}

} // namespace sandtable
