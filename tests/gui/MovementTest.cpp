#include "project/compile/Compile.h"
#include "tests/gui/Watching.h"
#include "tests/support/Scratch.h"
#include "widgets/common/Theme.h"
#include "widgets/level/PlateLayout.h"

#include <QtWidgets>

namespace sandtable {
namespace {

double medianSpeed(const Frame& frame, std::string_view kind) {
    std::vector<double> speeds;
    for (const ActorFrame& actor : frame.actors) {
        if (actor.name.starts_with(kind)) {
            speeds.push_back(glm::length(actor.where.velocity));
        }
    }
    std::ranges::sort(speeds);
    return speeds.at(speeds.size() / 2);
}

QString clockOf(Designer& designer) {
    return dynamic_cast<QLabel&>(designer.control("Run clock")).text();
}

} // namespace

class MovementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFlockIsTunedWhileItPlays() {
        const Scratch scratch;
        scratch.copySample("flocking");
        Designer designer(scratch.path());
        Session& session = designer.window.session();
        QVERIFY(medianSpeed(runUntil(designer, 120), "Starling") > 3);
        session.select(designer.object(ObjectKind::Flock, "Starlings"));
        designer.setNumber("Least speed", "1");
        designer.setNumber("Greatest speed", "2");
        designer.settle();
        VERIFY_NEAR(medianSpeed(runUntil(designer, 240), "Starling"), 2.0, 0.05);
        QVERIFY(medianSpeed(*designer.window.player().frame(), "Goose") > 2.4);

        const Project tuned = designer.project();
        designer.press(Qt::SHIFT | Qt::Key_F5);
        QVERIFY(designer.project() == tuned);
        session.undoStack().setIndex(0);
        QVERIFY(designer.project() == loadSample("flocking"));
    }

    void aClickedActorShowsItsVelocityItsForceAndItsNeighbours() {
        const Scratch scratch;
        scratch.copySample("flocking");
        Designer designer(scratch.path());
        designer.press(Qt::ALT | Qt::Key_1);
        const Player& player = designer.window.player();
        const Frame& frame = runUntil(designer, 20);
        QCOMPARE(countPixels(designer.level, Theme::current().velocity), 0);
        const ActorFrame bird = *std::ranges::max_element(frame.actors, {}, [](const auto& actor) {
            return actor.name.starts_with("Starling") ? actor.where.pose.position.z : 0.0;
        });
        designer.click(onGround(bird.where.pose.position));
        QTRY_VERIFY(player.frame()->motion.has_value());
        const MotionFrame motion = player.frame()->motion.value_or(MotionFrame());
        QCOMPARE(player.frame()->find(motion.actor)->name, bird.name);
        QVERIFY(!motion.neighbours.empty() && glm::length(motion.force) > 0);
        QVERIFY(countPixels(designer.level, Theme::current().velocity) > 10);

        designer.click({64, 35});
        QTRY_VERIFY(!player.frame()->motion.has_value());
    }

    void namesHideNoActorAndNoOtherNameAndStayInView() {
        const QSizeF view(200, 100);
        const QSizeF plate(50, 14);
        std::vector<QRectF> taken;
        taken.reserve(40);
        for (int actor = 0; actor < 20; ++actor) {
            taken.emplace_back(actor * 37 % 190, actor * 23 % 90, 10, 10);
        }
        const std::vector<QRectF> actors = taken;
        PlateLayout layout(view, actors);
        for (const QRectF& actor : actors) {
            if (const std::optional<QRectF> box = layout.place(plate, actor, false, false)) {
                QVERIFY(QRectF({}, view).contains(*box));
                QVERIFY(std::ranges::none_of(
                    taken, [&](const QRectF& other) { return other.intersects(*box); }));
                taken.push_back(*box);
            }
        }
        QVERIFY(taken.size() > actors.size() + 5);

        PlateLayout full(view, {QRectF({}, view)});
        QVERIFY(!full.place(plate, {190, 40, 10, 10}, false, false));
        QCOMPARE(full.place(plate, {190, 40, 10, 10}, false, true), QRectF({150, 50}, plate));
    }

    void tenThousandActorsLoseFramesButNoTickAndTheSpeedIsShown() {
        const Scratch scratch;
        scratch.copySample("flocking");
        Designer designer(scratch.path());
        const ObjectRef level = designer.object(ObjectKind::Level, "Murmuration");
        designer.window.session().select(level);
        Player& player = designer.window.player();
        std::int64_t frames = 0;
        connect(&player, &Player::frameChanged, &player, [&frames] {
            ++frames;
            QThread::msleep(100); // A slow machine's repaint.
        });
        designer.press(Qt::Key_F5);
        QVERIFY(QTest::qWaitFor([&] { return clockOf(designer).endsWith("×"); }, patience));
        designer.press(Qt::Key_F6);
        const Frame& frame = runUntil(designer, player.frame()->tick + 60);
        QCOMPARE(frame.actors.size(), 10'001U);
        QVERIFY(frames < frame.tick);

        World world(compile(designer.project(), {Jobs()}, {level.id}).bundle(), 0, 0);
        while (world.tick() < frame.tick) {
            world.step(Jobs());
        }
        QVERIFY(std::ranges::equal(
            frame.actors, world.roster().actors(), {},
            [](const ActorFrame& actor) { return actor.where.pose.position; },
            [&](ActorIndex actor) { return world.pose(actor).position; }));
    }
};

SANDTABLE_TEST(MovementTest);

} // namespace sandtable

#include "MovementTest.moc"
