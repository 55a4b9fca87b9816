#pragma once

#include "base/Random.h"
#include "base/StateArchive.h"
#include "brain/Node.h"

namespace sandtable {

class CompiledGraph;

struct Event {
    std::uint32_t type = 0; ///< Its place among the library's events.
    double sender = 0;      ///< As an operand's x.
    Operand payload{};

    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, type, sender, payload); }
};

/// The events that an actor has been sent lately, oldest first. Each has a serial number, so a
/// node keeps one number to know which it has heard.
struct Inbox {
    std::vector<Event> events;
    std::uint64_t firstSerial = 0;
};

/// All of one actor's brain but its keys and its nodes' state, which are bytes in one shared array.
struct Mind {
    const CompiledGraph* graph = nullptr;
    std::size_t memoryOffset = 0; ///< Of its actor keys, which its graph's state follows.
    std::uint32_t stateRoom = 0;
    std::uint32_t team = 0;
    std::uint16_t interval = 1;      ///< In ticks.
    bool hasOverflowed = false;      ///< So that a full inbox is noted once. It changes no result.
    Status result = Status::Failure; ///< Of its latest think.
    RandomStream random;
    Inbox inbox;
};

/// Something that a brain did, for the log and for traces. It is put into words only on demand.
struct Note {
    enum class Kind : std::uint8_t {
        Logged,
        TransitionLoop, ///< `node` and `otherNode` are the states of the transition refused.
        InboxFull,
        // `node` wants what `otherNode` has.
        LegsTaken,
        AimTaken,
        // Of the watched actor's actions and states alone.
        Started,
        Finished,
        Stopped
    };

    Kind kind = Kind::Logged;
    ActorIndex actor = 0;
    const CompiledGraph* graph = nullptr;
    std::uint32_t node = 0;
    std::uint32_t otherNode = 0;
    /// What a Log node shows: a run of its outbox's `noteValues`.
    std::uint32_t firstValue = 0;
    std::uint32_t valueCount = 0;
    std::optional<FieldType> valueType;
    bool isList = false;
};

/// One thing that a node of a watched actor did, for the debugger.
struct NodeTrace {
    enum class Kind : std::uint8_t {
        Began, ///< It was ticked while it was not running, or the state was entered.
        Gave,
        Stopped,
        Wrote,
        Scored,
        PassedOver ///< A transition: Running if it waits for its trigger, and else Failure.
    };

    Kind kind = Kind::Began;
    Status status = Status::Running;
    ActorIndex actor = 0;
    std::uint32_t node = 0;
    const CompiledGraph* graph = nullptr;
    double score = 0.0;
    KeyRef key;
};

/// What a batch of brains wants of the rest, to be carried out in actor order once all have
/// thought. It is kept between ticks, so that a steady tick allocates nothing.
struct Outbox {
    /// A team and everyone leave out the sender. A letter to itself has been delivered already.
    enum class Audience : std::uint8_t { Actor, Team, Everyone, Itself };
    struct Write {
        KeyWrite change;
        std::uint32_t team;
    };
    struct Letter {
        Event event;
        Audience audience;
        std::uint32_t address; ///< An actor or a team.
    };
    struct Swap {
        ActorIndex actor;
        std::size_t graph;
    };

    std::vector<Write> writes;
    std::vector<Letter> letters;
    std::vector<Swap> swaps;
    std::vector<Note> notes;
    std::vector<Operand> noteValues;
    std::vector<NodeTrace> traces;
    /// By scope: the thinking actor's view of a shared block that it has written to.
    std::array<std::vector<std::byte>, scopeCount> ownViews;
    std::vector<std::byte> savedVariables; ///< Of the planner that is being searched.
};

} // namespace sandtable
