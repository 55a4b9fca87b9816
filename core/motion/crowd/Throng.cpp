#include "motion/crowd/Throng.h"

#include "motion/crowd/Courtesy.h"
#include "nav/mesh/Slide.h"

namespace sandtable {
namespace {

/// Zero unless the point is on an edge.
Vec2 inwardsFromEdge(const NavMesh::Polygon& polygon, const Vec2& point) {
    for (int edge = 0; edge < polygon.shape->corners; ++edge) {
        const auto [from, to] = polygon.edge(edge);
        if (const Vec2 along = to - from; std::abs(cross(along, point - from)) < 1e-6) {
            return -rightOf(glm::normalize(along));
        }
    }
    return {};
}

} // namespace

void Throng::step(std::span<Pedestrian> pedestrians, const Jobs& jobs) {
    arrange(pedestrians, jobs);
    parallelFor(jobs, m_grid.size(), [&](const Batch& batch) {
        for (auto slot = static_cast<std::uint32_t>(batch.begin); slot < batch.end; ++slot) {
            Pedestrian& result = pedestrians[m_grid.indexAt(slot)];
            m_neighbours[slot].count = m_neighbours[slot].close = 0;
            if (result.role != Pedestrian::Role::Fixed) {
                findNeighbours(slot);
                avoid(slot, result);
            }
            m_after[slot] = onGround(result.place.point);
        }
    });
    separate(pedestrians, jobs);
}

void Throng::arrange(std::span<const Pedestrian> pedestrians, const Jobs& jobs) {
    m_grid.clear();
    m_widest = 0.0;
    double radii = 0.0;
    double count = 0.0;
    for (std::uint32_t index = 0; index < pedestrians.size(); ++index) {
        if (const Pedestrian& one = pedestrians[index]; one.role != Pedestrian::Role::Absent) {
            m_grid.add(index, onGround(one.place.point));
            m_widest = std::max<double>(m_widest, one.radius);
            radii += one.radius;
            ++count;
        }
    }
    m_grid.sort(7 * radii / std::max(count, 1.0));
    m_slots.assign(pedestrians.size(), UINT32_MAX);
    m_x.resize(m_grid.size());
    m_z.resize(m_grid.size());
    m_before.resize(m_grid.size());
    m_neighbours.resize(m_grid.size());
    m_after.resize(m_grid.size());
    parallelFor(jobs, m_grid.size(), [&](const Batch& batch) {
        for (std::size_t slot = batch.begin; slot < batch.end; ++slot) {
            m_slots[m_grid.indexAt(slot)] = static_cast<std::uint32_t>(slot);
            m_before[slot] = pedestrians[m_grid.indexAt(slot)];
            m_x[slot] = m_before[slot].place.point.x;
            m_z[slot] = m_before[slot].place.point.z;
        }
    });
}

void Throng::findNeighbours(std::uint32_t slot) {
    const Pedestrian& own = m_before[slot];
    const Vec2 at(m_x[slot], m_z[slot]);
    const double lookAhead =
        std::max(Avoidance::horizon * glm::length(own.velocity), 3.0 * own.radius);
    const double range = own.radius + m_widest + lookAhead;
    Neighbours& found = m_neighbours[slot];
    std::array<double, Avoidance::mostNeighbours> gaps{};
    m_grid.forEachRun(at, range, [&](std::size_t begin, std::size_t end) {
        // Only a pile has more, and looking through all of that would take quadratic time.
        constexpr std::size_t mostInARun = 128;
        if (end - begin > mostInARun) {
            begin =
                std::clamp<std::size_t>(slot, begin + (mostInARun / 2), end - (mostInARun / 2)) -
                (mostInARun / 2);
            end = begin + mostInARun;
        }
        std::array<std::uint32_t, mostInARun> near;
        std::size_t count = 0;
        for (std::size_t other = begin; other < end; ++other) {
            const double x = m_x[other] - at.x;
            const double z = m_z[other] - at.y;
            near[count] = static_cast<std::uint32_t>(other);
            count += static_cast<std::size_t>((x * x) + (z * z) < range * range) &
                     static_cast<std::size_t>(other != slot);
        }
        for (const std::uint32_t other : std::span(near).first(count)) {
            const Pedestrian& theirs = m_before[other];
            const double gap =
                glm::distance(at, onGround(theirs.place.point)) - own.radius - theirs.radius;
            const double rise = theirs.place.point.y - own.place.point.y;
            if (gap > lookAhead || rise >= own.height || -rise >= theirs.height ||
                (found.count == gaps.size() && gap >= gaps.back())) {
                continue;
            }
            found.count += found.count < gaps.size() ? 1 : 0;
            std::size_t place = found.count - 1;
            for (; place > 0 && gaps[place - 1] > gap; --place) {
                gaps[place] = gaps[place - 1];
                found.slots[place] = found.slots[place - 1];
            }
            gaps[place] = gap;
            found.slots[place] = other;
        }
    });
    const double nearEnough = own.radius / 2;
    while (found.close < found.count && gaps[found.close] < nearEnough) {
        ++found.close;
    }
}

Vec2 Throng::offsetBetween(const Vec2& from, const Vec2& to, std::uint32_t slot,
                           std::uint32_t other) const {
    if (const Vec2 offset = to - from; glm::dot(offset, offset) > 1e-12) {
        return offset;
    }
    return spreadDirection(m_grid.indexAt(slot) + m_grid.indexAt(other)) *
           (slot < other ? 1e-6 : -1e-6);
}

void Throng::avoid(std::uint32_t slot, Pedestrian& result) {
    const Pedestrian& own = m_before[slot];
    Neighbours& neighbours = m_neighbours[slot];
    Avoidance avoidance(own.velocity);
    bool isHeadOn = false;
    Vec2 wanted = own.wanted;
    for (std::size_t index = 0; index < neighbours.count; ++index) {
        const Pedestrian& other = m_before[neighbours.slots[index]];
        const Vec2 offset = offsetBetween(onGround(own.place.point), onGround(other.place.point),
                                          slot, neighbours.slots[index]);
        const double share = shareOf(own, other);
        const double room = own.radius + other.radius;
        neighbours.shares[index] = static_cast<float>(share);
        avoidance.add(offset,
                      own.velocity -
                          (share > 0.5 ? pressingVelocity(other, own, -offset) : other.velocity),
                      room, share);
        if (!own.isGoing() && other.isGoing() && share > 0.5) {
            wanted += stepAside(other, -offset, room);
        }
        isHeadOn = isHeadOn || meetsHeadOn(own, other, offset);
        noteNeighbour(result, other, index < neighbours.close);
    }
    Vec2 velocity = avoidance.nearestTo(wanted);
    if (velocity != own.wanted) {
        result.isCrowded = true;
        // Both keep to the right, or two that meet squarely would only slow down.
        if (isHeadOn) {
            velocity = avoidance.nearestTo(wanted + (rightOf(wanted) * 0.15));
        }
        constexpr double dodgingSpeed = 2.0;
        velocity = noLongerThan(velocity, std::max(glm::length(own.wanted), dodgingSpeed));
    }
    stride(result, velocity);
}

Vec2 Throng::pushOn(std::uint32_t slot, const Pedestrian& own) const {
    const Neighbours& neighbours = m_neighbours[slot];
    Vec2 push(0.0);
    double deepest = 0.0;
    for (std::size_t index = 0; index < neighbours.close; ++index) {
        const std::uint32_t other = neighbours.slots[index];
        const Vec2 offset = offsetBetween(m_after[slot], m_after[other], slot, other);
        const double room = m_before[slot].radius + m_before[other].radius;
        // With some slack, so that those who have been parted come to rest.
        if (const double squared = glm::dot(offset, offset); squared < 0.99 * room * room) {
            const double distance = std::sqrt(squared);
            push -= offset * (((room / distance) - 1) * neighbours.shares[index]);
            deepest = std::max(deepest, (0.95 * room) - distance);
        }
    }
    // A row that is squeezed against a wall would otherwise never buckle.
    if (deepest > 0) {
        push += inwardsFromEdge(own.mesh->polygon(own.place.polygon), m_after[slot]) * deepest;
    }
    // Less than all, since the neighbours move at the same time.
    return noLongerThan(push * 0.6, m_before[slot].radius / 4);
}

void Throng::separate(std::span<Pedestrian> pedestrians, const Jobs& jobs) {
    constexpr int passes = 3;
    m_pressed.clear();
    for (std::uint32_t slot = 0; slot < m_neighbours.size(); ++slot) {
        if (m_neighbours[slot].close > 0) {
            m_pressed.push_back(slot);
        }
    }
    for (int pass = 0; pass < passes && !m_pressed.empty(); ++pass) {
        parallelFor(jobs, m_pressed.size(), [&](const Batch& batch) {
            for (const std::uint32_t slot : batch.of(m_pressed)) {
                Pedestrian& result = pedestrians[m_grid.indexAt(slot)];
                if (const Vec2 push = pushOn(slot, result); push != Vec2(0.0)) {
                    result.place = slide(*result.mesh, result.place, m_after[slot] + push);
                    result.isCrowded = true;
                }
            }
        });
        for (const std::uint32_t slot : m_pressed) {
            m_after[slot] = onGround(pedestrians[m_grid.indexAt(slot)].place.point);
        }
    }
}

std::vector<std::uint32_t> Throng::neighboursOf(std::uint32_t pedestrian) const {
    std::vector<std::uint32_t> found;
    if (pedestrian < m_slots.size() && m_slots[pedestrian] < m_grid.size()) {
        const Neighbours& neighbours = m_neighbours[m_slots[pedestrian]];
        for (const std::uint32_t slot : std::span(neighbours.slots).first(neighbours.count)) {
            found.push_back(m_grid.indexAt(slot));
        }
    }
    return found;
}

} // namespace sandtable
