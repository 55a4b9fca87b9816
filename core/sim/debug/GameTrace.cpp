#include "sim/debug/GameTrace.h"

#include "base/Format.h"
#include "base/JsonText.h"
#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::span<const Json> itemsAt(const Json& object, std::string_view key) {
    const Json* list = object.find(key);
    return list != nullptr ? std::span(list->asArray()) : std::span<const Json>();
}

ActorIndex tracedActor(const Json& number) {
    return number.asInt(1) - 1;
}

GameTrace::Nodes nodesAt(const Json& entry, std::string_view key) {
    GameTrace::Nodes nodes;
    for (const Json& pair : itemsAt(entry, key)) {
        if (pair.asArray().size() != 2) {
            pair.fail("should be the ids of a graph and of a node");
        }
        nodes.emplace_back(pair.asArray()[0].asId(), pair.asArray()[1].asId());
    }
    return nodes;
}

template <class T>
void keepOrShare(std::shared_ptr<const T>& held, std::type_identity_t<T> now) {
    if (!held || *held != now) {
        held = std::make_shared<const T>(std::move(now));
    }
}

} // namespace

Result<void> GameTrace::append(std::string_view bytes) {
    m_bytes += bytes.size();
    if (m_bytes > limits::fileBytes && !m_fault) {
        m_fault = {.code = "limit.file_size",
                   .message = fmt::format("The trace is past the limit of {} MiB.",
                                          limits::fileBytes >> 20U),
                   .file = m_file};
    }
    for (std::size_t end = bytes.find('\n'); !m_fault && end != std::string_view::npos;
         end = bytes.find('\n')) {
        const std::string line = std::exchange(m_unfinished, {}).append(bytes.substr(0, end));
        bytes.remove_prefix(end + 1);
        ++m_lines;
        if (line.find_first_not_of(" \t\r") != std::string::npos) {
            m_fault = visitJson(line, m_file, [this](Json& json) {
                hasBegun() ? takeTick(json) : takeHeader(json);
            });
        }
        if (m_fault) {
            m_fault->line = m_lines;
        }
    }
    if (m_fault) {
        return failure(*m_fault);
    }
    m_unfinished += bytes;
    return {};
}

void GameTrace::takeHeader(Json& line) {
    if (line.stringAt("kind") != "trace") {
        line.fail(R"(is not a trace: its "kind" should be "trace")", "trace.kind");
    }
    migrate(line, "trace");
    m_level = line.at("level").asId();
    constexpr int fastest = 1000;
    m_tickRate = line.at("tick_rate").asInt(1, fastest);
}

// All is read before anything is kept, so that a faulty line changes nothing.
void GameTrace::takeTick(const Json& line) {
    const std::int64_t tick = std::int64_t{line.at("tick").asInt(0)} + 1;
    std::map<ActorIndex, Moment> moments;
    for (const Json& entry : itemsAt(line, "actors")) {
        const ActorIndex actor = tracedActor(entry.at("actor"));
        moments[actor] = momentFrom(entry, actor, tick);
    }
    for (const Json& number : itemsAt(line, "gone")) {
        moments[tracedActor(number)] = {tick};
    }
    std::vector<LogLine> log;
    for (const Json& entry : itemsAt(line, "log")) {
        log.push_back({.tick = tick - 1,
                       .text = entry.at("text").asString(),
                       .author = actorIn(scalar(entry.at("actor").asInt(0)))});
    }
    if (tick <= m_end) {
        forgetFrom(tick);
    }
    m_end = tick;
    for (auto& [actor, moment] : moments) {
        put(actor, std::move(moment));
    }
    for (LogLine& entry : log) {
        const Moment* author = entry.author ? momentOf(*entry.author, tick) : nullptr;
        entry.actor = author != nullptr ? author->standing->name : "";
        m_log.push_back(std::move(entry));
    }
}

GameTrace::Moment GameTrace::momentFrom(const Json& entry, ActorIndex actor,
                                        std::int64_t tick) const {
    const Moment* before = tick > m_end ? momentOf(actor, m_end) : nullptr;
    Moment moment = before != nullptr ? *before : Moment();
    moment.tick = tick;
    if (const Json* position = entry.find("position")) {
        moment.pose.position = position->asPosition();
    }
    if (const Json* forward = entry.find("forward")) {
        const Vec2 level = onGround(forward->asPosition());
        moment.pose.forward =
            glm::length(level) > 0 ? atHeight(glm::normalize(level), 0) : moment.pose.forward;
    }
    Standing standing =
        before != nullptr ? *before->standing : Standing{fmt::format("Actor {}", actor + 1)};
    standing.name = entry.stringAt("name", standing.name);
    for (const auto& [key, id] : {std::pair{"id", &standing.id},
                                  {"archetype", &standing.archetype},
                                  {"graph", &standing.graph}}) {
        *id = entry.find(key) != nullptr ? entry.at(key).asId() : *id;
    }
    if (entry.find("running") != nullptr) {
        standing.running = nodesAt(entry, "running");
    }
    keepOrShare(moment.standing, std::move(standing));
    keepOrShare(moment.endings, {nodesAt(entry, "succeeded"), nodesAt(entry, "failed")});
    return moment;
}

// The game has loaded a save, so those that its next line does not name are gone.
void GameTrace::forgetFrom(std::int64_t tick) {
    for (auto& [actor, moments] : m_actors) {
        moments.erase(std::ranges::lower_bound(moments, tick, {}, &Moment::tick), moments.end());
        moments.push_back({tick});
    }
    m_log.erase(std::ranges::lower_bound(m_log, tick - 1, {}, &LogLine::tick), m_log.end());
}

void GameTrace::put(ActorIndex actor, Moment moment) {
    std::vector<Moment>& moments = m_actors[actor];
    if (!moments.empty() && moments.back().tick == moment.tick) {
        moments.pop_back();
    }
    moments.push_back(std::move(moment));
}

const GameTrace::Moment* GameTrace::momentOf(ActorIndex actor, std::int64_t tick) const {
    const auto found = m_actors.find(actor);
    if (found == m_actors.end()) {
        return nullptr;
    }
    const auto later = std::ranges::upper_bound(found->second, tick, {}, &Moment::tick);
    return later != found->second.begin() && std::prev(later)->standing ? &*std::prev(later)
                                                                        : nullptr;
}

} // namespace sandtable
