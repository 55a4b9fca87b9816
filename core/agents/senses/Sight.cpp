#include "agents/senses/Sight.h"

namespace sandtable {

Sight::Sight(const Fields& component, const BrainLibrary& library, int tickRate)
    : m_range(component.get<double>("range")),
      m_loseRange(std::max(m_range, component.get<double>("lose_range"))),
      m_nearRange(component.get<double>("near_range")),
      m_halfAngleCosine(std::cos(glm::radians(component.get<double>("angle") / 2))),
      m_eyeHeight(component.get<double>("eye_height")),
      m_noticeTicks(component.get<double>("notice_time") * tickRate),
      m_calming(1 / std::max(component.get<double>("calm_time") * tickRate, 1.0)),
      m_light(library, component.get<Id>("light")) {}

double Sight::suspicionOf(const Host& host, const Vec3& target, double distance) const {
    const double light = distance < m_nearRange ? 1.0 : m_light.at(host, target);
    if (light <= 0 || m_noticeTicks == 0) {
        return light > 0 ? 1.0 : 0.0;
    }
    return light * (2 - (distance < m_range ? distance / m_range : 1.0)) / m_noticeTicks;
}

} // namespace sandtable
