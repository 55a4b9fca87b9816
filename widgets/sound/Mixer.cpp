#include "widgets/sound/Mixer.h"

namespace sandtable {
namespace {

/// How long a change of gain takes. At once, it would click.
constexpr double rampSeconds = 0.01;

double sampleOf(const SoundClip& clip, double seconds, bool loops) {
    const double place = seconds * clip.rate;
    const auto at = [&](std::size_t index) {
        return loops || index < clip.samples.size() ? clip.samples[index % clip.samples.size()]
                                                    : 0.0F;
    };
    const auto before = static_cast<std::size_t>(place);
    return std::lerp(at(before), at(before + 1), place - std::floor(place));
}

} // namespace

void Mixer::follow(const std::vector<Voice>& voices, const Clips& clips) {
    std::map<Key, Playing> before = std::exchange(m_playing, {});
    for (const Voice& voice : voices) {
        const auto clip = clips.find(voice.sound);
        if (clip == clips.end() || !clip->second || m_playing.size() == mostVoices) {
            continue;
        }
        const Key key{voice.actor, voice.began, clip->second.get()};
        const auto old = before.extract(key);
        // A run that is fast may be past the end before the sound has been heard of.
        const bool isFresh = voice.seconds < 0.1;
        Playing playing = old.empty()
                              ? Playing{clip->second, voice.loops, isFresh ? 0.0 : voice.seconds,
                                        isFresh ? voice.gains : Vec2(0.0)}
                              : old.mapped();
        playing.wanted = voice.gains;
        if (voice.loops || std::min(playing.seconds, voice.seconds) < playing.clip->seconds()) {
            m_playing[key] = std::move(playing);
        }
    }
    for (auto& [key, playing] : before) {
        // With no device nothing is mixed, and nothing would ever fade.
        if (playing.gains != Vec2(0.0) && m_playing.size() < 2 * mostVoices) {
            playing.wanted = Vec2(0.0);
            m_playing[key] = std::move(playing);
        }
    }
}

void Mixer::mix(std::span<float> samples, int rate) {
    std::ranges::fill(samples, 0.0F);
    const double step = 1 / (rampSeconds * rate);
    for (auto& [key, playing] : m_playing) {
        for (std::size_t left = 0; left + 1 < samples.size(); left += 2) {
            playing.gains = glm::clamp(playing.wanted, playing.gains - step, playing.gains + step);
            const glm::vec2 pair =
                playing.gains * sampleOf(*playing.clip, playing.seconds, playing.loops);
            samples[left] += pair.x;
            samples[left + 1] += pair.y;
            playing.seconds += 1.0 / rate;
        }
    }
    for (float& sample : samples) {
        sample = std::clamp(sample, -1.0F, 1.0F);
    }
}

} // namespace sandtable
