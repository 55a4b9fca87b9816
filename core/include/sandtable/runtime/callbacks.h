/// The game's nodes and its host. Include sandtable/runtime.h.
#pragma once

#include "sandtable/runtime/values.h"

#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>

namespace sandtable::runtime {

/// One call of one of the game's nodes. It is valid until that call returns.
class Call {
public:
    explicit Call(const st_node* node) : m_node(node) {}

    Actor actor() const { return Actor{m_node->actor}; }
    std::int64_t tick() const { return m_node->tick; }
    /// For a node whose `stateSize` is `sizeof(State)`. It starts as zeros, and is saved.
    template <class State>
    State& state() const {
        static_assert(std::is_trivially_copyable_v<State>);
        return *static_cast<State*>(m_node->state);
    }

    Value read(const char* port) const {
        return detail::readValue(
            [&](st_value* value) { return st_read_port(m_node, port, value); });
    }
    void write(const char* port, const Value& value) const {
        const st_value given = detail::plain(value);
        check(st_write_port(m_node, port, &given));
    }
    std::vector<Value> readList(const char* port) const {
        return detail::readList(
            [&](auto... rest) { return st_read_list_port(m_node, port, rest...); });
    }
    void writeList(const char* port, const std::vector<Value>& items) const {
        check(st_write_list_port(m_node, port, detail::plain(items).data(), items.size()));
    }
    /// Where this actor knows another to be.
    std::optional<Vector> locate(Actor other) const {
        Vector position{};
        return check(st_locate(m_node, detail::plain(other), &position)) ? std::optional(position)
                                                                         : std::nullopt;
    }

    std::uint32_t childCount() const { return m_node->child_count; }
    Status tickChild(std::uint32_t child) const {
        std::int32_t status = ST_FAILURE;
        check(st_tick_child(m_node, child, &status));
        return static_cast<Status>(status);
    }
    void stopChild(std::uint32_t child) const { check(st_stop_child(m_node, child)); }

private:
    const st_node* m_node;
};

/// As st_node_def. All but `tick` may be left out.
struct Node {
    std::function<Status(const Call&)> tick;
    std::function<void(const Call&)> start = nullptr;
    std::function<void(const Call&)> stop = nullptr;
    std::size_t stateSize = 0;
};

/// As st_host, which has the contracts. Any may be left out.
struct Host {
    std::function<void(const st_actor_info&)> actorCreated;
    std::function<void(Actor)> actorDestroyed;
    std::function<void(Actor, st_actor_state&)> readActor;

    std::function<void(Actor, const st_move&)> moveTo;
    std::function<void(Actor)> stopMoving;
    std::function<void(Actor, const Vector& direction, double turnRate)> face;
    std::function<void(Actor, const Vector& velocity, const Vector& forward)> steer;

    std::function<bool(const Vector& from, const Vector& to, Actor viewer, Actor target)>
        lineOfSight;
    std::function<double(const Vector& from, const Vector& to, double most)> soundDistance;
    std::function<double(Actor, const Vector& from, const Vector& to)> pathCost;
    std::function<bool(Actor, Vector& point)> floorAt;
    std::function<bool(Actor, double radius, std::uint32_t seed, Vector& point)> randomPoint;
    std::function<bool(const char* layer, const Vector& place, double& value)> paintedValue;
    std::function<bool(const Vector& from, const Vector& to, double radius, Actor except,
                       st_hit& hit)>
        castRay;
    std::function<bool(Actor, Actor)> overlaps;
};

namespace detail {

/// Carries what a callback throws round the C API, and throws it on the other side.
class Relay {
public:
    template <class Result, class Body>
    Result guard(Result otherwise, const Body& body) noexcept {
        try {
            return body();
        } catch (...) {
            const std::scoped_lock lock(m_mutex);
            m_thrown = m_thrown ? m_thrown : std::current_exception();
            return otherwise;
        }
    }

    bool check(st_result result) {
        if (m_thrown) {
            std::rethrow_exception(std::exchange(m_thrown, nullptr));
        }
        return runtime::check(result);
    }

private:
    std::mutex m_mutex;
    std::exception_ptr m_thrown;
};

struct RelayedNode {
    Node node;
    Relay* relay;

    st_node_def definition(const char* name) {
        auto def = blank<st_node_def>();
        def.name = name;
        def.state_size = node.stateSize;
        def.user = this;
        def.tick = node.tick ? tick : nullptr;
        def.start = node.start ? notify<&Node::start> : nullptr;
        def.stop = node.stop ? notify<&Node::stop> : nullptr;
        return def;
    }

    static std::int32_t tick(void* user, const st_node* call) {
        const RelayedNode& own = *static_cast<RelayedNode*>(user);
        return static_cast<std::int32_t>(
            own.relay->guard(Status::Failure, [&] { return own.node.tick(Call(call)); }));
    }

    template <auto Member>
    static void notify(void* user, const st_node* call) {
        const RelayedNode& own = *static_cast<RelayedNode*>(user);
        own.relay->guard(false, [&] { return ((own.node.*Member)(Call(call)), true); });
    }
};

/// One argument of a C callback, as the host's function takes it.
template <class Wanted, class Given>
Wanted adapted(Given given) {
    if constexpr (std::is_reference_v<Wanted>) {
        return *given;
    } else {
        return static_cast<Wanted>(given);
    }
}

struct RelayedHost {
    Host host;
    Relay* relay;

    st_host callbacks() {
        auto all = blank<st_host>();
        all.user = this;
        wire<&Host::actorCreated>(all.actor_created);
        wire<&Host::actorDestroyed>(all.actor_destroyed);
        wire<&Host::readActor>(all.read_actor);
        wire<&Host::moveTo>(all.move_to);
        wire<&Host::stopMoving>(all.stop_moving);
        wire<&Host::face>(all.face);
        wire<&Host::steer>(all.steer);
        wire<&Host::lineOfSight>(all.line_of_sight);
        wire<&Host::soundDistance>(all.sound_distance);
        wire<&Host::pathCost>(all.path_cost);
        wire<&Host::floorAt>(all.floor_at);
        wire<&Host::randomPoint>(all.random_point);
        wire<&Host::paintedValue>(all.painted_value);
        wire<&Host::castRay>(all.cast_ray);
        wire<&Host::overlaps>(all.overlaps);
        return all;
    }

    template <auto Member, class Result, class... Given>
    void wire(Result (*&callback)(void*, Given...)) const {
        if (host.*Member) {
            callback = [](void* user, Given... given) {
                const RelayedHost& own = *static_cast<RelayedHost*>(user);
                return own.call(own.host.*Member, given...);
            };
        }
    }

    template <class Result, class... Wanted, class... Given>
    Result call(const std::function<Result(Wanted...)>& function, Given... given) const {
        if constexpr (std::is_void_v<Result>) {
            relay->guard(false, [&] { return (function(adapted<Wanted>(given)...), true); });
        } else {
            return relay->guard(Result(), [&] { return function(adapted<Wanted>(given)...); });
        }
    }
};

} // namespace detail

} // namespace sandtable::runtime
