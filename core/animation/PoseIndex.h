#pragma once

#include <array>
#include <limits>
#include <span>
#include <vector>

namespace sandtable {

inline constexpr std::size_t poseFeatureCount = 27;
using PoseFeatures = std::array<float, poseFeatureCount>;

/// The sum of the squares of their differences.
float costBetween(const PoseFeatures& one, const PoseFeatures& other);

/// Finds the nearest of many poses, exactly, by brute force over 16 at a time. Like poses are
/// stored together, so a box round each 16, and round each 256, rejects most of them unseen. A
/// kd-tree would branch its way to nearly all its leaves in this many dimensions.
class PoseIndex {
public:
    struct Match {
        std::size_t pose = 0;
        float cost = std::numeric_limits<float>::infinity();
    };

    PoseIndex() = default;
    explicit PoseIndex(std::span<const PoseFeatures> poses);

    /// The first among equals. It has the cost `toBeat` if no pose costs less.
    Match nearest(const PoseFeatures& query,
                  float toBeat = std::numeric_limits<float>::infinity()) const;

private:
    static constexpr std::size_t lanes = 16;
    using Lanes = std::array<float, lanes>;
    /// By feature, so that one instruction works on several poses.
    using Block = std::array<Lanes, poseFeatureCount>;
    struct Boxes {
        Block low;
        Block high;
    };

    static Lanes gapsTo(const Boxes& boxes, const PoseFeatures& query);
    static std::vector<Boxes> boxesRound(std::size_t count, const auto& lowOf, const auto& highOf);
    void searchBlock(std::size_t block, const PoseFeatures& query, Match& best) const;
    void searchPage(std::size_t page, const PoseFeatures& query, Match& best) const;

    std::vector<std::size_t> m_order; ///< The pose in each lane of each block.
    std::vector<Block> m_blocks;
    std::vector<Boxes> m_pages;    ///< Each has the boxes of 16 blocks.
    std::vector<Boxes> m_chapters; ///< Each has the boxes of 16 pages.
};

} // namespace sandtable
