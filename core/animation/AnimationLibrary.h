#pragma once

#include "animation/MotionDatabase.h"

#include <mutex>

namespace sandtable {

/// Skeletons and clips, each in order of id. What is worked out from them is kept from its first
/// use, and lasts as long as this. Any thread may ask.
class AnimationLibrary {
public:
    AnimationLibrary() = default;
    AnimationLibrary(std::vector<Skeleton> skeletons, std::vector<Clip> clips)
        : m_skeletons(std::move(skeletons)), m_clips(std::move(clips)) {}

    const std::vector<Skeleton>& skeletons() const { return m_skeletons; }
    const std::vector<Clip>& clips() const { return m_clips; }
    /// Null if its skeleton is missing, or is not the one that it has tracks for.
    const Skeleton* skeletonOf(const Clip& clip) const;

    /// `skeleton` is one of its own. For a clip that cannot be played, it is the rest pose.
    const Take& take(const Skeleton& skeleton, std::uint32_t clip) const;
    const MotionDatabase& database(const Skeleton& skeleton, const std::vector<Id>& clips,
                                   double responsiveness) const;

private:
    std::vector<Skeleton> m_skeletons;
    std::vector<Clip> m_clips;
    mutable std::recursive_mutex m_mutex;
    mutable std::map<std::pair<const Skeleton*, std::uint32_t>, Take> m_takes;
    mutable std::map<std::tuple<const Skeleton*, std::vector<Id>, double>, MotionDatabase>
        m_databases;
};

} // namespace sandtable
