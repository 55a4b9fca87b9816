#include "tests/gui/SampleDesigner.h"
#include "widgets/common/Theme.h"
#include "widgets/level/play/PlayInput.h"
#include "widgets/level/play/QueryPreview.h"

#include <QtWidgets>

namespace sandtable {

class PlayingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keysDriveThePlayerAndAReplayEndsInTheSamePlaces() {
        SampleDesigner designer("stealth");
        const Project before = designer.project();
        const Vec3 start = actorCalled(runUntil(designer, 1), "Intruder").where.pose.position;
        QTest::keyPress(&designer.level, Qt::Key_W);
        runUntil(designer, 61);
        QTest::keyPress(&designer.level, Qt::Key_C);
        VERIFY_NEAR(actorCalled(runUntil(designer, 121), "Intruder").where.velocity,
                    Vec3(0, 0, -1.1), 0.01);
        QTest::keyRelease(&designer.level, Qt::Key_W);
        QTest::keyRelease(&designer.level, Qt::Key_C);
        QTest::mouseClick(&designer.level, Qt::RightButton, {}, designer.at({9, 26}));
        const Frame played = runUntil(designer, 300);
        VERIFY_NEAR(actorCalled(played, "Intruder").where.pose.position, start - Vec3(0, 0, 3.6),
                    0.3);
        QVERIFY(actorCalled(played, "Stone #1").where.pose.position.x > 7);
        QVERIFY(designer.project() == before);

        designer.press(Qt::SHIFT | Qt::Key_F5);
        designer.press(Qt::CTRL | Qt::Key_F5);
        QVERIFY(positionsIn(runUntil(designer, 300)) == positionsIn(played));
        designer.press(Qt::SHIFT | Qt::Key_F5);
        QVERIFY(positionsIn(runUntil(designer, 300)) != positionsIn(played));
    }

    void withTheControlsOffKeysAreTheEditors() {
        SampleDesigner designer("stealth");
        runUntil(designer, 1);
        designer.press(Qt::Key_F8);
        QTest::keyClick(&designer.level, Qt::Key_D);
        runUntil(designer, 5);
        QVERIFY(designer.player().inputs().empty());
        designer.press(Qt::Key_F8);
        QTest::keyClick(&designer.level, Qt::Key_D);
        runUntil(designer, 10);
        QCOMPARE(designer.player().inputs().size(), 2U);
    }

    void theViewFollowsThePlayer() {
        SampleDesigner designer("stealth");
        designer.chooseFromMenu("View", "Follow Player or Camera");
        for (const std::int64_t tick : {200, 300}) {
            const Vec3 player =
                actorCalled(runUntil(designer, tick), "Intruder").where.pose.position;
            VERIFY_NEAR(atHeight(designer.level.viewport().centre, 0), player, 0.05);
        }
    }

    void boxedUnitsAloneFollowAnOrder() {
        SampleDesigner designer("rts");
        runUntil(designer, 2);
        designer.drag({29, 30}, {37, 38});
        const std::vector<ActorIndex> units = designer.level.findChild<PlayInput*>()->units();
        QVERIFY(units.size() > 8 && units.size() < 60);
        const Vec2 goal(38, 21);
        QTest::mouseClick(&designer.level, Qt::RightButton, {}, designer.at(goal));
        for (const ActorFrame& actor : runUntil(designer, 700).actors) {
            QCOMPARE(glm::distance(onGround(actor.where.pose.position), goal) < 5,
                     std::ranges::binary_search(units, actor.index));
        }
    }

    void aConeEndsAtAShelfAndAGuardThatSeesShowsIt() {
        SampleDesigner designer("stealth");
        // The aisle guard looks south from (12.5, 5.5), past the end of a shelf.
        const Vec2 open(11.5, 9.5);
        const Vec2 hidden(15.5, 9.5);
        const std::pair withCones(designer.colourAt(open), designer.colourAt(hidden));
        designer.chooseFromMenu("View", "Senses");
        QVERIFY(designer.colourAt(open) != withCones.first);
        QCOMPARE(designer.colourAt(hidden), withCones.second);

        QVERIFY(actorCalled(runUntil(designer, 560), "Yard guard").perception.seesEnemy);
        const int withoutMeters = countPixels(designer.level, Theme::current().alert);
        designer.chooseFromMenu("View", "Senses");
        QVERIFY(countPixels(designer.level, Theme::current().alert) > withoutMeters + 100);
    }

    void aSelectedQueryShowsItsCandidatesRoundThePointerAndFollowsAnEdit() {
        SampleDesigner designer("stealth");
        designer.press(Qt::ALT | Qt::Key_2);
        Session& session = designer.window.session();
        const QueryPreview& preview = *designer.level.findChild<QueryPreview*>();
        const auto best = [&] {
            const Survey* survey = preview.survey();
            return survey != nullptr && survey->chosen ? survey->candidates[*survey->chosen].point
                                                       : Vec3(0.0);
        };
        QVERIFY(preview.survey() == nullptr);
        session.select(designer.object(ObjectKind::Node, "Free Slots"));
        QTRY_VERIFY(preview.survey() != nullptr);
        const std::size_t offered = preview.survey()->candidates.size();
        QVERIFY(offered > 3 && preview.survey()->usedProbe);
        designer.setNumber("Radius", "2");
        for (const Vec3& place : {Vec3(20, 0, 7.5), Vec3(35, 0, 16)}) {
            QTest::mouseMove(&designer.level, designer.at(onGround(place) + 0.5));
            QTRY_COMPARE(best(), place);
            QTRY_COMPARE(preview.survey()->candidates.size(), 1U);
        }
        session.select(designer.object(ObjectKind::Actor, "Safe"));
        QVERIFY(preview.survey() == nullptr);
    }
};

SANDTABLE_TEST(PlayingTest);

} // namespace sandtable

#include "PlayingTest.moc"
