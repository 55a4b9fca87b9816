#pragma once

#include "agents/Agents.h"
#include "agents/Components.h"
#include "base/Shapes.h"
#include "brain/DeclaredComponents.h"
#include "tests/support/Testing.h"
#include "tests/support/Trees.h"

#include <fmt/format.h>

namespace sandtable {

using Parts = std::vector<std::pair<const TypeDescriptor*, FieldValues>>;

/// A game of its own, with none of our simulation: a plane with thin walls, where actors glide
/// straight to their goals. Its teams are "blue" and "red", its one data layer is "painted", and
/// its one stock is "ore".
class TestHost : public Host {
public:
    struct Wall {
        Vec2 from;
        Vec2 to;
    };
    struct Body {
        Pose pose;
        Vec3 velocity{};
        double health = 100;
        std::optional<double> ore;
        MoveStatus status = MoveStatus::Idle;
        MoveRequest move;
    };

    TestHost() {
        ai.events = builtInEvents();
        ai.teams = {declare(teamDescriptor(), "blue"), declare(teamDescriptor(), "red")};
        ai.dataLayers = {declare(dataLayerDescriptor(), "painted", {{"unpainted", 1.0}})};
        ai.componentTypes = {declare(componentTypeDescriptor(), "stock")};
        ai.componentFields = {
            declare(componentFieldDescriptor(), "ore",
                    {{"type", "int"}, {"initial", 0}, {"component", Id("stock")}})};
    }

    /// Before the first actor is added. Its id is its name.
    Id addGraph(const std::string& name, const TreeSpec& tree) {
        ai.graphs.push_back(makeTree(tree, standardNodes(), name));
        return Id(name);
    }

    ActorIndex add(const std::string& team, const Vec3& position, const Parts& parts = {},
                   const std::string& graph = {}) {
        ActorDefinition actor{.id = Id(std::to_string(bodies.size()))};
        actor.components.emplace_back(teamComponent())["team"] = Id(team);
        actor.components.emplace_back(brainComponent())["graph"] = Id(graph);
        for (const auto& [type, values] : parts) {
            actor.components.push_back(makeFields(*type, values));
        }
        bodies.push_back({.pose = {position}});
        return agents().add(actor);
    }
    void remove(ActorIndex actor) { agents().remove(*this, now, actor); }

    void run(int ticks, const Jobs& jobs = Jobs()) {
        for (const std::int64_t end = now + ticks; now < end; ++now) {
            agents().sense(*this, now, jobs);
            agents().think(*this, now, jobs);
            agents().act(*this, now, jobs);
            std::ranges::for_each(bodies, glide);
        }
    }

    Agents& agents() {
        if (!m_agents) {
            // The library's reader refuses what does not compile, as a game's would.
            readAiDefinition(Json(writeAiDefinition(ai)), standardNodes());
            m_agents = std::make_unique<Agents>(ai, routes, 60, 0);
        }
        return *m_agents;
    }
    const Perception& known(ActorIndex actor) { return agents().perception(actor); }
    Vec3& at(ActorIndex actor) { return bodies[actor].pose.position; }
    Value key(ActorIndex actor, std::string_view name) {
        return agents().brains().keyValue(actor, name).value_or("no such key");
    }
    bool runs(ActorIndex actor, std::string_view node) {
        return std::ranges::any_of(
            agents().brains().activity(actor), [&](const NodeReport& report) {
                return report.origin.node->name == node && report.activity == NodeActivity::Running;
            });
    }

    Pose pose(ActorIndex actor) const override { return bodies[actor].pose; }
    Vec3 velocity(ActorIndex actor) const override { return bodies[actor].velocity; }
    double health(ActorIndex actor) const override { return bodies[actor].health; }
    void actorsNear(const Vec3&, double, std::vector<ActorIndex>& found) const override {
        found.resize(bodies.size());
        std::iota(found.rbegin(), found.rend(), 0);
    }
    bool isClear(const Vec3& from, const Vec3& to) const {
        const auto straddles = [](const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
            return cross(b - a, c - a) * cross(b - a, d - a) < 0;
        };
        return std::ranges::none_of(walls, [&](const Wall& wall) {
            return straddles(onGround(from), onGround(to), wall.from, wall.to) &&
                   straddles(wall.from, wall.to, onGround(from), onGround(to));
        });
    }
    bool hasLineOfSight(const SightLine& line) const override {
        return isClear(line.from, line.to);
    }
    /// Straight, or round one end of one wall.
    std::optional<double> wayBetween(const Vec3& from, const Vec3& to) const {
        std::optional<double> shortest =
            isClear(from, to) ? std::optional(glm::distance(from, to)) : std::nullopt;
        for (const Wall& wall : walls) {
            for (const Vec3 end : {atHeight(wall.from, from.y), atHeight(wall.to, from.y)}) {
                const double length = glm::distance(from, end) + glm::distance(end, to);
                shortest = isClear(from, end) && isClear(end, to)
                               ? std::min(length, shortest.value_or(length))
                               : shortest;
            }
        }
        return shortest;
    }
    std::optional<double> soundDistance(const Vec3& from, const Vec3& to,
                                        double most) const override {
        const std::optional<double> way = wayBetween(from, to);
        return way <= most ? way : std::nullopt;
    }
    std::optional<double> pathCost(ActorIndex, const Vec3& from, const Vec3& to) const override {
        return wayBetween(from, to);
    }
    std::optional<Vec3> floorAt(ActorIndex, const Vec3& point) const override {
        return hasFloor(point) ? std::optional(point) : std::nullopt;
    }
    std::optional<double> paintedValue(std::size_t, const Vec3& place) const override {
        return painted(place);
    }
    std::optional<Operand> fieldValue(ActorIndex actor, std::size_t) const override {
        const std::optional<double>& ore = bodies[actor].ore;
        return ore ? std::optional(scalar(*ore)) : std::nullopt;
    }
    MoveStatus moveStatus(ActorIndex actor) const override { return bodies[actor].status; }
    std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                             std::uint32_t) const override {
        return pose(actor).position + Vec3(radius, 0, 0);
    }
    void requestMove(ActorIndex actor, const MoveRequest& request) override {
        bodies[actor].status = request.goal.y > 0 ? MoveStatus::Unreachable : MoveStatus::Moving;
        bodies[actor].move = request;
        goals.push_back(request.goal.x);
    }
    void stopMoving(ActorIndex actor) override { bodies[actor].status = MoveStatus::Idle; }
    void face(ActorIndex actor, const Vec3& direction, double turnRate) override {
        bodies[actor].pose.forward = turnedTowards(pose(actor).forward, direction, turnRate / 60);
    }
    std::optional<ActorIndex> carryOut(ActorIndex, const Order& order) override {
        if (const auto* happening = std::get_if<Happening>(&order)) {
            story += fmt::format("{} {} {} {}\n", now, happening->actor,
                                 ai.events[static_cast<std::size_t>(happening->event)].name,
                                 happening->other ? std::to_string(*happening->other) : "-");
        } else if (const auto* field = std::get_if<FieldOrder>(&order)) {
            bodies[field->target].ore = bodies[field->target].ore.value_or(NAN) + field->value.x;
        } else if (const auto* shot = std::get_if<ShotOrder>(&order)) {
            shots.emplace_back(now, *shot);
        }
        return std::nullopt;
    }

    AiDefinition ai;
    std::vector<Route> routes;
    std::vector<Wall> walls;
    std::function<std::optional<double>(const Vec3&)> painted = [](const Vec3&) {
        return std::nullopt;
    };
    std::function<bool(const Vec3&)> hasFloor = [](const Vec3&) { return true; };
    std::vector<Body> bodies;
    std::int64_t now = 0;
    std::vector<double> goals; ///< The x of each request. A goal above the plane cannot be reached.
    std::string story;         ///< "tick actor event other" lines.
    std::vector<std::pair<std::int64_t, ShotOrder>> shots;

private:
    static void glide(Body& body) {
        if (body.status != MoveStatus::Moving) {
            return;
        }
        const Vec3 offset = body.move.goal - body.pose.position;
        const double left = glm::length(offset) - body.move.stopDistance;
        body.velocity =
            left > 1e-9 ? glm::normalize(offset) * std::min(left * 60, body.move.speed) : Vec3(0.0);
        body.pose.position += body.velocity / 60.0;
        body.status = left > 1e-9 ? MoveStatus::Moving : MoveStatus::Arrived;
    }

    std::unique_ptr<Agents> m_agents;
};

inline TreeSpec forever() {
    return {"wait", {{"duration", 9999.0}}};
}

inline TreeSpec setKey(const char* key, const std::string& value) {
    return {"set", {{"key", Binding{key}}, {"value", Binding{value}}}};
}

/// Runs them in turn, whatever becomes of the last, and then idles.
inline TreeSpec once(std::vector<TreeSpec> steps) {
    return {
        "sequence", {}, {{"force_result", {}, {{"sequence", {}, std::move(steps)}}}, forever()}};
}

} // namespace sandtable
