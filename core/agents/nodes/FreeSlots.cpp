#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class FreeSlots final : public Generator {
public:
    explicit FreeSlots(NodeSetup& setup) : Generator(setup), m_tag(setup.fields().get<Id>("tag")) {}

    void generate(const Asking& asking, std::vector<Candidate>& candidates) const override {
        const AgentContext context = asking.context();
        context.slots().forEachOpening(
            context.host(),
            {{asking.tick.actor()}, &m_tag, std::nullopt, centre(asking), radius(asking)},
            asking.tick.now(), [&](const Berth& berth) {
                candidates.push_back({berth.pose.position, berth.pose.forward, berth.object});
            });
    }

private:
    const Id& m_tag;
};

} // namespace

NodeType describeFreeSlots() {
    return Generator::describe(
        {.descriptor = {.id = "free_slots",
                        .label = "Free Slots",
                        .help = "Offers a query the slots that the actor could claim now. Give the "
                                "point that it picks to a Claim.",
                        .fields = {referenceField("tag", "Tag", "Which slots.", "tag")}},
         .caption = "Free {tag} within {radius} of {centre}",
         .create = createNode<FreeSlots>},
        20);
}

} // namespace sandtable
