#include "project/scenarios/Judges.h"

#include <fmt/format.h>

namespace sandtable {

Judge::Judge(const Record& assertion, const Ancestry& ancestry, const World& world)
    : m_assertion(assertion), m_subjects(assertion.fields, ancestry),
      m_after(assertion.fields.get<Binding>("after").text),
      m_waitsSince(m_after.text().empty() ? std::optional<std::int64_t>(0) : std::nullopt) {
    m_subjects.start(world);
}

void Judge::note(World& world, bool isLast) {
    if (!m_failure.empty()) {
        return;
    }
    m_subjects.update(world);
    const std::vector<ActorIndex>& matching = m_subjects.matching();
    const bool isSo = !matching.empty() && (m_assertion.fields["of"] == Value("any") ||
                                            matching.size() == m_subjects.all().size());
    const auto& rule = m_assertion.fields.get<std::string>("rule");
    if (rule == "within") {
        noteDeadline(world, isSo, isLast);
    } else if (rule == "never" && isSo) {
        fail(world, "it was so for " + world.roster().nameOf(matching.front()));
    } else if (!isSo && (rule == "always" || (rule == "at_end" && isLast))) {
        fail(world, whoLacksIt(world));
    }
}

void Judge::noteOvertime(World& world) {
    if (isWaiting()) {
        note(world, false);
    }
}

void Judge::noteDeadline(World& world, bool isSo, bool isLast) {
    const bool isSetOff =
        !m_after.text().empty() && std::ranges::any_of(m_subjects.all(), [&](ActorIndex actor) {
            return world.isAlive(actor) && m_after.holds(world, actor);
        });
    if (!std::exchange(m_wasSetOff, isSetOff) && isSetOff && !m_waitsSince) {
        m_waitsSince = world.tick();
        m_wasEverSetOff = true;
    }
    const auto seconds = m_assertion.fields.get<double>("seconds");
    if (isSo || !m_waitsSince) {
        m_waitsSince.reset();
    } else if (world.tick() - *m_waitsSince >= ticksIn(seconds, world.tickRate())) {
        fail(world, fmt::format("{} within {} s of {}", whoLacksIt(world), seconds,
                                m_after.text().empty() ? "the start"
                                                       : fmt::format("tick {}", *m_waitsSince)));
    } else if (isLast && m_after.text().empty()) {
        fail(world, whoLacksIt(world) + " before the run ended");
    }
}

std::string Judge::whoLacksIt(const World& world) const {
    for (const ActorIndex actor : m_subjects.all()) {
        if (std::ranges::count(m_subjects.matching(), actor) == 0) {
            const bool isOfOne =
                m_assertion.fields["of"] == Value("each") || m_subjects.all().size() == 1;
            return "it was not so for " +
                   (isOfOne ? world.roster().nameOf(actor) : "any of its actors");
        }
    }
    return "none of its actors was there";
}

void Judge::fail(const World& world, const std::string& cause) {
    m_failedOn = world.tick();
    m_failure =
        fmt::format(R"("{}" failed at {:.2f} s (tick {}): {}.)", m_assertion.name,
                    static_cast<double>(world.tick()) / world.tickRate(), world.tick(), cause);
}

void Gauge::Tally::add(double value) {
    ++count;
    sum += value;
    least = std::min(least, value);
    most = std::max(most, value);
}

std::optional<double> Gauge::Tally::by(const std::string& way) const {
    if (way == "sum") {
        return sum;
    }
    if (count == 0) {
        return std::nullopt;
    }
    if (way == "mean") {
        return sum / static_cast<double>(count);
    }
    return way == "least" ? least : most;
}

Gauge::Gauge(const Record& measure, const Ancestry& ancestry, const World& world)
    : m_measure(measure), m_subjects(measure.fields, ancestry),
      m_value(measure.fields.get<Binding>("value").text), m_tickSeconds(1.0 / world.tickRate()) {
    m_subjects.start(world);
}

void Gauge::note(World& world) {
    m_subjects.update(world);
    Tally actors;
    for (const ActorIndex actor : m_subjects.matching()) {
        if (m_value.text().empty()) {
            actors.add(1);
        } else if (world.isAlive(actor)) {
            actors.add(m_value.read(world, actor).value_or(Reading()).number);
        }
    }
    m_latest = actors.by(m_measure.fields.get<std::string>("over_actors"));
    if (m_latest) {
        m_ticks.add(*m_latest);
    }
    if (!m_firstSeconds && m_latest.value_or(0) != 0) {
        m_firstSeconds = static_cast<double>(world.tick()) * m_tickSeconds;
    }
}

std::optional<double> Gauge::result() const {
    const auto& way = m_measure.fields.get<std::string>("over_time");
    if (way == "at_end" || way == "first") {
        return way == "first" ? m_firstSeconds : m_latest;
    }
    return way == "seconds" ? m_ticks.sum * m_tickSeconds : m_ticks.by(way);
}

} // namespace sandtable
