#pragma once

#include "animation/Clip.h"
#include "animation/PoseIndex.h"
#include "animation/Skeleton.h"

namespace sandtable {

/// Where a character will be a third of a second from now, and two and three thirds, in its own
/// space: x is ahead, and y to the right.
struct Trajectory {
    static constexpr double interval = 1.0 / 3;

    std::array<Vec2, 3> places{};
    std::array<Vec2, 3> facings{{{1, 0}, {1, 0}, {1, 0}}};
    Vec2 velocity{}; ///< Now. It stands for that of the hips.

    /// Places and facings come first, since they tell poses apart soonest.
    void putInto(PoseFeatures& features) const;
    static Trajectory in(const PoseFeatures& features);
};

/// A clip that is ready for one skeleton to play: trimmed, retargeted, and parted into its way over
/// the ground and the postures that go along that.
class Take {
public:
    /// `source` is the clip's own skeleton, and has a bone for each of its tracks.
    Take(const Clip& clip, const Skeleton& source, const Skeleton& target);
    /// Standing still, at rest.
    explicit Take(const Skeleton& skeleton);

    bool loops() const { return m_loops; }
    double seconds() const { return m_seconds; }
    std::size_t frames() const { return m_postures.size(); }
    double timeOf(std::size_t frame) const { return static_cast<double>(frame) * m_interval; }
    /// Round again if it loops, and otherwise held at its ends.
    double within(double seconds) const;

    /// In an actor's space, which follows the way.
    Posture postureAt(double seconds) const;
    double speedAt(double seconds) const;
    /// The trajectory's places and facings; where each foot is; how fast each goes; and the hips.
    PoseFeatures featuresAt(double seconds) const;

private:
    /// x, z and the facing in radians. It goes on past the ends.
    Vec3 wayAt(double seconds) const;
    Transform frameAt(double seconds) const;
    void findWay(const Skeleton& skeleton, double addedSpeed);
    std::vector<Vec3> smoothedWay() const;
    void closeLoop();
    PoseFeatures measure(std::size_t frame, const std::vector<std::array<Vec3, 3>>& points) const;

    bool m_loops = true;
    double m_seconds = 1.0;
    double m_interval = 1.0;
    std::vector<Posture> m_postures; ///< At least two.
    std::vector<Vec3> m_way;
    std::vector<PoseFeatures> m_features;
};

} // namespace sandtable
