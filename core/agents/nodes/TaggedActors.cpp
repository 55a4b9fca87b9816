#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TaggedActors final : public Generator {
public:
    explicit TaggedActors(NodeSetup& setup)
        : Generator(setup), m_tag(setup.fields().get<Id>("tag")),
          m_side(setup.fields().get<std::string>("side")) {}

    void generate(const Asking& asking, std::vector<Candidate>& candidates) const override {
        const AgentContext context = asking.context();
        const Vec3 middle = centre(asking);
        const double reach = radius(asking);
        for (const ActorIndex actor : worthALook(context, middle, reach)) {
            const std::optional<Belief> belief =
                isOnSide(context.senses(), asking.tick.actor(), actor)
                    ? context.beliefAbout(operandFor(actor))
                    : std::nullopt;
            if (belief && glm::distance(belief->position, middle) <= reach) {
                candidates.push_back(
                    {belief->position,
                     belief->isCurrent ? context.host().pose(actor).forward : Vec3(0.0), actor});
            }
        }
    }

private:
    /// In actor order.
    std::vector<ActorIndex> worthALook(const AgentContext& context, const Vec3& middle,
                                       double reach) const {
        if (!m_tag.empty()) {
            const std::set<ActorIndex>& tagged = context.gazetteer().tagged(m_tag);
            return {tagged.begin(), tagged.end()};
        }
        std::vector<ActorIndex> actors;
        context.host().actorsNear(middle, reach, actors);
        // It may remember one there that has since gone far away.
        if (const Memory* memory = context.memory()) {
            std::ranges::transform(memory->contacts(), std::back_inserter(actors), &Contact::actor);
        }
        std::ranges::sort(actors);
        actors.erase(std::ranges::unique(actors).begin(), actors.end());
        return actors;
    }

    bool isOnSide(const Senses& senses, ActorIndex asker, ActorIndex actor) const {
        if (actor == asker || m_side == "anyone") {
            return actor != asker;
        }
        return m_side == "enemies" ? senses.areEnemies(asker, actor)
                                   : senses.teamOf(actor) == senses.teamOf(asker);
    }

    const Id& m_tag;
    const std::string& m_side;
};

} // namespace

NodeType describeTaggedActors() {
    return Generator::describe(
        {.descriptor = {.id = "tagged_actors",
                        .label = "Tagged Actors",
                        .help = "Offers a query other actors. Of its enemies, an actor with senses "
                                "gets only those that it knows of, where it knows them to be.",
                        .fields = {optionalReference("tag", "Tag",
                                                     "From their Tags or their Slots.", "tag",
                                                     "Any"),
                                   choiceField("side", "Side", "Whose they must be.",
                                               {"anyone", "own_team", "enemies"})}},
         .chooseCaption = [](const Fields& fields) -> std::string {
             return fields["tag"] == Value(Id()) ? "Actors: {side}, within {radius}"
                                                 : "{tag} within {radius}";
         },
         .create = createNode<TaggedActors>},
        30);
}

} // namespace sandtable
