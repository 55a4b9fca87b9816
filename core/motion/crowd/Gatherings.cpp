#include "motion/crowd/Gatherings.h"

namespace sandtable {

void Gatherings::count(std::span<Pedestrian> pedestrians) {
    m_hemmedIn.clear();
    m_counts.clear();
    for (Pedestrian& one : pedestrians) {
        if (one.role == Pedestrian::Role::Walking && one.isHemmedIn) {
            m_hemmedIn.push_back(&one);
            m_counts.emplace_back(spotOf(one), 0);
        }
    }
    if (m_hemmedIn.empty()) {
        return;
    }
    std::ranges::sort(m_counts);
    for (const Pedestrian& one : pedestrians) {
        if (std::uint32_t* count =
                one.role == Pedestrian::Role::Settled ? countAt(spotOf(one)) : nullptr) {
            ++*count;
        }
    }
    for (Pedestrian* one : m_hemmedIn) {
        one->settledAtGoal = *countAt(spotOf(*one));
    }
}

Gatherings::Spot Gatherings::spotOf(const Pedestrian& pedestrian) {
    const Vec2 spot = glm::round(glm::clamp(pedestrian.goal, -maxCoordinate, maxCoordinate));
    return {static_cast<int>(spot.x), static_cast<int>(spot.y)};
}

std::uint32_t* Gatherings::countAt(const Spot& spot) {
    const auto found = std::ranges::lower_bound(m_counts, std::pair(spot, 0U));
    return found != m_counts.end() && found->first == spot ? &found->second : nullptr;
}

} // namespace sandtable
