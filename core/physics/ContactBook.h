#pragma once

#include "base/StateArchive.h"
#include "physics/Body.h"

#include <functional>
#include <map>
#include <set>

namespace sandtable::physics {

/// The lesser id first.
using BodyPair = std::pair<BodyId, BodyId>;

/// Who touches whom, and how that changes. Bullet's callbacks for this are global, and a
/// reset would raise them.
class ContactBook {
public:
    /// Two bodies ended this step `distance` apart, having closed at `speed`.
    void note(BodyId one, BodyId other, double distance, double speed);
    /// Of a pair that has been noted in this step, either way round.
    void draw(ContactPoint point);
    /// Turns the step's notes into changes. A pair without one ends, unless it `isDormant`.
    void settle(const std::function<bool(const BodyPair&)>& isDormant);
    void endAllOf(BodyId body);

    std::vector<ContactPoint> points() const;
    std::vector<BodyId> partnersOf(BodyId body) const;
    std::vector<ContactChange> takeChanges() { return std::exchange(m_changes, {}); }

    /// On reading, pairs of bodies that are not there are left out.
    void archive(StateArchive& archive, bool isReading, const std::function<bool(BodyId)>& isThere);

private:
    struct Touching {
        bool isNew = false;
        bool isNoted = false;
        double speed = 0.0;
        std::vector<ContactPoint> points;
    };

    std::map<BodyPair, Touching> m_pairs;
    std::set<BodyPair> m_reversed;
    std::vector<ContactChange> m_changes;
};

} // namespace sandtable::physics
