#include "agents/Agent.h"
#include "agents/senses/Components.h"

namespace sandtable {
namespace {

const Perception& perceived(const Tick& tick) {
    return AgentContext::of(tick).perception();
}

std::vector<Fact> senseFacts() {
    const std::vector<std::string> sight{"sight", "team"};
    const std::vector<std::string> senses{anySense, "team"};
    const std::vector<std::string> hearing{"hearing"};
    return {
        {"sees_enemy", FieldType::Bool, "Whether an actor of another team is in sight.",
         [](const Tick& tick) { return truthOf(perceived(tick).seesEnemy); }, sight},
        {"enemies_in_sight", FieldType::Int, "How many are, up to the number that it can track.",
         [](const Tick& tick) { return scalar(perceived(tick).enemiesInSight); }, sight},
        {"enemy", FieldType::Actor,
         "The nearest enemy in sight, or else the one sensed last, until it is forgotten; or "
         "nobody.",
         [](const Tick& tick) {
             const Perception& known = perceived(tick);
             return operandFor(known.remembersEnemy ? std::optional(known.enemy) : std::nullopt);
         },
         senses},
        {"last_seen", FieldType::Vector,
         "Where that enemy was last known to be; the origin if there has been none.",
         [](const Tick& tick) { return perceived(tick).lastSeenAt; }, senses},
        {"certainty", FieldType::Float,
         "1 while that enemy is sensed, and fading to 0 as it is forgotten.",
         [](const Tick& tick) { return scalar(perceived(tick).certainty); }, senses},
        {"suspicion", FieldType::Float,
         "The fullest suspicion meter, from 0 to 1. At 1 the enemy is seen.",
         [](const Tick& tick) { return scalar(perceived(tick).suspicion); }, sight},
        {"suspect_at", FieldType::Vector, "Where something last added to a meter.",
         [](const Tick& tick) { return perceived(tick).suspectAt; }, sight},
        {"heard_at", FieldType::Vector,
         "Where the latest noise came from; the origin if there has been none.",
         [](const Tick& tick) { return perceived(tick).heardAt; }, hearing},
        {"since_heard", FieldType::Float,
         "The seconds since that noise; the largest float once it is forgotten.",
         [](const Tick& tick) {
             const Perception& known = perceived(tick);
             return scalar(known.remembersNoise
                               ? static_cast<double>(tick.now() - known.heardOn) / tick.rate()
                               : std::numeric_limits<double>::max());
         },
         hearing}};
}

const Candidate& candidateOf(const Tick& tick) {
    static constexpr Candidate none;
    const Candidate* tested = AgentContext::of(tick).agent().candidate;
    return tested != nullptr ? *tested : none;
}

} // namespace

std::vector<Fact> agentFacts() {
    std::vector<Fact> facts = senseFacts();
    const std::vector<std::string> weapons{"weapons"};
    facts.insert(
        facts.end(),
        {{"slot_object", FieldType::Actor, "The object whose slot the actor holds; or nobody.",
          [](const Tick& tick) {
              const auto held = AgentContext::of(tick).heldSlot();
              return held ? operandFor(held->second.object) : Operand(0.0);
          }},
         {"slot_at", FieldType::Vector, "Where that slot is; the origin if it holds none.",
          [](const Tick& tick) {
              const auto held = AgentContext::of(tick).heldSlot();
              return held ? held->second.pose.position : Vec3(0.0);
          }},
         {"candidate", FieldType::Actor,
          "In a query's test, the actor that is tested, or whose slot is; or nobody.",
          [](const Tick& tick) { return operandFor(candidateOf(tick).actor); }},
         {"candidate_at", FieldType::Vector, "In a query's test, the point that is tested.",
          [](const Tick& tick) { return candidateOf(tick).point; }},
         {"candidate_queue", FieldType::Int,
          "In a query's test, how many stand in that actor's queue.",
          [](const Tick& tick) {
              const std::optional<ActorIndex> object = candidateOf(tick).actor;
              const Slots::Site* site =
                  object ? AgentContext::of(tick).slots().find(*object) : nullptr;
              return scalar(site != nullptr ? static_cast<double>(site->queue.size()) : 0.0);
          }},
         {"rounds", FieldType::Int, "The shots left in the weapon in hand before it must reload.",
          [](const Tick& tick) {
              const AgentContext context = AgentContext::of(tick);
              return scalar(context.arsenal().rounds(context.host(), tick.actor()));
          },
          weapons},
         {"reloading", FieldType::Bool, "Whether it is being reloaded.",
          [](const Tick& tick) {
              const Arms* arms = AgentContext::of(tick).arsenal().find(tick.actor());
              return truthOf(arms != nullptr && arms->isReloading);
          },
          weapons}});
    return facts;
}

} // namespace sandtable
