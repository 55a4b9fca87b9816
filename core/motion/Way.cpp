#include "motion/Way.h"

namespace sandtable {

void Way::follow(const Path& path, const Vec3& position, double shortBy) {
    end();
    m_corners.assign(m_isOnLink ? 1 : 0, m_isOnLink ? Vec3(next()) : position);
    m_legs.assign(m_corners.size(), leg());
    m_next = 0;
    const std::size_t offset = m_corners.size();
    m_corners.insert(m_corners.end(), path.points.begin(), path.points.end());
    m_legs.resize(m_corners.size(), Leg::Walk);
    for (const PathLink& link : path.links) {
        m_legs[offset + link.end] = link.kind == LinkKind::Teleport ? Leg::Teleport : Leg::Link;
        m_crossings.insert(m_crossings.begin(), {link.crossing, hashOf(link.id.text())});
    }
    // The floor's own height is a little off the line that the actor was walking.
    if (offset == 0 && m_corners.size() > 1 && m_legs[1] == Leg::Walk &&
        glm::distance(onGround(position), onGround(m_corners.front())) < 1e-6) {
        m_corners.erase(m_corners.begin());
        m_legs.erase(m_legs.begin());
    }
    shorten(shortBy, position);
    m_beyond = 0.0;
    for (std::size_t corner = 1; corner < m_corners.size(); ++corner) {
        m_beyond += lengthTo(corner, m_corners[corner - 1]);
    }
    copyNearest();
}

void Way::copyNearest() {
    const auto legAt = [this](std::size_t corner) {
        return corner < m_legs.size() ? std::optional(m_legs[corner]) : std::nullopt;
    };
    m_leg = legAt(m_next);
    m_legAfter = legAt(m_next + 1);
    if (m_leg) {
        m_nextCorner = m_corners[m_next];
        m_lastCorner = m_corners[m_next > 0 ? m_next - 1 : 0];
    }
}

void Way::shorten(double distance, const Vec3& position) {
    while (distance > 0 && !m_corners.empty() && m_legs.back() == Leg::Walk) {
        const Vec3 before = m_corners.size() > 1 ? m_corners[m_corners.size() - 2] : position;
        const double length = glm::distance(before, m_corners.back());
        if (length > distance) {
            m_corners.back() = glm::mix(m_corners.back(), before, distance / length);
            return;
        }
        distance -= length;
        m_corners.pop_back();
        m_legs.pop_back();
    }
}

void Way::end() {
    m_corners.resize(m_isOnLink ? m_next + 1 : 0);
    m_legs.resize(m_corners.size());
    m_crossings.erase(m_crossings.begin(), m_crossings.end() - (m_isOnLink ? 1 : 0));
    m_next = m_isOnLink ? m_next : 0;
    copyNearest();
    m_beyond = 0.0;
}

bool Way::isCrossedBy(const Box& place, const Vec3& position) const {
    Vec3 from = position;
    return std::ranges::any_of(cornersAhead(), [&](const Vec3& corner) {
        return place.isCrossedBy(std::exchange(from, corner), corner);
    });
}

void Way::passCorner() {
    if (leg() != Leg::Walk) {
        m_crossings.pop_back();
    }
    ++m_next;
    copyNearest();
    m_beyond = legAfter() ? std::max(m_beyond - lengthTo(m_next, m_corners[m_next - 1]), 0.0) : 0.0;
    m_isOnLink = false;
}

void Way::backToLast() {
    m_beyond += lengthTo(m_next, m_corners[m_next - 1]);
    --m_next;
    // It may be the far end of a link, which is not to be crossed again.
    if (m_legs[m_next] != Leg::Walk) {
        m_corners.erase(m_corners.begin(), m_corners.begin() + m_next);
        m_legs.erase(m_legs.begin(), m_legs.begin() + m_next);
        m_next = 0;
        m_legs.front() = Leg::Walk;
    }
    copyNearest();
}

bool Way::advance(Vec3& position, double pace, double seconds, bool finishes,
                  std::vector<LinkStep>& linkSteps) {
    bool teleported = false;
    for (; !isEmpty(); passCorner()) {
        if (leg() != Leg::Walk) {
            if (!m_isOnLink) {
                linkSteps.push_back({m_crossings.back().link, true});
            }
            if (!cross(position, pace, seconds, finishes)) {
                break;
            }
            linkSteps.push_back({m_crossings.back().link, false});
            teleported = teleported || leg() == Leg::Teleport;
        } else if (const double gap = lengthTo(m_next, position);
                   gap > pace * seconds && !finishes) {
            position += (next() - position) * (pace * seconds / gap);
            break;
        } else {
            seconds = gap < pace * seconds ? seconds - (gap / pace) : 0.0;
        }
        position = next();
    }
    return teleported;
}

bool Way::cross(Vec3& position, double pace, double& seconds, bool finishes) {
    if (!std::exchange(m_isOnLink, true)) {
        m_linkStart = position;
        m_linkShare = 0.0;
    }
    const Crossing& crossing = m_crossings.back().crossing;
    const double whole = crossing.seconds > 0
                             ? crossing.seconds
                             : lengthTo(m_next, m_linkStart) / std::max(pace, 1e-9);
    const double rest = whole * (1 - m_linkShare);
    if (rest <= seconds + 1e-9 || (finishes && crossing.seconds == 0)) {
        seconds = std::max(seconds - rest, 0.0);
        return true;
    }
    m_linkShare += seconds / whole;
    if (leg() == Leg::Link) {
        position = crossing.pointBetween(m_linkStart, next(), m_linkShare);
    }
    return false;
}

void Way::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_beyond, m_next, m_isOnLink, m_linkStart, m_linkShare);
    archive.list("crossings", m_crossings);
    archive.list("corners", m_corners);
    archive.list("legs", m_legs);
    if (!archive.isRestoring()) {
        return;
    }
    const auto isLink = [](Leg leg) { return leg != Leg::Walk; };
    if (m_legs.size() != m_corners.size() || m_next + (m_isOnLink ? 1U : 0U) > m_corners.size() ||
        std::count_if(m_legs.begin() + m_next, m_legs.end(), isLink) != std::ssize(m_crossings) ||
        (m_isOnLink && !isLink(m_legs[m_next]))) {
        clear();
    }
    copyNearest();
}

} // namespace sandtable
