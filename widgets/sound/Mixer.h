#pragma once

#include "widgets/sound/SoundClip.h"
#include "widgets/sound/Voices.h"

namespace sandtable {

/// Adds voices together. Each goes on at its own pace, however fast the run does.
class Mixer {
public:
    static constexpr std::size_t mostVoices = 32;
    using Clips = std::map<Id, std::shared_ptr<const SoundClip>>;

    /// One that is new begins as far in as it has got to. Those that are gone fade out.
    void follow(const std::vector<Voice>& voices, const Clips& clips);
    /// Fills `samples`: left, right, left and so on, from -1 to 1, at `rate` pairs a second.
    void mix(std::span<float> samples, int rate);

private:
    struct Playing {
        std::shared_ptr<const SoundClip> clip;
        bool loops = false;
        double seconds = 0.0;
        Vec2 gains{};
        Vec2 wanted{};
    };
    using Key = std::tuple<ActorIndex, std::int64_t, const SoundClip*>;

    std::map<Key, Playing> m_playing;
};

} // namespace sandtable
