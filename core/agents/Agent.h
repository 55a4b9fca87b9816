#pragma once

#include "agents/Transfer.h"
#include "agents/combat/Arsenal.h"
#include "agents/queries/Gazetteer.h"
#include "agents/queries/Survey.h"
#include "agents/slots/Slots.h"
#include "agents/steering/Behaviour.h"

namespace sandtable {

/// What an actor wants of its legs after this tick's thinking.
struct MoveOrder {
    enum class Kind : std::uint8_t { Unchanged, Move, Stop };
    Kind kind = Kind::Unchanged;
    MoveRequest request;
};

/// What the node that has an actor's aim asks for. It acts on every tick, however seldom the brain
/// thinks.
struct Aim {
    Vec3 point{};
    std::optional<ActorIndex> target; ///< While its place is known, `point` follows it.
    double turnRate = 0.0;
    std::int32_t shotsLeft = 0; ///< Below zero for no end.

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, point, target, turnRate, shotsLeft);
    }
};

/// Of a running Claim node.
struct Claim {
    std::uint32_t node = 0;
    bool isAnswered = false;
    bool wasUsed = false;
    std::optional<ActorIndex> object; ///< Nothing if it was refused.

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, node, isAnswered, wasUsed, object);
    }
};

/// What a brain wants done once all have thought. Only an Order goes to the host.
using Errand = std::variant<Order, Noise, SlotRequest, SlotRelease, Transfer>;

/// What an actor's world nodes keep between ticks.
struct Agent {
    const Route* route = nullptr;
    MoveOrder order;
    std::vector<Errand> errands;

    std::vector<Behaviour> behaviours; ///< In the order of their nodes.
    std::optional<Aim> aim;
    /// By Channel: the node that has it.
    std::array<std::optional<std::uint32_t>, channelNames.size()> channels;
    std::vector<Claim> claims;   ///< Oldest first.
    std::uint32_t routeStep = 0; ///< Outlives the Patrol node, so that a patrol resumes.

    std::int64_t clipEndsOn = 0; ///< Of the latest Play Clip.
    /// What came of the spawns and transfers of the latest think that ordered any: the new actor or
    /// nobody, or the amount moved.
    std::vector<Operand> answers;

    // These change no result.
    bool hasClashed = false;
    const Candidate* candidate = nullptr; ///< While a query tests one.
    /// Each query's latest, from while the actor was watched.
    std::map<const NodeDefinition*, std::shared_ptr<const Survey>> surveys;

    static bool isQuestion(const Errand& errand);
    /// Among `errands`. Just after one is given, this is its ticket.
    std::uint32_t questionsAsked() const { return std::ranges::count_if(errands, isQuestion); }
    Operand answerTo(std::uint32_t ticket) const {
        return ticket - 1 < answers.size() ? answers[ticket - 1] : Operand(0.0);
    }
    Claim* claimOf(std::uint32_t node) {
        const auto found = std::ranges::find(claims, node, &Claim::node);
        return found != claims.end() ? &*found : nullptr;
    }

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, aim, channels, routeStep, clipEndsOn);
        archive.list("claims", claims);
        archive.list("answers", answers);
        archive.list("behaviours", behaviours);
    }
};

/// All that world nodes work with, besides the host.
struct Faculties {
    Faculties(const AiDefinition& definition, int tickRate)
        : ai(definition), senses(ai, tickRate), slots(senses, tickRate),
          arsenal(ai, senses, tickRate) {}
    Faculties(const Faculties&) = delete;
    Faculties& operator=(const Faculties&) = delete;

    const AiDefinition& ai;
    ActorStore<Agent> agents;
    Senses senses;
    Slots slots;
    Arsenal arsenal;
    Gazetteer gazetteer;
    /// To be carried out, each with the actor that gave it.
    std::vector<std::pair<ActorIndex, Errand>> errands;
};

/// What Agents hands its brains.
class AgentsOwner final : public BrainOwner {
public:
    AgentsOwner(const Host& host, Faculties& faculties) : m_host(host), m_faculties(faculties) {}

    std::optional<Vec3> positionOf(ActorIndex actor, ActorIndex asker) const override;
    Vec3 velocityOf(ActorIndex actor, ActorIndex asker) const override {
        return belief(actor, asker).value_or(Belief()).velocity;
    }
    double healthOf(ActorIndex actor, ActorIndex asker) const override {
        return belief(actor, asker).value_or(Belief()).health;
    }
    std::optional<Operand> fieldValue(ActorIndex actor, ActorIndex asker,
                                      std::size_t field) const override;
    void noteSent(const Outbox::Letter& letter) override {
        m_faculties.errands.emplace_back(actorIn(scalar(letter.event.sender)).value_or(0),
                                         Order(letter));
    }
    std::optional<double> paintedValue(std::size_t layer, const Vec3& place) const override {
        return m_host.paintedValue(layer, place);
    }

private:
    friend class AgentContext;

    std::optional<Belief> belief(ActorIndex actor, ActorIndex asker) const {
        return m_faculties.senses.belief(m_host, asker, actor);
    }

    const Host& m_host;
    Faculties& m_faculties;
};

/// What a world node works with. It may change only what is its own actor's.
class AgentContext {
public:
    static AgentContext of(const Tick& tick) { return AgentContext(tick); }

    const Host& host() const { return m_owner.m_host; }
    const AiDefinition& ai() const { return m_owner.m_faculties.ai; }
    const Senses& senses() const { return m_owner.m_faculties.senses; }
    const Slots& slots() const { return m_owner.m_faculties.slots; }
    const Gazetteer& gazetteer() const { return m_owner.m_faculties.gazetteer; }
    Arsenal& arsenal() const { return m_owner.m_faculties.arsenal; }
    Agent& agent() const { return m_owner.m_faculties.agents[m_actor]; }
    /// Null for an actor without senses.
    Memory* memory() const { return m_owner.m_faculties.senses.memoryOf(m_actor); }
    const Perception& perception() const { return senses().perception(m_actor); }
    /// Nothing for nobody, and for an actor that is gone or unknown.
    std::optional<Belief> beliefAbout(const Operand& actor) const;
    Pose pose() const { return host().pose(m_actor); }
    /// The slot that it came to hold last.
    std::optional<std::pair<Claim*, Berth>> heldSlot() const;

    void move(const MoveRequest& request) const {
        agent().order = {MoveOrder::Kind::Move, request};
    }
    void order(const Order& order) const { request(order); }
    void request(const Errand& errand) const { agent().errands.push_back(errand); }
    void stopClip() const {
        agent().clipEndsOn = 0;
        order(ClipOrder());
    }
    void stopMoving() const { agent().order = {.kind = MoveOrder::Kind::Stop}; }

    /// Of the latest move, also if the host is yet to hear of it.
    MoveStatus moveStatus() const;
    /// The latest move as a node's result: running until it has arrived or failed.
    Status moveResult() const;

    /// Whether no other node has it. The first time that one does, the log is told.
    bool isFreeFor(const Node& node, Channel channel) const;
    std::optional<std::uint32_t>& ownerOf(Channel channel) const {
        return agent().channels[static_cast<std::size_t>(channel)];
    }

private:
    explicit AgentContext(const Tick& tick)
        : m_tick(tick), m_owner(static_cast<const AgentsOwner&>(tick.owner())),
          m_actor(tick.actor()) {}

    const Tick& m_tick;
    const AgentsOwner& m_owner;
    ActorIndex m_actor;
};

} // namespace sandtable
