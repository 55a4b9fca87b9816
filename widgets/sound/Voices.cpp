#include "widgets/sound/Voices.h"

#include "bundle/Descriptors.h"

namespace sandtable {

std::vector<Voice> voicesOf(const Frame& frame, const Listener& listener) {
    const int tickRate = frame.bundle->settings.get<std::int32_t>("tick_rate");
    std::vector<Voice> voices;
    for (const ActorFrame& actor : frame.actors) {
        const Fields* audio =
            actor.soundSeconds ? actor.makeUp->component(audioComponent()) : nullptr;
        if (audio == nullptr || audio->get<Id>("sound").empty()) {
            continue;
        }
        const Vec3 offset = actor.where.pose.position - listener.position;
        const double left = 1 - (glm::length(offset) / audio->get<double>("range"));
        if (left > 0) {
            // Close by, it is in both ears, and far to one side still a little in the other.
            const double side =
                0.8 * glm::dot(offset, listener.right) / std::max(glm::length(offset), 2.0);
            const double seconds = actor.soundSeconds.value_or(0.0);
            voices.push_back({actor.index, audio->get<Id>("sound"),
                              frame.tick - std::llround(seconds * tickRate), seconds,
                              (*audio)["plays"] == Value("in_a_loop"),
                              glm::min(Vec2(1 - side, 1 + side), 1.0) *
                                  (audio->get<double>("volume") * left * left)});
        }
    }
    std::ranges::stable_sort(voices, std::greater(),
                             [](const Voice& voice) { return voice.gains.x + voice.gains.y; });
    return voices;
}

} // namespace sandtable
