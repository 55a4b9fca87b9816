#include "animation/BasicPerson.h"
#include "animation/MotionDatabase.h"
#include "base/Random.h"
#include "tests/bench/Comparison.h"
#include "tests/support/Gaits.h"

#include <fmt/format.h>

#include <deque>

namespace sandtable {
namespace {

constexpr std::size_t matchedPoses = 100'000;
constexpr std::size_t matchQueries = 200;

double drawBetween(SplitMix64& random, double low, double high) {
    return std::lerp(low, high, static_cast<double>(random.next() % 100'000) / 100'000);
}

struct PosesAndQueries {
    std::vector<PoseFeatures> poses;
    std::vector<PoseFeatures> queries;
};

/// Strides of every speed and turn, in no order. A query is one frame's pose with another's
/// trajectory, as when an actor changes its mind, and the search has nothing to beat.
PosesAndQueries strides() {
    SplitMix64 random(7);
    const Skeleton person = skeletonOf(basicBones());
    std::deque<Take> takes;
    std::map<std::uint32_t, const Take*> byClip;
    for (std::size_t frames = 0; frames < matchedPoses; frames += takes.back().frames() - 1) {
        const Stride stride{drawBetween(random, 0.2, 5), drawBetween(random, -120, 120)};
        takes.emplace_back(clipOf("stride", strideKeys(stride)), person, person);
        byClip.emplace(byClip.size(), &takes.back());
    }
    const MotionDatabase database(byClip, person.height(), 1);
    PosesAndQueries made;
    for (const ClipTime& moment : std::span(database.moments()).first(matchedPoses)) {
        made.poses.push_back(database.normalised(takes[moment.clip].featuresAt(moment.seconds)));
    }
    while (made.queries.size() < matchQueries) {
        made.queries.push_back(made.poses[random.next() % matchedPoses]);
        std::copy_n(made.poses[random.next() % matchedPoses].begin(), 12,
                    made.queries.back().begin());
    }
    return made;
}

/// The worst case, which no motion gives: no frame is like the one before.
PosesAndQueries noise() {
    SplitMix64 random(8);
    PosesAndQueries made{std::vector<PoseFeatures>(matchedPoses),
                         std::vector<PoseFeatures>(matchQueries)};
    for (std::vector<PoseFeatures>* list : {&made.poses, &made.queries}) {
        for (PoseFeatures& pose : *list) {
            std::ranges::generate(pose,
                                  [&] { return static_cast<float>(drawBetween(random, -1, 1)); });
        }
    }
    return made;
}

template <PosesAndQueries (*Make)()>
class MatchingWorkload {
public:
    void runOurs() {
        std::ranges::transform(m_data.queries, m_ours.begin(), [this](const PoseFeatures& query) {
            return m_index.nearest(query).pose;
        });
    }
    void runBaseline() {
        std::ranges::transform(m_data.queries, m_plain.begin(),
                               [this](const PoseFeatures& query) { return plainSearch(query); });
    }
    std::string check() {
        runOurs();
        runBaseline();
        if (m_ours != m_plain) {
            throw std::runtime_error("The two sides find different poses.");
        }
        return fmt::format("both sides find the same of {} poses for each of {} queries",
                           m_data.poses.size(), m_ours.size());
    }

private:
    std::size_t plainSearch(const PoseFeatures& query) const {
        PoseIndex::Match best;
        for (std::size_t pose = 0; pose < m_data.poses.size(); ++pose) {
            float cost = 0;
            for (std::size_t feature = 0; feature < poseFeatureCount; ++feature) {
                const float difference = m_data.poses[pose][feature] - query[feature];
                cost += difference * difference;
            }
            if (cost < best.cost) {
                best = {pose, cost};
            }
        }
        return best.pose;
    }

    PosesAndQueries m_data = Make();
    PoseIndex m_index{m_data.poses};
    std::vector<std::size_t> m_ours = std::vector<std::size_t>(matchQueries);
    std::vector<std::size_t> m_plain = m_ours;
};

template <PosesAndQueries (*Make)()>
Comparison matchingOf(const std::string& name) {
    const Lazy<MatchingWorkload<Make>> work;
    return {name, [=] { work->runOurs(); }, [=] { work->runBaseline(); },
            [=] { return work->check(); }};
}

} // namespace

std::vector<Comparison> matchingComparisons() {
    return {matchingOf<strides>("motion_match"), matchingOf<noise>("motion_match_noise")};
}

} // namespace sandtable
