#include "physics/ContactBook.h"

#include "physics/Bounds.h"
#include "physics/LiveBody.h"

namespace sandtable::physics {
namespace {

struct SavedPair {
    BodyPair pair;
    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, pair.first, pair.second); }
};

struct SavedChange {
    ContactChange change;
    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, change.first, change.second, change.began, change.speed);
    }
};

} // namespace

void ContactBook::note(BodyId one, BodyId other, double distance, double speed) {
    const BodyPair pair = std::minmax(one, other);
    auto found = m_pairs.find(pair);
    if (found == m_pairs.end() && distance <= touchingGap) {
        found = m_pairs.emplace(pair, Touching{.isNew = true}).first;
        m_reversed.emplace(pair.second, pair.first);
    }
    if (found != m_pairs.end() && distance <= partingGap) {
        Touching& touching = found->second;
        if (!std::exchange(touching.isNoted, true)) {
            touching.points.clear();
        }
        touching.speed = std::max(touching.speed, bounded(speed, 0, topForce));
    }
}

void ContactBook::draw(ContactPoint point) {
    if (point.first > point.second) {
        std::swap(point.first, point.second);
        point.normal = -point.normal;
    }
    if (const auto found = m_pairs.find({point.first, point.second}); found != m_pairs.end()) {
        found->second.points.push_back(point);
    }
}

void ContactBook::settle(const std::function<bool(const BodyPair&)>& isDormant) {
    for (auto entry = m_pairs.begin(); entry != m_pairs.end();) {
        auto& [pair, touching] = *entry;
        if (std::exchange(touching.isNew, false)) {
            m_changes.push_back({pair.first, pair.second, true, touching.speed});
        }
        if (std::exchange(touching.isNoted, false) || isDormant(pair)) {
            ++entry;
        } else {
            m_changes.push_back({pair.first, pair.second});
            m_reversed.erase({pair.second, pair.first});
            entry = m_pairs.erase(entry);
        }
    }
}

void ContactBook::endAllOf(BodyId body) {
    for (const BodyId partner : partnersOf(body)) {
        const BodyPair pair = std::minmax(body, partner);
        m_pairs.erase(pair);
        m_reversed.erase({pair.second, pair.first});
        m_changes.push_back({pair.first, pair.second});
    }
}

std::vector<ContactPoint> ContactBook::points() const {
    std::vector<ContactPoint> all;
    for (const auto& [pair, touching] : m_pairs) {
        all.insert(all.end(), touching.points.begin(), touching.points.end());
    }
    return all;
}

std::vector<BodyId> ContactBook::partnersOf(BodyId body) const {
    std::vector<BodyId> partners;
    for (auto pair = m_reversed.lower_bound({body, 0});
         pair != m_reversed.end() && pair->first == body; ++pair) {
        partners.push_back(pair->second);
    }
    for (auto entry = m_pairs.lower_bound({body, 0});
         entry != m_pairs.end() && entry->first.first == body; ++entry) {
        partners.push_back(entry->first.second);
    }
    return partners;
}

void ContactBook::archive(StateArchive& archive, bool isReading,
                          const std::function<bool(BodyId)>& isThere) {
    std::vector<SavedPair> pairs(m_pairs.size());
    std::ranges::transform(m_pairs, pairs.begin(),
                           [](const auto& entry) { return SavedPair{entry.first}; });
    std::vector<SavedChange> changes(m_changes.size());
    std::ranges::transform(m_changes, changes.begin(),
                           [](const ContactChange& change) { return SavedChange{change}; });
    archive.list("pairs", pairs);
    archive.list("changes", changes);
    if (!isReading) {
        return;
    }
    *this = {};
    for (const auto& [pair] : pairs) {
        if (pair.first < pair.second && isThere(pair.first) && isThere(pair.second)) {
            m_pairs.try_emplace(pair);
            m_reversed.emplace(pair.second, pair.first);
        }
    }
    for (auto& [change] : changes) {
        change.speed = bounded(change.speed, 0, topForce);
        m_changes.push_back(change);
    }
}

} // namespace sandtable::physics
