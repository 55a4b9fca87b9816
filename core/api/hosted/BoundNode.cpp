#include "api/hosted/BoundNode.h"

#include "api/hosted/Run.h"
#include "brain/Declarations.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class BoundNode final : public GameNode {
public:
    BoundNode(Run& owner, const st_node_def& given, const CustomNodeDefinition& declared,
              const BrainLibrary& library)
        : run(owner), code(given), ports(declared.ports) {
        for (const Record& port : ports) {
            types.push_back(declaredType(port.fields, library.enums).value_or(ValueType()));
        }
    }

    std::size_t stateSize() const override { return code.state_size; }
    void start(const GameCall& game) const override;
    Status tick(const GameCall& game) const override;
    void stop(const GameCall& game) const override;

    Run& run;
    const st_node_def& code;
    const std::vector<Record>& ports;
    std::vector<ValueType> types;
};

/// What the game is given a pointer to. Only the innermost on a thread is valid.
class NodeCall {
public:
    NodeCall(const BoundNode& called, const GameCall& use, bool isTick)
        : node(called), game(use), mayRunChildren(isTick),
          m_state((game.state().size() + sizeof(std::max_align_t) - 1) / sizeof(std::max_align_t)),
          m_plain{node.run.handle(), handleOf(game.actor()),
                  static_cast<std::uint32_t>(game.childCount()), game.now(), m_state.data()},
          m_outer(std::exchange(innermost, this)) {
        std::ranges::copy(game.state(), stateBytes().begin());
    }
    NodeCall(const NodeCall&) = delete;
    NodeCall& operator=(const NodeCall&) = delete;
    ~NodeCall() {
        std::ranges::copy(stateBytes(), game.state().begin());
        innermost = m_outer;
    }

    static const NodeCall& of(const st_node* plain) {
        if (innermost == nullptr || plain != innermost->plain()) {
            throw Refusal(ST_ERROR_HANDLE, "The node is not the one that is being called.");
        }
        return *innermost;
    }

    const st_node* plain() const { return &m_plain; }

    std::size_t portNamed(const char* name, bool isList, bool isWritten) const {
        const std::size_t port = placeNamed(node.ports, requiredText(name, "port"), "port");
        requireShape(node.types[port], isList, name);
        if (isWritten && directionOf(node.ports[port]) == PortDirection::In) {
            throw Refusal(ST_ERROR_TYPE, fmt::format(R"("{}" is an input.)", name));
        }
        return port;
    }

    std::size_t childAt(std::uint32_t child) const {
        if (!mayRunChildren || child >= game.childCount()) {
            throw Refusal(ST_ERROR_ARGUMENT,
                          fmt::format("There is no child {}, or this is not `tick`.", child));
        }
        return child;
    }

    const BoundNode& node;
    const GameCall& game;
    bool mayRunChildren;

private:
    static thread_local NodeCall* innermost;

    std::span<std::byte> stateBytes() {
        return std::as_writable_bytes(std::span(m_state)).first(game.state().size());
    }

    std::vector<std::max_align_t> m_state; ///< A brain's own bytes are not aligned.
    st_node m_plain;
    NodeCall* m_outer;
};

thread_local NodeCall* NodeCall::innermost = nullptr;

void BoundNode::start(const GameCall& game) const {
    if (code.start != nullptr) {
        NodeCall call(*this, game, false);
        code.start(code.user, call.plain());
    }
}

Status BoundNode::tick(const GameCall& game) const {
    NodeCall call(*this, game, true);
    const std::int32_t status = code.tick(code.user, call.plain());
    return status == ST_SUCCESS || status == ST_RUNNING ? static_cast<Status>(status)
                                                        : Status::Failure;
}

void BoundNode::stop(const GameCall& game) const {
    if (code.stop != nullptr) {
        NodeCall call(*this, game, false);
        code.stop(code.user, call.plain());
    }
}

} // namespace

std::shared_ptr<const GameNode> makeBoundNode(Run& run, const st_node_def& code,
                                              const CustomNodeDefinition& declared,
                                              const BrainLibrary& library) {
    return std::make_shared<BoundNode>(run, code, declared, library);
}

} // namespace sandtable

using namespace sandtable;

st_result st_read_port(const st_node* node, const char* port, st_value* value) {
    return guarded([&] {
        const NodeCall& call = NodeCall::of(node);
        const std::size_t place = call.portNamed(port, false, false);
        required(value, "value") = call.node.run.nodeCustoms().value(
            call.game.read(place), call.node.types[place].element);
    });
}

st_result st_write_port(const st_node* node, const char* port, const st_value* value) {
    return guarded([&] {
        const NodeCall& call = NodeCall::of(node);
        const std::size_t place = call.portNamed(port, false, true);
        call.game.write(place, call.node.run.nodeCustoms().takeValue(required(value, "value"),
                                                                     call.node.types[place], port));
    });
}

st_result st_read_list_port(const st_node* node, const char* port, st_value* items, size_t room,
                            size_t* count) {
    return guarded([&] {
        const NodeCall& call = NodeCall::of(node);
        const std::size_t place = call.portNamed(port, true, false);
        required(count, "count") = call.game.count(place);
        call.node.run.nodeCustoms().list(
            *count, [&](std::size_t item) { return call.game.read(place, item); },
            call.node.types[place].element, requiredItems(items, room, "items"));
    });
}

st_result st_write_list_port(const st_node* node, const char* port, const st_value* items,
                             size_t count) {
    return guarded([&] {
        const NodeCall& call = NodeCall::of(node);
        const std::size_t place = call.portNamed(port, true, true);
        for (const KeyWrite& write : call.node.run.nodeCustoms().takeList(
                 requiredItems(items, count, "items"), call.node.types[place],
                 call.game.placeOf(place), port)) {
            call.game.write(place, write.operand, write.operation);
        }
    });
}

st_result st_locate(const st_node* node, st_actor other, st_vector* position) {
    return guarded([&] {
        const NodeCall& call = NodeCall::of(node);
        const std::optional<Vec3> place = call.game.locate(scalar(other));
        required(position, "position") = call.node.run.nodeCustoms().point(place.value_or(Vec3()));
        return place ? ST_OK : ST_EMPTY;
    });
}

st_result st_tick_child(const st_node* node, uint32_t child, int32_t* status) {
    return guarded([&] {
        const NodeCall& call = NodeCall::of(node);
        std::int32_t& given = required(status, "status");
        given = static_cast<std::int32_t>(call.game.runChild(call.childAt(child)));
    });
}

st_result st_stop_child(const st_node* node, uint32_t child) {
    return guarded([&] {
        const NodeCall& call = NodeCall::of(node);
        call.game.stopChild(call.childAt(child));
    });
}
