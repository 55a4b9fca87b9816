#pragma once

#include "brain/Brains.h"

#include <list>
#include <set>

/// A second runtime, written from docs/brains.md and planning.md alone. It is slow, and shares no
/// rule with the product, so their agreeing shows that the page is enough to port from.
namespace sandtable::reference {

/// Bools are 0 or 1, and an actor is its index plus 1.
struct Cell {
    const Record* declaration = nullptr;
    std::vector<double> items; ///< One, unless it is a list.

    explicit Cell(const Record& key);
    /// `operation` is "set", "add" or "remove".
    bool change(const std::string& operation, const std::vector<double>& values);
};

using Cells = std::map<std::string, Cell>;
using Names = std::map<std::string, Cell*>;

struct Message {
    Id type;
    double sender = 0;
    double payload = 0;
    int serial = 0;
};

/// Of a Plan.
struct Search {
    /// Each action taken so far, and after each 1 if it came off, or else 0.
    using Way = std::vector<std::size_t>;
    struct Branch {
        double visits = 0;
        double total = 0;
    };

    std::map<Way, std::map<std::size_t, Branch>> forks;
    int branches = 0;
    std::vector<double> rewards;
};

/// One node of one actor, with subgraphs expanded.
struct Instance {
    const NodeDefinition* definition = nullptr;
    const CustomNodeDefinition* custom = nullptr;
    Instance* parent = nullptr;
    Names names;
    Names innerNames; ///< As its subgraph or its stand-in sees them.
    Cells innerKeys;
    std::vector<Instance*> attachments;
    std::vector<Instance*> children;

    bool running = false;
    std::map<std::string, double> memory;
    std::map<std::string, double> lasting;
    std::set<const Instance*> tried;
    std::optional<Status> outcome; ///< A Parallel's verdict, or how a state's child ended.
    Instance* lastEntered = nullptr;
    Search search;
    Instance* planned = nullptr; ///< What a Plan has just chosen for this Planner.

    const std::string& type() const { return definition->type->descriptor.id; }
    const Fields& fields() const { return definition->fields; }
    const std::string& choice(std::string_view id) const { return fields().get<std::string>(id); }
    bool isState() const { return type() == "state" || type() == "final_state"; }
    bool runsGraph() const { return type() == "subgraph" || type() == "plan"; }
    bool isAction() const { return definition->type->kind == NodeKind::Action && !runsGraph(); }
    bool isLocked() const;
    std::vector<Instance*> attached(std::string_view typeId) const;
    Instance* runningChild() const;
    Instance* activeState() const;
};

class World;

class Actor {
public:
    Actor(World& world, ActorIndex index, const MindSetup& given);
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;

    void think();
    /// Stops its graph, and takes up the one that the id names, if any.
    void replaceGraph(const Id& graph);
    void receive(Message message);
    /// Makes its changes to shared keys, and delivers its events.
    void publish();

    MindSetup setup;
    bool alive = true;
    Status result = Status::Failure;
    RandomStream random;
    Cells keys; ///< With its own view of the shared ones.
    std::optional<Id> nextGraph;

private:
    struct Change {
        Cell* real;
        std::string operation;
        std::vector<double> values;
    };

    // ReferenceWorld.cpp
    void install(const Id& graph);
    Instance* build(const GraphDefinition& graph, std::uint32_t index, const Names& names);
    void wire(Instance& node, const std::vector<Record>& declared);
    void lookAtSharedKeys();
    void note(const std::string& what, const Instance& node);
    void send(const Instance& node);
    std::optional<Message> hear(Instance& node);
    bool matches(Instance& node, const Message& message);
    void keep(const Instance& node, const Message& message);

    // ReferenceKeys.cpp
    double evaluate(const Term& term, const Names& names) const;
    double call(const Term& term, const Names& names) const;
    std::vector<double> itemsOf(const Term& term, const Names& names) const;
    std::vector<double> itemsOf(const Value& value, const Names& names) const;
    double read(const Fields& fields, std::string_view id, const Names& names) const;
    double read(const Instance& node, std::string_view id) const;
    bool write(Cell& key, const std::string& operation, const std::vector<double>& values);
    void passInputs(Instance& node);
    void makeEffects(const Value& effects, const Names& names);

    // ReferenceTree.cpp
    Status tick(Instance& node);
    Status follow(Instance& node, bool starts);
    bool tickOnce(Instance& node);
    void stop(Instance& node);
    void begin(const Instance& node);
    bool gateHolds(Instance& node);
    bool guardHolds(Instance& guard);
    Status tickInOrder(Instance& node, const std::string& type);
    std::size_t firstToTick(Instance& node, const std::string& type);
    Status tickParallel(Instance& node, bool starts);
    Status tickIfElse(Instance& node);
    Status tickUntried(Instance& node);
    Instance* draw(const Instance& node);
    Status tickChooser(Instance& node, bool starts);
    Instance* choose(Instance& node);
    Instance* highestScoring(const Instance& node);

    // ReferenceLeaves.cpp, with the decorators
    Status tickDecorator(Instance& node, bool starts);
    std::optional<Status> resultWithoutChild(Instance& node, bool starts);
    bool admits(Instance& node, bool starts);
    Status loop(Instance& node, Status ended);
    Status tickAction(Instance& node, bool starts);
    Status tickScript(const Instance& node, bool starts);
    Status tickStandIn(Instance& node, bool starts);
    Status tickWait(Instance& node, bool starts);
    bool actAtOnce(const Instance& node);

    // ReferencePlans.cpp
    Status tickPlan(Instance& plan, bool starts);
    /// Null if it has nothing to choose.
    Instance* startPlanner(const Instance& planner);
    std::vector<std::size_t> possibleActions(const Instance& planner) const;
    void iterate(Instance& plan);
    /// Nothing if the fork has no branch to take.
    std::optional<std::size_t> takeBranch(Instance& plan, const Search::Way& fork,
                                          const std::vector<std::size_t>& possible);
    bool imagine(const Instance& action);

    // ReferenceMachine.cpp
    Status tickMachine(Instance& machine, bool starts);
    void settle(Instance& machine);
    std::pair<Instance*, Instance*> findDue(Instance& machine, const std::optional<Message>& heard);
    bool isDue(Instance& transition, Instance& state, const std::optional<Message>& heard);
    void take(Instance& machine, const Instance& transition);
    void enter(Instance& state);
    void enterInside(Instance& node, bool deep);
    void tickHooks(const Instance& node, std::string_view type);

    World& m_world;
    ActorIndex m_index;
    Names m_wideNames;
    Cells m_localKeys;
    std::list<Instance> m_nodes;
    Instance* m_root = nullptr;
    std::vector<Instance*> m_displaced;

    std::vector<Message> m_queue;
    int m_received = 0;
    bool m_keepsEvents = false;
    Message m_tested;
    std::vector<Change> m_changes;
    std::vector<std::pair<ActorIndex, Message>> m_letters;
};

class World {
public:
    explicit World(const BrainLibrary& given) : library(given) {}

    void add(const MindSetup& setup);
    void think();
    void swapBrain(ActorIndex actor, const Id& graph);
    void remove(ActorIndex actor);

    /// The real key; null for one that is not shared.
    Cell* sharedKey(const Record& key, std::uint32_t team);
    double after(double seconds) const {
        return static_cast<double>(now) + std::ceil((seconds * 60) - 1e-9);
    }
    bool hasReached(double tick) const { return static_cast<double>(now) >= tick; }

    const BrainLibrary& library;
    std::deque<Actor> actors;
    std::int64_t now = 0;
    std::optional<ActorIndex> watched;
    std::string log; ///< As the rig's.
    std::string notes;

private:
    std::map<std::pair<std::string, std::uint32_t>, Cell> m_shared;
};

inline Status statusOf(bool succeeded) {
    return succeeded ? Status::Success : Status::Failure;
}

} // namespace sandtable::reference
