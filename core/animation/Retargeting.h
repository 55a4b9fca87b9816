#pragma once

#include "animation/Skeleton.h"

namespace sandtable {

/// Carries postures from one skeleton to another, whose bones keep their lengths. Limbs point as
/// the source's do, whatever the two rest poses, and the feet go where the source's do, scaled.
class Retargeting {
public:
    Retargeting(Skeleton source, Skeleton target);

    /// How much larger the target's steps are.
    double scale() const { return m_scale; }
    Posture operator()(const Posture& source) const;
    /// The same for frames that follow one another, `rate` a second. It also holds each foot still
    /// while the source's nearly is, which one frame alone cannot tell.
    std::vector<Posture> operator()(std::vector<Posture> frames, double rate) const;

private:
    /// A foot's ankle and toes, over the ground.
    using Sole = std::array<Vec2, 2>;
    struct Foothold {
        Sole source{};
        Sole target{};
        Vec2 shift{}; ///< From where the target's would be.

        void follow(const Sole& nextSource, const Sole& nextTarget, double seconds, double leg);
    };

    bool needsLegs() const {
        return m_source.bones != m_target.bones && m_source.isBiped() && m_target.isBiped();
    }
    void matchJoints();
    void alignLimbs();
    // `from` is placed, and turned to face as the target does.
    Posture turnedLike(const Posture& from) const;
    Vec3 goalOfAnkle(const Posture& from, int side) const;
    void plantFeet(Posture& posture, const Posture& from, const std::array<Vec3, 2>& goals) const;

    Skeleton m_source;
    Skeleton m_target;
    Quat m_turn;
    Posture m_sourceRest;        ///< Placed and turned.
    Posture m_targetRest;        ///< Placed.
    std::vector<int> m_followed; ///< For each of the target's bones, the source's or -1.
    std::vector<Quat> m_aligned; ///< What turns each from its own rest to the source's.
    double m_scale = 1.0;
};

} // namespace sandtable
