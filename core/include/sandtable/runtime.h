/// A thin layer over sandtable.h that owns its handles and throws Error. It needs C++17, and is all
/// in headers, so the library may come from any compiler. docs/cpp.md is the guide.
#pragma once

#include "sandtable/runtime/callbacks.h"

#include <list>
#include <map>
#include <memory>
#include <string_view>

namespace sandtable::runtime {

/// Copies share it.
class Bundle {
public:
    static Bundle open(const std::string& file) {
        Bundle bundle;
        check(st_bundle_open(file.c_str(), bundle.m_handle.get()));
        return bundle;
    }
    static Bundle parse(std::string_view bytes) {
        Bundle bundle;
        check(st_bundle_parse(bytes.data(), bytes.size(), bundle.m_handle.get()));
        return bundle;
    }

    /// By JSON Pointer. A list or an object gives how many members it has.
    Value get(const std::string& pointer) const {
        return detail::readValue(
            [&](st_value* value) { return st_bundle_get(handle(), pointer.c_str(), value); });
    }
    Vector point(const std::string& pointer) const {
        Vector place{};
        check(st_bundle_get_point(handle(), pointer.c_str(), &place));
        return place;
    }
    st_bundle handle() const { return *m_handle; }

private:
    Bundle() = default;

    static void close(const st_bundle* handle) {
        if (handle->id != 0) {
            st_bundle_close(*handle);
        }
        delete handle;
    }

    std::shared_ptr<st_bundle> m_handle{new st_bundle{}, close};
};

/// As st_run_def.
struct Setup {
    std::optional<std::string> level;
    std::uint64_t seed = 0;
    std::map<std::string, Node> nodes;
    bool allowStandIns = false;
    /// Calls `task` once for each index below `count`, and waits. It must not throw.
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>
        parallelFor;
};

/// As st_key.
struct Key {
    const char* name = nullptr;
    Actor actor = Actor::Nobody;
    const char* team = nullptr;
    const char* subgraph = nullptr;
};

struct Event {
    std::string name;
    Actor actor = Actor::Nobody; ///< Whom it befell or is sent to. Nobody, for many.
    Actor other = Actor::Nobody; ///< The other party, or the sender.
    Value payload = std::monostate();
};

struct Path {
    std::vector<st_waypoint> points;
    std::int32_t outcome = ST_MOVE_OFF_MESH;
};

/// Actor keys and "COMPONENT.FIELD", as st_override.
using Overrides = std::vector<std::pair<std::string, Value>>;

/// What a callback throws comes out of the call that led to it, once that is complete. Text in the
/// C structs that it gives lasts until the next step.
class Run {
public:
    static Run hosted(const Bundle& bundle, Setup setup = {}, Host host = {}) {
        Run run(std::move(setup), std::move(host));
        const st_run_def def = run.m_own->definition(bundle);
        const st_host callbacks = run.m_own->host.callbacks();
        run.call(st_create_hosted(&def, &callbacks, &run.m_own->handle));
        return run;
    }
    /// This, `teleport` and `give` need sandtable::runtime.
    static Run world(const Bundle& bundle, Setup setup = {},
                     const std::vector<const st_plugin*>& plugins = {}) {
        Run run(std::move(setup), {});
        const st_run_def def = run.m_own->definition(bundle);
        run.call(st_create_world(&def, plugins.data(), plugins.size(), &run.m_own->handle));
        return run;
    }

    st_run handle() const { return m_own->handle; }

    void step() { call(st_step(handle())); }
    st_run_info info() const {
        auto found = detail::blank<st_run_info>();
        check(st_get_run(handle(), &found));
        return found;
    }
    std::uint64_t hash() const {
        std::uint64_t found = 0;
        check(st_hash(handle(), &found));
        return found;
    }
    std::vector<std::string> unbound() const {
        std::vector<std::string> names;
        for (const char* name = nullptr; check(st_get_unbound(handle(), names.size(), &name));) {
            names.emplace_back(name);
        }
        return names;
    }
    std::string save() {
        const void* bytes = nullptr;
        std::size_t size = 0;
        check(st_save(handle(), &bytes, &size));
        return {static_cast<const char*>(bytes), size};
    }
    void load(std::string_view bytes) { check(st_load(handle(), bytes.data(), bytes.size())); }
    void reload(const Bundle& bundle) { call(st_reload(handle(), bundle.handle())); }
    /// Null stops it.
    void trace(const char* file) { check(st_trace(handle(), file)); }

    Actor create(const char* archetype, const Vector& position = {}, const Vector& forward = {},
                 const Overrides& overrides = {}) {
        const std::vector<st_override> given = plain(overrides);
        const st_actor_def def{sizeof(def), archetype,    position,
                               forward,     given.data(), given.size()};
        st_actor made = 0;
        call(st_create_actor(handle(), &def, &made));
        return Actor{made};
    }
    void destroy(Actor actor) { call(st_destroy_actor(handle(), detail::plain(actor))); }
    void change(Actor actor, const Overrides& overrides) {
        call(st_override_actor(handle(), detail::plain(actor), plain(overrides).data(),
                               overrides.size()));
    }
    void swapBrain(Actor actor, const char* graph) {
        call(st_swap_brain(handle(), detail::plain(actor), graph));
    }
    st_actor_info info(Actor actor) const {
        auto found = detail::blank<st_actor_info>();
        check(st_get_actor(handle(), detail::plain(actor), &found));
        return found;
    }
    Actor find(const char* name) const {
        st_actor found = 0;
        check(st_find_actor(handle(), name, &found));
        return Actor{found};
    }
    std::vector<Actor> actors() const {
        std::vector<Actor> all;
        for (st_actor actor = 0; check(st_next_actor(handle(), &actor));) {
            all.push_back(Actor{actor});
        }
        return all;
    }
    bool isRunning(Actor actor, const char* node) const {
        bool answer = false;
        check(st_is_running(handle(), detail::plain(actor), node, &answer));
        return answer;
    }

    Value get(const Key& key) const {
        const st_key address = plain(key);
        return detail::readValue(
            [&](st_value* value) { return st_get_key(handle(), &address, value); });
    }
    void set(const Key& key, const Value& value) {
        const st_key address = plain(key);
        const st_value given = detail::plain(value);
        check(st_set_key(handle(), &address, &given));
    }
    std::vector<Value> getList(const Key& key) const {
        const st_key address = plain(key);
        return detail::readList(
            [&](auto... rest) { return st_get_list(handle(), &address, rest...); });
    }
    void setList(const Key& key, const std::vector<Value>& items) {
        const st_key address = plain(key);
        check(st_set_list(handle(), &address, detail::plain(items).data(), items.size()));
    }
    Value getField(Actor actor, const char* field) const {
        return detail::readValue([&](st_value* value) {
            return st_get_field(handle(), detail::plain(actor), field, value);
        });
    }
    void setField(Actor actor, const char* field, const Value& value) {
        const st_value given = detail::plain(value);
        check(st_set_field(handle(), detail::plain(actor), field, &given));
    }

    void send(const Event& event, const char* team = nullptr) {
        const st_event given{event.name.c_str(), detail::plain(event.actor),
                             detail::plain(event.other), detail::plain(event.payload)};
        check(st_send_event(handle(), &given, team));
    }
    void makeNoise(const Vector& place, double range, Actor source = Actor::Nobody) {
        check(st_make_noise(handle(), &place, range, detail::plain(source)));
    }
    void damage(Actor actor, double amount, Actor by = Actor::Nobody) {
        call(st_damage(handle(), detail::plain(actor), amount, detail::plain(by)));
    }
    /// `change` is one of ST_DOOR_….
    void setDoor(const char* door, std::int32_t change) {
        check(st_set_door(handle(), door, change));
    }
    st_door_info door(const char* name) const {
        auto found = detail::blank<st_door_info>();
        check(st_get_door(handle(), name, &found));
        return found;
    }
    /// `waits` are in seconds, and 0 where they are lacking.
    void addRoute(const char* name, const std::vector<Vector>& points,
                  std::vector<double> waits = {}, bool goesBack = false) {
        waits.resize(points.size());
        const st_route_def def{sizeof(def),   name,         points.data(),
                               points.size(), waits.data(), goesBack};
        check(st_add_route(handle(), &def));
    }
    Actor addSlots(const char* tag, const Vector& position, const Vector& forward = {},
                   std::int32_t count = 1, std::int32_t queue = 0, double spacing = 0) {
        const st_slots_def def{sizeof(def), tag, position, forward, count, queue, spacing};
        st_actor made = 0;
        call(st_add_slots(handle(), &def, &made));
        return Actor{made};
    }

    // Of the latest step. Each is given once.
    std::vector<Event> events() {
        std::vector<Event> all;
        for (st_event event{}; check(st_poll_event(handle(), &event));) {
            all.push_back(
                {event.name, Actor{event.actor}, Actor{event.other}, detail::owned(event.payload)});
        }
        return all;
    }
    std::vector<st_log_line> log() { return drain(st_poll_log); }
    std::vector<st_order> orders() { return drain(st_poll_order); }

    Path findPath(Actor actor, const Vector& from, const st_move& move) const {
        constexpr std::size_t usualRoom = 64;
        Path path;
        for (std::size_t count = usualRoom, room = 0; count > room; path.points.resize(count)) {
            path.points.resize(room = count);
            check(st_find_path(handle(), detail::plain(actor), &from, &move, path.points.data(),
                               room, &count, &path.outcome));
        }
        return path;
    }

    void teleport(Actor actor, const Vector& position, const Vector& forward = {}) {
        check(st_teleport(handle(), detail::plain(actor), &position, &forward));
    }
    void give(st_input input) {
        input.size = sizeof(input);
        check(st_give_input(handle(), &input));
    }

private:
    /// The library points into it, so it never moves.
    struct Own {
        Own(Setup given, Host callbacks)
            : setup(std::move(given)), host{std::move(callbacks), &relay} {
            for (auto& [name, node] : setup.nodes) {
                nodes.push_back({std::move(node), &relay});
                definitions.push_back(nodes.back().definition(name.c_str()));
            }
        }
        Own(const Own&) = delete;
        Own& operator=(const Own&) = delete;
        ~Own() {
            if (handle.id != 0) {
                st_end(handle);
            }
        }

        st_run_def definition(const Bundle& bundle) {
            return {sizeof(st_run_def),
                    bundle.handle(),
                    setup.level ? setup.level->c_str() : nullptr,
                    setup.seed,
                    definitions.data(),
                    definitions.size(),
                    setup.allowStandIns,
                    setup.parallelFor ? spread : nullptr,
                    this};
        }

        static void spread(void* user, std::size_t count, void (*task)(void*, std::size_t),
                           void* context) {
            static_cast<Own*>(user)->setup.parallelFor(
                count, [=](std::size_t index) { task(context, index); });
        }

        Setup setup;
        detail::Relay relay;
        detail::RelayedHost host;
        std::list<detail::RelayedNode> nodes;
        std::vector<st_node_def> definitions;
        st_run handle{};
    };

    Run(Setup setup, Host host) : m_own(std::make_unique<Own>(std::move(setup), std::move(host))) {}

    /// For a function that may call back.
    void call(st_result result) { m_own->relay.check(result); }

    template <class Item>
    std::vector<Item> drain(st_result (*poll)(st_run, Item*)) {
        std::vector<Item> all;
        for (auto item = detail::blank<Item>(); check(poll(handle(), &item));) {
            all.push_back(item);
        }
        return all;
    }

    static st_key plain(const Key& key) {
        return {key.name, detail::plain(key.actor), key.team, key.subgraph};
    }
    static std::vector<st_override> plain(const Overrides& overrides) {
        std::vector<st_override> given;
        given.reserve(overrides.size());
        for (const auto& [name, value] : overrides) {
            given.push_back({name.c_str(), detail::plain(value)});
        }
        return given;
    }

    std::unique_ptr<Own> m_own;
};

} // namespace sandtable::runtime
