#pragma once

#include "project/scenarios/Subjects.h"

namespace sandtable {

/// Follows one assertion through one run.
class Judge {
public:
    /// `assertion` must outlive this.
    Judge(const Record& assertion, const Ancestry& ancestry, const World& world);

    /// After each step.
    void note(World& world, bool isLast);
    /// After a step beyond the last, which is only for a deadline that is still open.
    void noteOvertime(World& world);
    /// Whether it has been set off, and is neither met nor missed.
    bool isWaiting() const {
        return m_failure.empty() && m_waitsSince.has_value() && m_wasEverSetOff;
    }
    /// Whether it has a "Set off by" that has never held, and so has tested nothing.
    bool isIdle() const { return isSetOffByCondition() && !m_wasEverSetOff; }
    /// A sentence, once it has failed.
    const std::string& failure() const { return m_failure; }
    std::int64_t failedOn() const { return m_failedOn; }

private:
    bool isSetOffByCondition() const {
        return m_assertion.fields["rule"] == Value("within") && !m_after.text().empty();
    }
    void noteDeadline(World& world, bool isSo, bool isLast);
    std::string whoLacksIt(const World& world) const;
    void fail(const World& world, const std::string& cause);

    const Record& m_assertion;
    Subjects m_subjects;
    LiveExpression m_after;
    bool m_wasSetOff = false;
    bool m_wasEverSetOff = false;
    std::optional<std::int64_t> m_waitsSince;
    std::string m_failure;
    std::int64_t m_failedOn = 0;
};

/// Follows one measure through one run.
class Gauge {
public:
    /// `measure` must outlive this.
    Gauge(const Record& measure, const Ancestry& ancestry, const World& world);

    /// After each step.
    void note(World& world);
    /// Nothing if there was nothing to measure.
    std::optional<double> result() const;

private:
    /// Numbers, as far as any way of making them one needs.
    struct Tally {
        std::size_t count = 0;
        double sum = 0.0;
        double least = std::numeric_limits<double>::max();
        double most = std::numeric_limits<double>::lowest();

        void add(double value);
        std::optional<double> by(const std::string& way) const;
    };

    const Record& m_measure;
    Subjects m_subjects;
    LiveExpression m_value;
    double m_tickSeconds;
    Tally m_ticks;
    std::optional<double> m_latest;
    std::optional<double> m_firstSeconds;
};

} // namespace sandtable
