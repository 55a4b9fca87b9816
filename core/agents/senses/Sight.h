#pragma once

#include "agents/PaintedLayer.h"

namespace sandtable {

class Sight {
public:
    /// The first thing that keeps a place out of view.
    enum class Verdict : std::uint8_t { InView, TooFar, OutsideCone, Blocked };

    Sight(const Fields& component, const BrainLibrary& library, int tickRate);

    /// `isSeen` is for a target that it sees already.
    double range(bool isSeen) const { return isSeen ? m_loseRange : m_range; }
    /// By range and angle alone.
    Verdict frame(const Pose& viewer, const Vec3& target, bool isSeen) const {
        const Vec3 offset = target - viewer.position;
        if (glm::dot(offset, offset) > range(isSeen) * range(isSeen)) {
            return Verdict::TooFar;
        }
        return isInCone(viewer.forward, offset) ? Verdict::InView : Verdict::OutsideCone;
    }
    bool isInCone(const Vec3& forward, const Vec3& offset) const {
        // Without the margin, rounding hides a target dead behind from a 360 degree cone.
        constexpr double margin = 1e-9;
        return glm::dot(onGround(offset), onGround(forward)) + margin >=
               m_halfAngleCosine * glm::length(onGround(offset));
    }
    /// From between two actors' feet to between their eyes.
    SightLine raised(SightLine line) const {
        line.from.y += m_eyeHeight;
        line.to.y += m_eyeHeight;
        return line;
    }

    /// What one tick in view adds to a meter that is full at 1.
    double suspicionOf(const Host& host, const Vec3& target, double distance) const;
    /// What one tick out of view takes from it.
    double calming() const { return m_calming; }

private:
    double m_range;
    double m_loseRange;
    double m_nearRange;
    double m_halfAngleCosine;
    double m_eyeHeight;
    double m_noticeTicks;
    double m_calming;
    PaintedLayer m_light;
};

} // namespace sandtable
