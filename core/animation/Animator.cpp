#include "animation/Animator.h"

#include "base/CommonFields.h"

#include <ranges>

namespace sandtable {
namespace {

void archiveMoment(StateArchive& archive, ClipTime& moment) {
    ARCHIVE_FIELDS(archive, moment.clip, moment.seconds);
    archive.renumber("clips", moment.clip);
}

} // namespace

const TypeDescriptor& animatorComponent() {
    static const TypeDescriptor descriptor = [] {
        FieldDescriptor interval =
            wholeField("search_every", "Search every",
                       "How often it looks for a frame that fits better.", 6, 1, 600);
        interval.unit = "ticks";
        return TypeDescriptor{
            .id = "animator",
            .label = "Animator",
            .help = "Poses the actor's Appearance in 3D, with the clips that fit where it is "
                    "going. It changes no behaviour.",
            .fields = {
                referenceField("skeleton", "Skeleton",
                               "A mesh that has these joints is skinned. A character is drawn as a "
                               "mannequin. Add Basic Person makes one.",
                               "skeleton"),
                referenceList("clips", "Clips", "Those to choose among, of any skeleton.", "clip"),
                interval,
                numberField("blend_time", "Blend time",
                            "How long the difference between two clips takes to die away.", 0.3,
                            "s", 2, 0.05),
                numberField("responsiveness", "Responsiveness",
                            "Above 1 it keeps closer to where the actor is going, and below 1 it "
                            "changes clip less.",
                            1, "×", 10, 0.1)}};
    }();
    return descriptor;
}

void Playback::Handover::archive(StateArchive& archive) {
    for (const auto& [name, moment] : {std::pair{"from", &from}, {"to", &to}}) {
        const StateArchive::Within inside(archive, {name, name});
        archiveMoment(archive, *moment);
    }
    ARCHIVE_FIELDS(archive, age);
}

void Playback::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, mode);
    archiveMoment(archive, now);
    archive.list("handovers", handovers);
}

std::optional<Animator> Animator::of(const AnimationLibrary& library, const Fields& component) {
    Animator animator;
    animator.m_library = &library;
    animator.m_skeleton = findById(library.skeletons(), component.get<Id>("skeleton"));
    if (animator.m_skeleton == nullptr) {
        return std::nullopt;
    }
    animator.m_database = &library.database(*animator.m_skeleton, idsIn(component["clips"]),
                                            component.get<double>("responsiveness"));
    animator.m_searchInterval = component.get<std::int32_t>("search_every");
    animator.m_blendSeconds = component.get<double>("blend_time");
    return animator;
}

bool Animator::hasRunOut(const Playback& playback) const {
    const Take& take = takeOf(playback.now);
    return !m_database->has(playback.now.clip) ||
           (!take.loops() && playback.now.seconds >= take.seconds());
}

bool Animator::advance(Playback& playback, double seconds, double speed) const {
    for (Playback::Handover& handover : playback.handovers) {
        handover.age += seconds;
    }
    std::erase_if(playback.handovers, [this](const Playback::Handover& handover) {
        return handover.age >= m_blendSeconds;
    });
    const Take& take = takeOf(playback.now);
    if (playback.mode == Playback::Mode::Matching) {
        // So that its feet keep up with the ground.
        const double own = take.speedAt(playback.now.seconds);
        playback.now.seconds =
            take.within(playback.now.seconds +
                        (seconds * (own > 0.3 ? std::clamp(speed / own, 0.6, 1.5) : 1.0)));
    } else if (playback.mode != Playback::Mode::Unstarted) {
        const double next = playback.now.seconds + seconds;
        playback.now.seconds = take.within(next);
        if (next >= take.seconds() && playback.mode == Playback::Mode::PlayingOnce) {
            playback.mode = Playback::Mode::Matching;
        } else if (next >= take.seconds() && !take.loops()) {
            switchTo(playback, {playback.now.clip, 0.0});
        }
    }
    return playback.mode == Playback::Mode::Unstarted ||
           (playback.mode == Playback::Mode::Matching && hasRunOut(playback));
}

std::optional<ClipTime> Animator::betterFrame(const PoseFeatures& present,
                                              const Trajectory& trajectory, bool mayStay) const {
    PoseFeatures query = present;
    trajectory.putInto(query);
    query = m_database->normalised(query);
    // A change must be worth its blend.
    return m_database->search(
        query, mayStay ? (costBetween(query, m_database->normalised(present)) * 0.9F) - 1.0F
                       : std::numeric_limits<float>::infinity());
}

void Animator::search(Playback& playback, const Trajectory& trajectory) const {
    if (playback.mode != Playback::Mode::Unstarted && playback.mode != Playback::Mode::Matching) {
        return;
    }
    const Take& take = takeOf(playback.now);
    const bool mayStay = playback.mode == Playback::Mode::Matching && !hasRunOut(playback);
    const PoseFeatures present = take.featuresAt(playback.now.seconds);
    std::optional<ClipTime> best = betterFrame(present, trajectory, mayStay);
    // Where no clip goes as the actor does, whichever frame is least wrong would win every time,
    // and the stride would break. So the pose chooses again, among the frames that go as that one
    // does.
    if (best) {
        best =
            betterFrame(present, Trajectory::in(takeOf(*best).featuresAt(best->seconds)), mayStay);
    }
    const ClipTime found = best.value_or(mayStay ? playback.now : ClipTime());
    const bool isAlike = found.clip == playback.now.clip &&
                         (take.loops() || std::abs(found.seconds - playback.now.seconds) <
                                              MotionDatabase::endMargin);
    if (!isAlike || (!mayStay && found.clip != ClipTime::rest)) {
        switchTo(playback, found);
    }
    playback.mode = Playback::Mode::Matching;
}

void Animator::play(Playback& playback, std::optional<std::uint32_t> clip, bool repeats) const {
    if (clip) {
        switchTo(playback, {*clip, 0.0});
        playback.mode = repeats ? Playback::Mode::Repeating : Playback::Mode::PlayingOnce;
    } else if (playback.mode != Playback::Mode::Unstarted) {
        playback.mode = Playback::Mode::Matching;
    }
}

void Animator::switchTo(Playback& playback, const ClipTime& moment) const {
    if (playback.mode != Playback::Mode::Unstarted) {
        playback.handovers.push_back({playback.now, moment});
    }
    playback.now = moment;
}

// A cubic takes each difference, and the speed at which it was changing, to nothing.
Posture Animator::postureOf(const Playback& playback) const {
    constexpr double moment = 1.0 / 60;
    Posture posture = takeOf(playback.now).postureAt(playback.now.seconds);
    for (const auto& [from, to, age] : playback.handovers | std::views::reverse) {
        const double share = std::clamp(age / m_blendSeconds, 0.0, 1.0);
        const double ofPlace = (1 + (2 * share)) * (1 - share) * (1 - share);
        // Kept for a third as long, since a foot that went on at its speed would overshoot.
        const double early = std::min(3 * share, 1.0);
        const double ofSpeed = early * (1 - early) * (1 - early) * m_blendSeconds / (3 * moment);
        const Posture old = takeOf(from).postureAt(from.seconds);
        const Posture older = takeOf(from).postureAt(from.seconds - moment);
        const Posture fresh = takeOf(to).postureAt(to.seconds);
        const Posture later = takeOf(to).postureAt(to.seconds + moment);
        for (std::size_t bone = 0; bone < posture.size(); ++bone) {
            const auto difference = [bone](const Posture& one, const Posture& other) {
                return glm::dmat2x3(
                    one[bone].position - other[bone].position,
                    turnVectorOf(one[bone].rotation * glm::conjugate(other[bone].rotation)));
            };
            const glm::dmat2x3 left =
                (difference(old, fresh) * ofPlace) +
                ((difference(old, older) - difference(later, fresh)) * ofSpeed);
            posture[bone] = {posture[bone].position + left[0],
                             turnFromVector(left[1]) * posture[bone].rotation};
        }
    }
    return posture;
}

} // namespace sandtable
