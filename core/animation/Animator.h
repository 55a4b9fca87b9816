#pragma once

#include "animation/AnimationLibrary.h"
#include "base/StateArchive.h"

namespace sandtable {

const TypeDescriptor& animatorComponent();

/// What a character is playing. It holds no posture, so it is small enough to checkpoint.
struct Playback {
    /// A change of clip. The difference that it made is added back, and dies away.
    struct Handover {
        ClipTime from;
        ClipTime to;
        double age = 0.0;

        void archive(StateArchive& archive);
    };

    enum class Mode : std::uint8_t { Unstarted, Matching, PlayingOnce, Repeating };

    Mode mode = Mode::Unstarted;
    ClipTime now;
    std::vector<Handover> handovers; ///< Oldest first.

    void archive(StateArchive& archive);
};

/// The rules of one Animator component. Its library must outlive it.
class Animator {
public:
    /// Nothing if its skeleton is missing.
    static std::optional<Animator> of(const AnimationLibrary& library, const Fields& component);

    const Skeleton& skeleton() const { return *m_skeleton; }
    int searchInterval() const { return m_searchInterval; }

    /// Plays on. `speed` is the character's over the ground, which the clip's pace is fitted to.
    /// True if it now has nothing to play, and must search.
    bool advance(Playback& playback, double seconds, double speed) const;
    /// Goes to the frame that best fits the pose and the trajectory, unless the present one will
    /// do. It leaves a clip that was asked for alone.
    void search(Playback& playback, const Trajectory& trajectory) const;
    /// With no clip, it goes back to matching.
    void play(Playback& playback, std::optional<std::uint32_t> clip, bool repeats) const;

    /// In the actor's space, at the skeleton's own size.
    Posture postureOf(const Playback& playback) const;

private:
    Animator() = default;
    const Take& takeOf(const ClipTime& moment) const {
        return m_library->take(*m_skeleton, moment.clip);
    }
    std::optional<ClipTime> betterFrame(const PoseFeatures& present, const Trajectory& trajectory,
                                        bool mayStay) const;
    bool hasRunOut(const Playback& playback) const;
    void switchTo(Playback& playback, const ClipTime& moment) const;

    const AnimationLibrary* m_library = nullptr;
    const Skeleton* m_skeleton = nullptr;
    const MotionDatabase* m_database = nullptr;
    int m_searchInterval = 1;
    double m_blendSeconds = 0.0;
};

} // namespace sandtable
