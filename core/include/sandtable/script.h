/// What scripts and native nodes are written with. plugin_builder.h makes a plugin of them.
#pragma once

#include "sandtable/plugin.h"

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

namespace sandtable::plugin {

struct Vector : st_vector {
    Vector() : st_vector{} {}
    Vector(double right, double up, double down) : st_vector{right, up, down} {}
    Vector(const st_vector& vector) : st_vector(vector) {}

    Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
    Vector operator-(const Vector& other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    double length() const { return std::sqrt((x * x) + (y * y) + (z * z)); }
};

struct Actor {
    st_actor number = 0; ///< 0 is nobody.

    explicit operator bool() const { return number != 0; }
    bool operator==(const Actor&) const = default;
};

/// The types of properties, ports, keys, fields and payloads.
template <class T>
concept Storable =
    std::is_same_v<T, bool> || std::is_same_v<T, std::int32_t> || std::is_same_v<T, double> ||
    std::is_same_v<T, Vector> || std::is_same_v<T, std::string> || std::is_same_v<T, Actor>;

/// For a string, it points into `held`.
template <Storable T>
st_value toValue(const T& held) {
    st_value value{};
    if constexpr (std::is_same_v<T, Vector>) {
        value.type = ST_VECTOR;
        value.vector = held;
    } else if constexpr (std::is_same_v<T, std::string>) {
        value.type = ST_STRING;
        value.text = held.c_str();
    } else if constexpr (std::is_same_v<T, Actor>) {
        value.type = ST_ACTOR;
        value.actor = held.number;
    } else {
        constexpr std::int32_t whole = std::is_same_v<T, bool> ? ST_BOOL : ST_INT;
        value.type = std::is_same_v<T, double> ? ST_FLOAT : whole;
        value.number = static_cast<double>(held);
    }
    return value;
}

/// Nothing for a value of another type. An int will do for a double.
template <Storable T>
std::optional<T> fromValue(const st_value& value) {
    if (value.type != toValue(T()).type && (value.type != ST_INT || !std::is_same_v<T, double>)) {
        return std::nullopt;
    }
    if constexpr (std::is_same_v<T, Vector>) {
        return value.vector;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return value.text;
    } else if constexpr (std::is_same_v<T, Actor>) {
        return Actor{value.actor};
    } else {
        return static_cast<T>(value.number);
    }
}

struct Event {
    std::string name;
    Actor actor; ///< Whom it befell or was sent to. Nobody, if it was sent to many.
    Actor other; ///< The other party, or the sender.
    st_value value{};

    /// Of two that touched, either may be `actor`.
    Actor otherThan(Actor one) const { return one == actor ? other : actor; }
    template <Storable T>
    T payload() const {
        return fromValue<T>(value).value_or(T());
    }
};

struct Hit {
    Actor actor; ///< Nobody, for the level.
    Vector position;
    Vector normal;
};

/// What a script can read. `st_world` has the rules of each function, here and below.
class WorldView {
public:
    WorldView(const st_world* world, st_call* call) : m_world(world), m_call(call) {}

    Actor self() const { return {ask(&st_world::self)}; }
    std::int64_t tick() const { return ask(&st_world::tick); }
    double stepSeconds() const { return ask(&st_world::step_seconds); }

    bool isAlive(Actor actor) const { return ask(&st_world::is_alive, actor.number); }
    Actor find(const char* name) const { return {ask(&st_world::find_actor, name)}; }
    std::string name(Actor actor) const { return ask(&st_world::name, actor.number); }
    Vector position(Actor actor) const { return ask(&st_world::position, actor.number); }
    Vector forward(Actor actor) const { return ask(&st_world::forward, actor.number); }
    Vector velocity(Actor actor) const { return ask(&st_world::velocity, actor.number); }
    double health(Actor actor) const { return ask(&st_world::health, actor.number); }
    double mass(Actor actor) const { return ask(&st_world::mass, actor.number); }

    template <Storable T>
    std::optional<T> key(Actor actor, const char* name) const {
        st_value value{};
        ask(&st_world::get_key, actor.number, name, &value);
        return fromValue<T>(value);
    }
    template <Storable T>
    std::optional<T> field(Actor actor, const char* component, const char* name) const {
        st_value value{};
        ask(&st_world::get_field, actor.number, component, name, &value);
        return fromValue<T>(value);
    }

    std::optional<Hit> castRay(const Vector& from, const Vector& to, double radius = 0) const {
        st_hit hit{};
        return ask(&st_world::cast_ray, from, to, radius, &hit)
                   ? std::optional(Hit{{hit.actor}, hit.position, hit.normal})
                   : std::nullopt;
    }
    bool overlaps(Actor one, Actor other) const {
        return ask(&st_world::overlaps, one.number, other.number);
    }

protected:
    template <class Result, class... Parameters, class... Arguments>
    Result ask(Result (*st_world::*function)(Parameters...), const Arguments&... arguments) const {
        return (m_world->*function)(m_call, arguments...);
    }

private:
    const st_world* m_world;
    st_call* m_call;
};

class World : public WorldView {
public:
    using WorldView::WorldView;

    double random() { return ask(&st_world::random); }
    template <Storable T>
    bool setKey(Actor actor, const char* name, const T& held) {
        const st_value value = toValue(held);
        return ask(&st_world::set_key, actor.number, name, &value);
    }
    template <Storable T>
    bool setField(Actor actor, const char* component, const char* name, const T& held) {
        const st_value value = toValue(held);
        return ask(&st_world::set_field, actor.number, component, name, &value);
    }

    void teleport(Actor actor, const Vector& position, const Vector& forward) {
        ask(&st_world::teleport, actor.number, position, forward);
    }
    void moveTo(Actor actor, const Vector& goal, double speed) {
        ask(&st_world::move_to, actor.number, goal, speed);
    }
    void addImpulse(Actor actor, const Vector& impulse, const std::optional<Vector>& point = {}) {
        ask(&st_world::add_impulse, actor.number, impulse, point ? &*point : nullptr);
    }
    void addForce(Actor actor, const Vector& force, const std::optional<Vector>& point = {}) {
        ask(&st_world::add_force, actor.number, force, point ? &*point : nullptr);
    }
    void damage(Actor actor, double amount) { ask(&st_world::damage, actor.number, amount); }

    Actor spawn(const char* archetype, const Vector& position, const Vector& forward = {1, 0, 0},
                const Vector& velocity = {}) {
        return {ask(&st_world::spawn, archetype, position, forward, velocity)};
    }
    void destroy(Actor actor) { ask(&st_world::destroy, actor.number); }
    bool addComponent(Actor actor, const char* component, const char* archetype = nullptr) {
        return ask(&st_world::add_component, actor.number, component, archetype);
    }
    bool removeComponent(Actor actor, const char* component) {
        return ask(&st_world::remove_component, actor.number, component);
    }
    bool enableScript(Actor actor, const char* script, bool isEnabled) {
        return ask(&st_world::enable_script, actor.number, script, isEnabled);
    }
    void setParent(Actor child, Actor parent) {
        ask(&st_world::set_parent, child.number, parent.number);
    }

    bool send(const char* event, Actor to) {
        return ask(&st_world::send_event, event, to.number, nullptr);
    }
    template <Storable T>
    bool send(const char* event, Actor to, const T& payload) {
        const st_value value = toValue(payload);
        return ask(&st_world::send_event, event, to.number, &value);
    }
    void log(const std::string& text) { ask(&st_world::log, text.c_str()); }
};

/// Draws over the level in the editor. A colour is 0xrrggbb.
class Canvas : public WorldView {
public:
    using WorldView::WorldView;

    void line(const Vector& from, const Vector& to, std::uint32_t colour) {
        ask(&st_world::draw_line, from, to, colour);
    }
    void circle(const Vector& centre, double radius, std::uint32_t colour) {
        ask(&st_world::draw_circle, centre, radius, colour);
    }
    void text(const Vector& position, const std::string& words) {
        ask(&st_world::draw_text, position, words.c_str());
    }
};

/// One actor's native behaviour. A checkpoint keeps the members that are declared to the builder,
/// and no others. An exception stops the script, and shows in the log.
class Script {
public:
    virtual ~Script() = default;

    /// Before its first update, and whenever it is switched on again. Not on restoring.
    virtual void enable(World& /*world*/) {}
    /// Once for each `enable`: when it is switched off or removed, or its actor is destroyed.
    virtual void disable(World& /*world*/) {}
    /// After the brains have thought, and before anything moves.
    virtual void update(World& /*world*/) {}
    /// After physics.
    virtual void lateUpdate(World& /*world*/) {}
    virtual void hear(World& /*world*/, const Event& /*event*/) {}
    /// Whenever the editor shows a frame.
    virtual void draw(Canvas& /*canvas*/) const {}
};

enum class Status : std::uint8_t { Success, Failure, Running };

/// One use of a native node by one actor, on one tick. A port goes by the order of declaration.
class NodeCall {
public:
    explicit NodeCall(const st_node_call* call) : m_call(call) {}

    Actor self() const { return {m_call->self}; }
    std::int64_t tick() const { return m_call->tick; }
    template <Storable T>
    T read(std::size_t port) const {
        return fromValue<T>(m_call->read(m_call, port)).value_or(T());
    }
    template <Storable T>
    void write(std::size_t port, const T& held) const {
        const st_value value = toValue(held);
        m_call->write(m_call, port, &value);
    }
    std::optional<Vector> position(Actor actor) const {
        Vector found;
        return m_call->locate(m_call, actor.number, &found) ? std::optional(found) : std::nullopt;
    }

private:
    const st_node_call* m_call;
};

} // namespace sandtable::plugin
