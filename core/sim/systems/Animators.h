#pragma once

#include "agents/Orders.h"
#include "animation/Animator.h"
#include "base/ActorStore.h"
#include "bundle/Bundle.h"

namespace sandtable {

class World;

/// Keeps each Animator's playback up with its actor. Nothing else in a run reads it.
class Animators {
public:
    struct Character {
        Animator animator;
        double stature = 1.0;
        Playback playback;
        Vec3 lastForward{};

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, playback, lastForward); }
    };

    /// With an empty make-up, it takes the actor's away.
    void fit(ActorIndex actor, const ActorDefinition& makeUp, const Bundle& bundle);
    void clear() { m_characters.clear(); }
    void carryOut(ActorIndex actor, const ClipOrder& order);
    /// Once all has moved.
    void step(const World& world);

    const Character* find(ActorIndex actor) const { return m_characters.find(actor); }

    void archive(StateArchive& archive) {
        if (!archive.isHashing()) {
            ARCHIVE_FIELDS(archive, m_characters);
        }
    }

private:
    ActorStore<Character> m_characters;
};

} // namespace sandtable
