#include "animation/MotionDatabase.h"

namespace sandtable {

namespace {

struct FeatureGroup {
    unsigned size = 0;
    double weight = 1.0;
    /// With clips that all go one way at one speed, their wobble must not decide.
    double leastDeviation = 0.0;
};

std::array<FeatureGroup, 5> groupsOfFeatures(double height, double responsiveness) {
    return {{{6, 12 * responsiveness, 0.3 * height},
             {6, 3 * responsiveness, 0.3},
             {6, 0.75, 0.05 * height},
             {6, 1, 0.25 * height},
             {3, 3, 0.4 * height}}};
}

} // namespace

MotionDatabase::MotionDatabase(const std::map<std::uint32_t, const Take*>& takes, double height,
                               double responsiveness) {
    std::vector<PoseFeatures> poses;
    for (const auto& [clip, take] : takes) {
        const double end =
            take->loops() ? take->seconds() - 1e-6 : std::max(take->seconds() - endMargin, 0.0);
        for (std::size_t frame = 0; take->timeOf(frame) <= end; ++frame) {
            m_moments.push_back({clip, take->timeOf(frame)});
            poses.push_back(take->featuresAt(take->timeOf(frame)));
        }
    }
    const auto meanOf = [&](const auto& measure) {
        double sum = 0.0;
        for (const PoseFeatures& pose : poses) {
            sum += measure(pose);
        }
        return sum / std::max(static_cast<double>(poses.size()), 1.0);
    };
    // A group shares its deviation, or an axis that hardly moves would count as much as one that
    // does.
    std::size_t first = 0;
    for (const auto& [size, weight, leastDeviation] : groupsOfFeatures(height, responsiveness)) {
        double variance = 0.0;
        for (std::size_t feature = first; feature < first + size; ++feature) {
            const double mean = meanOf([&](const PoseFeatures& pose) { return pose[feature]; });
            variance += meanOf([&](const PoseFeatures& pose) {
                            return std::pow(pose[feature] - mean, 2);
                        }) /
                        size;
            m_means[feature] = static_cast<float>(mean);
        }
        std::fill_n(m_scales.begin() + first, size,
                    static_cast<float>(weight / std::max(std::sqrt(variance), leastDeviation)));
        first += size;
    }
    // Later places count for less, or with no clip of a stop it would stand while it still slid.
    for (std::size_t feature = 2; feature < 6; ++feature) {
        m_scales[feature] /= feature < 4 ? 4 : 8;
    }
    for (PoseFeatures& pose : poses) {
        pose = normalised(pose);
    }
    m_index = PoseIndex(poses);
}

PoseFeatures MotionDatabase::normalised(PoseFeatures features) const {
    for (std::size_t feature = 0; feature < features.size(); ++feature) {
        features[feature] = (features[feature] - m_means[feature]) * m_scales[feature];
    }
    return features;
}

std::optional<ClipTime> MotionDatabase::search(const PoseFeatures& query, float toBeat) const {
    const PoseIndex::Match match = m_index.nearest(query, toBeat);
    return match.cost < toBeat ? std::optional(m_moments[match.pose]) : std::nullopt;
}

} // namespace sandtable
