#include "animation/AnimationLibrary.h"

namespace sandtable {

const Skeleton* AnimationLibrary::skeletonOf(const Clip& clip) const {
    const Skeleton* skeleton = findById(m_skeletons, clip.skeleton());
    return skeleton != nullptr && skeleton->bones->size() == clip.keys->tracks.size() ? skeleton
                                                                                      : nullptr;
}

const Take& AnimationLibrary::take(const Skeleton& skeleton, std::uint32_t clip) const {
    const std::scoped_lock lock(m_mutex);
    const std::pair key(&skeleton, clip < m_clips.size() ? clip : ClipTime::rest);
    if (const auto known = m_takes.find(key); known != m_takes.end()) {
        return known->second;
    }
    const Skeleton* source = clip < m_clips.size() ? skeletonOf(m_clips[clip]) : nullptr;
    return m_takes
        .emplace(key, source != nullptr ? Take(m_clips[clip], *source, skeleton) : Take(skeleton))
        .first->second;
}

const MotionDatabase& AnimationLibrary::database(const Skeleton& skeleton,
                                                 const std::vector<Id>& clips,
                                                 double responsiveness) const {
    const std::scoped_lock lock(m_mutex);
    const std::tuple key(&skeleton, clips, responsiveness);
    if (const auto known = m_databases.find(key); known != m_databases.end()) {
        return known->second;
    }
    std::map<std::uint32_t, const Take*> takes;
    for (std::uint32_t clip = 0; clip < m_clips.size(); ++clip) {
        if (std::ranges::count(clips, m_clips[clip].id) > 0) {
            takes[clip] = &take(skeleton, clip);
        }
    }
    return m_databases.try_emplace(key, takes, skeleton.height(), responsiveness).first->second;
}

} // namespace sandtable
