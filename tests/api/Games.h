#pragma once

#include "project/export/Export.h"
#include "sandtable/runtime.h"
#include "tests/support/Levels.h"
#include "tests/support/Testing.h"

namespace sandtable {

namespace st = runtime;

inline std::string exportText(const Project& project, const FieldValues& settings = {}) {
    const Compilation compilation = compile(project, {Jobs()});
    if (!compilation.bundle()) {
        throw std::runtime_error(compilation.problems.front().toString());
    }
    Fields fields = exportSettingsOf(project);
    for (const auto& [field, value] : settings) {
        fields[field] = value;
    }
    return exportFiles(*compilation.bundle(), fields, "game.json").files.at("game.json");
}

inline st::Bundle bundleOf(const Project& project, const FieldValues& settings = {}) {
    return st::Bundle::parse(exportText(project, settings));
}

/// ST_OK if it throws nothing.
inline st_result resultOf(const std::function<void()>& call) {
    try {
        call();
    } catch (const st::Error& error) {
        return error.result();
    }
    return ST_OK;
}

inline Vec3 vectorOf(const st::Vector& vector) {
    return {vector.x, vector.y, vector.z};
}

inline void stepTimes(st::Run& run, int ticks) {
    for (; ticks > 0; --ticks) {
        run.step();
    }
}

/// A room of 12 by 8 m, and a project to declare things in.
struct GameKit : LevelKit {
    GameKit() : LevelKit(std::vector<std::string>(8, "............")) {}

    void declare(Table Settings::* table, const std::string& name, const FieldValues& values = {}) {
        (project.settings.edit().*table)[Id(name)] = {name, {{values.begin(), values.end()}}};
    }
    void declareKey(const std::string& name, const std::string& type, const std::string& scope,
                    bool isList = false) {
        declare(&Settings::keys, name, {{"type", type}, {"scope", scope}, {"list", isList}});
    }
    /// Each port is a name, a type and a direction.
    void declareNode(const std::string& name, const std::string& kind = "action",
                     const std::vector<std::array<std::string, 3>>& ports = {}) {
        CustomNode& node =
            project.settings.edit().customNodes[Id(name)] = {name, {{{"kind", kind}}}};
        for (const auto& [port, type, direction] : ports) {
            node.ports[Id(port)] = {port, {{{"type", type}, {"port", direction}}}};
        }
    }
    st::Bundle bundle() const { return bundleOf(project); }
};

/// A game whose actors walk the exported navmesh at the speed that they are asked for.
struct WalkingGame {
    struct Body {
        st_actor_state state;
        st_move move;
    };

    st::Host host() {
        st::Host callbacks;
        callbacks.actorCreated = [this](const st_actor_info& info) {
            bodies[st::Actor{info.actor}].state = info.state;
        };
        callbacks.actorDestroyed = [this](st::Actor actor) { bodies.erase(actor); };
        callbacks.readActor = [this](st::Actor actor, st_actor_state& state) {
            state = bodies.at(actor).state;
        };
        callbacks.moveTo = [this](st::Actor actor, const st_move& move) {
            bodies.at(actor).move = move;
            bodies.at(actor).state.move = ST_MOVE_MOVING;
        };
        callbacks.stopMoving = [this](st::Actor actor) {
            bodies.at(actor).state.move = ST_MOVE_IDLE;
        };
        callbacks.face = [this](st::Actor actor, const st::Vector& way, double) {
            bodies.at(actor).state.forward = way;
        };
        return callbacks;
    }

    void step(st::Run& run, int ticks = 1) {
        for (; ticks > 0; --ticks) {
            run.step();
            for (auto& [actor, body] : bodies) {
                body.state.velocity = {};
                if (body.state.move == ST_MOVE_MOVING) {
                    walk(run.findPath(actor, body.state.position, body.move), body);
                }
            }
        }
    }

    static void walk(const st::Path& path, Body& body) {
        const auto plain = [](const Vec3& vector) {
            return st::Vector{vector.x, vector.y, vector.z};
        };
        const Vec3 from = vectorOf(body.state.position);
        const Vec3 ahead =
            path.points.size() > 1 ? vectorOf(path.points[1].position) - from : Vec3(0);
        const double stride = body.move.speed / 60;
        if (path.points.size() <= 2 &&
            glm::length(ahead) <= std::max(body.move.stop_distance, stride)) {
            body.state.move = path.outcome;
            return;
        }
        const Vec3 step = ahead * std::min(stride / glm::length(ahead), 1.0);
        body.state.position = plain(from + step);
        body.state.velocity = plain(step * 60.0);
        body.state.forward = plain(ahead);
    }

    std::map<st::Actor, Body> bodies;
};

} // namespace sandtable
