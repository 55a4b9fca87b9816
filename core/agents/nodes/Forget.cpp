#include "agents/Agent.h"

namespace sandtable {
namespace {

class Forget final : public InstantAction {
public:
    explicit Forget(NodeSetup& setup)
        : InstantAction(setup), m_noise(setup.fields()["what"] != Value("enemies")),
          m_enemies(setup.fields()["what"] != Value("noise")) {}

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        Memory* memory = context.memory();
        if (memory != nullptr && m_noise) {
            memory->forgetNoise();
        }
        if (memory != nullptr && m_enemies) {
            memory->forgetEnemies(context.pose().position);
        }
        return Status::Success;
    }

    bool m_noise;
    bool m_enemies;
};

} // namespace

NodeType describeForget() {
    return {.descriptor = {.id = "forget",
                           .label = "Forget",
                           .category = "Senses",
                           .help = "Drops what the actor remembers, once it has been looked into. "
                                   "It keeps what it senses now.",
                           .fields = {choiceField("what", "What",
                                                  "The latest noise, the enemies, or both.",
                                                  {"noise", "enemies", "everything"})}},
            .caption = "{what}",
            .create = createNode<Forget>};
}

} // namespace sandtable
