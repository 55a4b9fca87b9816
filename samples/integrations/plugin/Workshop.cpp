// The scripts and nodes of the physics sample's drone.
#include <sandtable/plugin_builder.h>

#include <algorithm>

namespace {

using namespace sandtable::plugin;

/// Holds a dynamic body over whatever is below it, as a spring would.
struct Hover : Script {
    void update(World& world) override {
        const Actor self = world.self();
        const Vector position = world.position(self);
        const std::optional<Hit> ground =
            world.castRay(position + Vector(0, 0.1, 0), position - Vector(0, 4 * height, 0));
        gap = ground ? position.y - ground->position.y : 4 * height;
        // The sum of past errors comes to carry the weight, whatever the level's gravity.
        lift = std::clamp(lift + ((height - gap) * stiffness * world.stepSeconds()), 0.0, 100.0);
        const double push = lift + ((height - gap) * stiffness) - (6 * world.velocity(self).y);
        world.addForce(self, {0, std::max(push, 0.0) * world.mass(self), 0});
    }

    void draw(Canvas& canvas) const override {
        canvas.circle(canvas.position(canvas.self()), 0.5 + (gap / 4), 0x67e8f9);
    }

    double height = 1.5;
    double stiffness = 12.0;
    double gap = 0.0;
    double lift = 0.0;
};

/// Counts the actors that are destroyed anywhere in the level, and measures its own way.
struct Tally : Script {
    void enable(World& world) override { last = world.position(world.self()); }

    void lateUpdate(World& world) override {
        const Vector position = world.position(world.self());
        metres += (position - last).length();
        last = position;
    }

    void hear(World& /*world*/, const Event& event) override {
        count += event.name == "Destroyed" ? 1 : 0;
    }

    void disable(World& world) override { world.log(summary()); }

    void draw(Canvas& canvas) const override { canvas.text(last + Vector(0, 0, 1), summary()); }

    std::string summary() const {
        return std::to_string(count) + ' ' + label + ", " + std::to_string(std::lround(metres)) +
               " m flown";
    }

    std::string label = "gone";
    std::int32_t count = 0;
    double metres = 0.0;
    Vector last;
};

struct CountDown {
    void start(const NodeCall& call) { left = call.read<std::int32_t>(0); }

    Status tick(const NodeCall& call) {
        call.write(1, left);
        return left-- > 0 ? Status::Running : Status::Success;
    }

    std::int32_t left = 0;
};

bool isAbove(const NodeCall& call) {
    return call.position(call.self()).value_or(Vector()).y > call.read<double>(0);
}

} // namespace

SANDTABLE_PLUGIN("Workshop", builder) {
    builder.script<Hover>("Hover", "Holds a dynamic body in the air.")
        .property("height", &Hover::height, "Over whatever is below, in metres.")
        .property("stiffness", &Hover::stiffness, "How hard it pulls towards that height.")
        .state("gap", &Hover::gap)
        .state("lift", &Hover::lift);
    builder.script<Tally>("Tally", "Counts what is destroyed, and how far its actor goes.")
        .property("label", &Tally::label, "What follows the count.")
        .state("count", &Tally::count)
        .state("metres", &Tally::metres)
        .state("last", &Tally::last)
        .subscribe("Destroyed");
    builder.action<CountDown>("Count Down", "Runs for some ticks.")
        .input<std::int32_t>("ticks", 60)
        .output<std::int32_t>("left");
    builder.condition<isAbove>("Is Above", "Whether the actor's feet are over a height.")
        .input("height", 1.0);
}
