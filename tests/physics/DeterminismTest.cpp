#include "tests/physics/Yard.h"

#include <ranges>

namespace sandtable {
namespace {

Solids busyLevel() {
    Solids solids =
        floorWith({{Vec3(3, 0, -4), Vec3(4, 2, 4)}, {Vec3(-4, 0, -4), Vec3(-2, 0.3, 4)}});
    solids.triangles = tiledTriangles(2, {{0, 0.3, 3}, turnAbout({1, 0, 0}, -20)}).triangles;
    return solids;
}

/// What happens in a tick follows from the seed and the tick alone.
struct BusyScene {
    explicit BusyScene(int sceneSeed) : seed(sceneSeed) {}

    void addAnything(BodyId body, Dice& dice) {
        Shape shape = shapes[dice.below(shapes.size())];
        shape.size += glm::abs(dice.within(0.6));
        const auto motion =
            dice.below(2) == 0 ? Motion::Dynamic : static_cast<Motion>(dice.below(5));
        bodies[body] = {shape,
                        motion,
                        dice.between(1, 50),
                        {dice.between(0, 1), dice.between(0, 0.6)},
                        1U << dice.below(2),
                        dice.below(8) == 0 ? 1U : allGroups,
                        dice.below(3) == 0,
                        dice.below(8) == 0};
        yard.world.add(body, bodies[body], {dice.within(2) + Vec3(0, 2.5, 0), dice.turn()});
    }

    void act(Dice& dice) {
        PhysicsWorld& world = yard.world;
        const BodyId body = dice.below(14);
        if (!bodies.contains(body)) {
            addAnything(body, dice);
            return;
        }
        const Vec3 vector = dice.within(1);
        const std::uint32_t choice = dice.below(40);
        if (choice == 0) {
            world.remove(body);
            bodies.erase(body);
        } else if (choice == 1) {
            world.join(body, {static_cast<JointDefinition::Kind>(dice.below(2)),
                              dice.below(3) == 0 ? levelBody : dice.below(14), vector,
                              dice.within(1), true, -40, 70, 30, 5});
        } else if (choice == 2) {
            world.unjoin(body);
        } else if (choice == 3) {
            world.teleport(body, {vector + Vec3(0, 2, 0)});
        } else if (choice == 4) {
            world.addImpulse(body, vector * 200.0, yard.position(body) + dice.within(0.2));
        } else if (choice < 9) {
            world.addForce(body, vector * 500.0);
        } else {
            world.drive(body, vector * 4.0);
            world.moveTo(body, {yard.position(body) + (vector * 0.1),
                                turnAbout(vector, 3) * world.transform(body).rotation});
        }
    }

    /// Acts after the step, so that a checkpoint holds what has yet to take effect.
    void advance(bool asksQuestions) {
        yard.run(1);
        if (yard.tick % 60 == 0) {
            yard.world.reset();
        }
        Dice dice((static_cast<std::uint64_t>(seed) << 20U) + yard.tick);
        act(dice);
        act(dice);
        if (asksQuestions) {
            yard.world.castRay(dice.within(5), dice.within(5), {});
            yard.world.castShape(shapes[dice.below(shapes.size())], {dice.within(5)}, {}, {});
            yard.world.overlaps(shapes[dice.below(shapes.size())], {dice.within(3)}, {});
        }
    }

    bool restore(const std::map<BodyId, BodyDefinition>& definitions, const std::string& state,
                 int tick) {
        yard.world.clear();
        bodies = definitions;
        for (const auto& [body, definition] : bodies | std::views::reverse) {
            yard.world.add(body, definition, {});
        }
        StateReader reader(state);
        yard.world.archive(reader);
        yard.world.reset();
        yard.tick = tick;
        yard.changes.clear();
        return reader.fitted();
    }

    /// The state, and the contact changes since the last call.
    std::string record() {
        StateWriter writer;
        for (ContactChange& change : std::exchange(yard.changes, {})) {
            writer(change.first, change.second, change.began, change.speed);
        }
        return yard.state() + writer.data();
    }

    int seed;
    std::vector<Shape> shapes{boxShape(Vec3(0.5)),
                              ballShape(0.2),
                              {ShapeKind::Capsule, {0.3, 1, 0.3}},
                              {ShapeKind::Hull, Vec3(0.6), cornerMesh()},
                              {ShapeKind::Mesh, Vec3(0.6), cornerMesh()}};
    Yard yard{busyLevel()};
    std::map<BodyId, BodyDefinition> bodies;
};

} // namespace

class DeterminismTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFreshWorldAndAUsedOneBothRepeatARestoredRun() {
        QVERIFY(rc::check([] {
            const int seed = pick(0, 1'000'000);
            const int checkpoint = 60 * pick(0, 4);
            BusyScene original(seed);
            BusyScene used(seed + 1);
            while (original.yard.tick < checkpoint) {
                original.advance(false);
                used.advance(false);
            }
            used.seed = seed;
            BusyScene fresh(seed);
            const std::string saved = original.yard.state();
            original.yard.changes.clear();
            RC_ASSERT(fresh.restore(original.bodies, saved, checkpoint));
            RC_ASSERT(used.restore(original.bodies, saved, checkpoint));
            for (int tick = 0; tick < 70; ++tick) {
                const std::string expected = original.record();
                const bool areAlike = fresh.record() == expected && used.record() == expected;
                RC_ASSERT(areAlike);
                original.advance(false);
                fresh.advance(true);
                used.advance(false);
            }
            RC_ASSERT(original.yard.state() != saved);
        }));
    }

    void everyPairBeginsAndEndsByTurns() {
        for (int seed = 0; seed < 10; ++seed) {
            BusyScene scene(seed);
            while (scene.yard.tick < 600) {
                scene.advance(false);
            }
            for (const auto& [body, definition] : scene.bodies) {
                scene.yard.world.remove(body);
            }
            scene.yard.run(1);
            std::map<std::pair<BodyId, BodyId>, bool> touching;
            for (const ContactChange& change : scene.yard.changes) {
                QVERIFY(change.first < change.second);
                QVERIFY(std::exchange(touching[{change.first, change.second}], change.began) !=
                        change.began);
            }
            QVERIFY(touching.size() > 10);
            QVERIFY(std::ranges::none_of(touching, [](const auto& pair) { return pair.second; }));
        }
    }

    void wrongBytesLeaveAWorldThatStillRuns() {
        BusyScene original(1);
        while (original.yard.tick < 180) {
            original.advance(false);
        }
        Dice dice(9);
        BusyScene scene(1);
        for (int count = 0; count < 300; ++count) {
            std::string state = original.yard.state();
            for (std::uint32_t left = 1U << dice.below(11); left > 0; --left) {
                const std::size_t place = dice.below(state.size());
                state[place] = static_cast<char>(count % 2 == 0 ? 255 : dice.below(256));
            }
            state.resize(count % 5 == 0 ? dice.below(state.size()) : state.size());
            scene.restore(original.bodies, state, 0);
            for (int tick = 0; tick < 4; ++tick) {
                scene.advance(true);
            }
            for (const auto& [body, definition] : scene.bodies) {
                QVERIFY(std::isfinite(glm::length(
                    scene.yard.world.transform(body).toLevel(scene.yard.world.velocity(body)))));
            }
        }
    }
};

SANDTABLE_TEST(DeterminismTest);

} // namespace sandtable

#include "DeterminismTest.moc"
