#include "sim/debug/KeyOrigin.h"

namespace sandtable {
namespace {

/// Nothing while the key does not lie where it was seen to.
std::optional<std::vector<std::byte>> bytesOfKey(World& world, const KeySeen& key) {
    const Mind* mind = world.brains().findMind(key.actor);
    const std::vector<GraphDefinition>& graphs = world.bundle().ai.graphs;
    const bool isSameBundle = std::ranges::any_of(
        graphs, [&](const GraphDefinition& graph) { return &graph == key.brain; });
    if (mind == nullptr) {
        return std::nullopt;
    }
    const bool isThere =
        isSameBundle && (key.place.scope != Scope::Local ||
                         (mind->graph != nullptr && &mind->graph->definition() == key.brain));
    const Key* named =
        key.place.scope != Scope::Local ? world.brains().keysOf(key.actor).find(key.name) : nullptr;
    if (!isThere && (named == nullptr || named->fact != nullptr)) {
        return std::nullopt;
    }
    const KeyRef& place = isThere ? key.place : named->place;
    const std::byte* at = world.brains().blockOf(key.actor, place) + place.offset;
    return std::vector(at, at + place.size());
}

Answer changeByStep(World& world, const KeySeen& key) {
    const Brains& brains = world.brains();
    const Key* named =
        key.place.scope != Scope::Local ? brains.keysOf(key.actor).find(key.name) : nullptr;
    const KeyRef& place =
        named != nullptr && named->place.scope == key.place.scope ? named->place : key.place;
    Answer answer;
    answer << "changed by a transfer or a script at " << tickPhrase(world.tick());
    brains.forEachTrace([&](const NodeTrace& trace) {
        const Mind* writer = brains.findMind(trace.actor);
        const bool shares = trace.actor == key.actor || place.scope == Scope::World ||
                            (place.scope == Scope::Team && writer != nullptr &&
                             writer->team == brains.mind(key.actor).team);
        if (trace.kind == NodeTrace::Kind::Wrote && trace.key.scope == place.scope &&
            trace.key.offset == place.offset && shares) {
            answer = writtenBy(world, trace, world.tick());
        }
    });
    return answer;
}

} // namespace

Answer writtenBy(const World& world, const NodeTrace& write, std::int64_t tick) {
    return Answer() << "set by " << nodePhrase(write.graph->origin(write.node)) << " of "
                    << actorPhrase(world, write.actor) << " at " << tickPhrase(tick);
}

Answer whoChanged(const History& history, const KeySeen& key, std::int64_t ticks,
                  const WorkContext& work) {
    Timeline timeline(history, TimelineOptions::keepingNothing());
    timeline.watch({.actor = key.actor, .everyone = key.place.scope >= Scope::Team});
    // One more than the ticks, for the inputs that came after the last.
    for (std::int64_t until = ticks + 1; until > 0 && !work.cancel.stop_requested();) {
        timeline.approach(until);
        const std::int64_t from = timeline.tick();
        std::optional<Answer> latest;
        auto held = bytesOfKey(timeline.world(), key);
        const auto look = [&](const auto& cause) {
            const auto before = std::exchange(held, bytesOfKey(timeline.world(), key));
            if (held && held != before) {
                latest = before
                             ? cause()
                             : Answer() << "as it has been since " << tickPhrase(timeline.tick());
            }
        };
        while (timeline.tick() < until && !work.cancel.stop_requested()) {
            timeline.applyDueInputs();
            look([&] { return Answer() << "set by you at " << tickPhrase(timeline.tick()); });
            if (timeline.tick() == ticks) {
                break;
            }
            timeline.step(work.jobs);
            look([&] { return changeByStep(timeline.world(), key); });
        }
        if (latest) {
            return *latest;
        }
        until = from;
    }
    return Answer() << "unchanged since the start";
}

} // namespace sandtable
