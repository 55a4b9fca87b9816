#include "animation/PoseIndex.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace sandtable {
namespace {

std::size_t widestFeature(std::span<const PoseFeatures> poses,
                          std::span<const std::size_t> chosen) {
    PoseFeatures sums{};
    PoseFeatures squares{};
    for (const std::size_t pose : chosen) {
        for (std::size_t feature = 0; feature < poseFeatureCount; ++feature) {
            sums[feature] += poses[pose][feature];
            squares[feature] += poses[pose][feature] * poses[pose][feature];
        }
    }
    for (std::size_t feature = 0; feature < poseFeatureCount; ++feature) {
        squares[feature] -= sums[feature] * sums[feature] / static_cast<float>(chosen.size());
    }
    return static_cast<std::size_t>(std::ranges::max_element(squares) - squares.begin());
}

/// Splits at a power of two, so that no split falls inside a block or a page.
void gatherAlike(std::span<const PoseFeatures> poses, std::span<std::size_t> order,
                 std::size_t blockSize) {
    if (order.size() <= blockSize) {
        return;
    }
    const std::size_t feature = widestFeature(poses, order);
    const std::size_t split = std::bit_floor(order.size() - 1);
    std::ranges::nth_element(order, order.begin() + static_cast<std::ptrdiff_t>(split), {},
                             [&](std::size_t pose) { return poses[pose][feature]; });
    gatherAlike(poses, order.first(split), blockSize);
    gatherAlike(poses, order.subspan(split), blockSize);
}

} // namespace

// Every sum here adds the features in one order, so that all give the same float.
float costBetween(const PoseFeatures& one, const PoseFeatures& other) {
    float cost = 0.0F;
    for (std::size_t feature = 0; feature < poseFeatureCount; ++feature) {
        cost += (one[feature] - other[feature]) * (one[feature] - other[feature]);
    }
    return cost;
}

// Lanes that are left over repeat the last, which then never costs less than it did.
std::vector<PoseIndex::Boxes> PoseIndex::boxesRound(std::size_t count, const auto& lowOf,
                                                    const auto& highOf) {
    std::vector<Boxes> groups((count + lanes - 1) / lanes);
    for (std::size_t place = 0; place < groups.size() * lanes; ++place) {
        const std::size_t item = std::min(place, count - 1);
        for (std::size_t feature = 0; feature < poseFeatureCount; ++feature) {
            groups[place / lanes].low[feature][place % lanes] =
                std::ranges::min(lowOf(item)[feature]);
            groups[place / lanes].high[feature][place % lanes] =
                std::ranges::max(highOf(item)[feature]);
        }
    }
    return groups;
}

PoseIndex::PoseIndex(std::span<const PoseFeatures> poses)
    : m_order(poses.size()), m_blocks((poses.size() + lanes - 1) / lanes) {
    std::iota(m_order.begin(), m_order.end(), 0);
    gatherAlike(poses, m_order, lanes);
    // Lanes that are left over have the last pose once more.
    m_order.resize(m_blocks.size() * lanes, m_order.empty() ? 0 : m_order.back());
    for (std::size_t place = 0; place < m_blocks.size() * lanes; ++place) {
        for (std::size_t feature = 0; feature < poseFeatureCount; ++feature) {
            m_blocks[place / lanes][feature][place % lanes] = poses[m_order[place]][feature];
        }
    }
    const auto blockAt = [this](std::size_t block) -> const Block& { return m_blocks[block]; };
    m_pages = boxesRound(m_blocks.size(), blockAt, blockAt);
    m_chapters = boxesRound(
        m_pages.size(), [this](std::size_t page) -> const Block& { return m_pages[page].low; },
        [this](std::size_t page) -> const Block& { return m_pages[page].high; });
}

PoseIndex::Lanes PoseIndex::gapsTo(const Boxes& boxes, const PoseFeatures& query) {
    Lanes gaps{};
    for (std::size_t feature = 0; feature < poseFeatureCount; ++feature) {
        const float wanted = query[feature];
        const float* low = boxes.low[feature].data();
        const float* high = boxes.high[feature].data();
        // With no branch in it, so that it is vectorised: x + |x| is 2x, or 0 for x below 0.
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const float under = low[lane] - wanted;
            const float over = wanted - high[lane];
            const float gap = ((under + std::abs(under)) + (over + std::abs(over))) * 0.5F;
            gaps[lane] += gap * gap;
        }
    }
    return gaps;
}

void PoseIndex::searchBlock(std::size_t block, const PoseFeatures& query, Match& best) const {
    constexpr std::size_t stage = 9;
    Lanes costs{};
    for (std::size_t first = 0; first < poseFeatureCount; first += stage) {
        for (std::size_t feature = first; feature < first + stage; ++feature) {
            const float wanted = query[feature];
            const float* values = m_blocks[block][feature].data();
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                costs[lane] += (values[lane] - wanted) * (values[lane] - wanted);
            }
        }
        int hopeful = 0;
        for (const float cost : costs) {
            hopeful += cost <= best.cost ? 1 : 0;
        }
        if (hopeful == 0) {
            return;
        }
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::size_t pose = m_order[(block * lanes) + lane];
        if (std::pair(costs[lane], pose) < std::pair(best.cost, best.pose)) {
            best = {pose, costs[lane]};
        }
    }
}

void PoseIndex::searchPage(std::size_t page, const PoseFeatures& query, Match& best) const {
    const Lanes gaps = gapsTo(m_pages[page], query);
    for (std::size_t lane = 0; lane < lanes && (page * lanes) + lane < m_blocks.size(); ++lane) {
        if (gaps[lane] <= best.cost) {
            searchBlock((page * lanes) + lane, query, best);
        }
    }
}

PoseIndex::Match PoseIndex::nearest(const PoseFeatures& query, float toBeat) const {
    std::vector<float> gaps;
    gaps.reserve(m_chapters.size() * lanes);
    for (const Boxes& chapter : m_chapters) {
        const Lanes own = gapsTo(chapter, query);
        gaps.insert(gaps.end(), own.begin(), own.end());
    }
    gaps.resize(m_pages.size());
    Match best{.cost = toBeat};
    // The likeliest page first, so that the rest have much to beat.
    const auto likeliest = static_cast<std::size_t>(std::ranges::min_element(gaps) - gaps.begin());
    for (std::size_t step = 0; step < gaps.size(); ++step) {
        if (const std::size_t page = (likeliest + step) % gaps.size(); gaps[page] <= best.cost) {
            searchPage(page, query, best);
        }
    }
    return best;
}

} // namespace sandtable
