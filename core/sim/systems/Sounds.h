#pragma once

#include "agents/Agents.h"
#include "bundle/Descriptors.h"
#include "stage/Events.h"

namespace sandtable {

/// When each Audio component last began to play. Making the sound is the host's work.
class Sounds {
public:
    /// `events` are the bundle's.
    void fit(ActorIndex actor, const ActorDefinition& makeUp, const std::vector<Record>& events,
             std::int64_t now) {
        const Fields* audio = makeUp.component(audioComponent());
        if (audio == nullptr) {
            m_sounds.remove(actor);
        } else if ((*audio)["plays"] == Value("on_event")) {
            m_sounds.add(actor, {indexOfId(events, audio->get<Id>("event"))});
        } else {
            m_sounds.add(actor, {.startedOn = now});
        }
    }
    void clear() { m_sounds.clear(); }

    void hear(const WorldEvent& event, const Brains& brains, std::int64_t now) {
        const auto offer = [&](ActorIndex actor, Sound& sound) {
            if (sound.event == event.type && event.reaches(actor, brains.mind(actor).team)) {
                sound.startedOn = now;
            }
        };
        if (event.audience != Outbox::Audience::Actor) {
            m_sounds.forEach(offer);
            return;
        }
        for (const std::optional<ActorIndex>& party : {event.actor, event.other}) {
            if (party && m_sounds.has(*party)) {
                offer(*party, m_sounds[*party]);
            }
        }
    }

    /// The tick, if the actor's sound has played.
    std::optional<std::int64_t> startedOn(ActorIndex actor) const {
        const Sound* sound = m_sounds.find(actor);
        return sound != nullptr ? sound->startedOn : std::nullopt;
    }

    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, m_sounds); }

private:
    struct Sound {
        std::optional<std::size_t> event;
        std::optional<std::int64_t> startedOn;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, startedOn); }
    };

    ActorStore<Sound> m_sounds;
};

} // namespace sandtable
