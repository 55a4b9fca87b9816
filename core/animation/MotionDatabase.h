#pragma once

#include "animation/Take.h"

#include <map>

namespace sandtable {

/// A moment of one of a library's clips. A clip that is not there is the rest pose.
struct ClipTime {
    static constexpr std::uint32_t rest = UINT32_MAX;

    std::uint32_t clip = rest;
    double seconds = 0.0;

    bool operator==(const ClipTime&) const = default;
};

/// The frames that motion matching chooses among.
class MotionDatabase {
public:
    /// A clip that does not loop is not entered this near its end, in seconds.
    static constexpr double endMargin = 0.2;

    /// `takes` are by their clips, and for a skeleton of this `height`. `responsiveness` weighs the
    /// trajectory against the pose.
    MotionDatabase(const std::map<std::uint32_t, const Take*>& takes, double height,
                   double responsiveness);

    bool has(std::uint32_t clip) const {
        return std::ranges::binary_search(m_moments, clip, {}, &ClipTime::clip);
    }
    /// Less the database's mean, over the deviation of each one's group, and weighted.
    PoseFeatures normalised(PoseFeatures features) const;
    /// `query` is normalised. Nothing unless a frame costs less than `toBeat`.
    std::optional<ClipTime> search(const PoseFeatures& query, float toBeat) const;
    const std::vector<ClipTime>& moments() const { return m_moments; }

private:
    PoseFeatures m_means{};
    PoseFeatures m_scales{};
    std::vector<ClipTime> m_moments;
    PoseIndex m_index;
};

} // namespace sandtable
