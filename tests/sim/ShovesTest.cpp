#include "project/edits/UsualControls.h"
#include "tests/sim/Yard.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// How far a player who walks into it for three seconds moves the template's crate.
double pushOfCrate(const FieldValues& body) {
    Yard yard;
    addUsualControls(yard.project);
    const ObjectRef hero = yard.addActor("guard", {3, 0, 6});
    yard.give(hero, {{"player", {}}});
    yard.set(yard.addActor("crate", {6, 0, 6}), bodyComponent(), body);
    const auto world = exportedWorld(yard, 0);
    world->give({"D", true});
    hashesOf(*world, 180);
    return world->pose(1).position.x - 6;
}

} // namespace

class ShovesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlayerPushesACrateButNotOneThatIsFixedOrVeryHeavy() {
        QVERIFY2(pushOfCrate({}) > 2, std::to_string(pushOfCrate({})).c_str());
        VERIFY_NEAR(pushOfCrate({{"mass", 2000.0}}), 0.0, 0.02);
        VERIFY_NEAR(pushOfCrate({{"motion", "static"}}), 0.0, 1e-9);
    }

    void anImpulseShovesAWalkerAsFarAsItTakesToBrakeButNotThroughAWall() {
        for (const bool hasWall : {false, true}) {
            Yard yard;
            yard.set(yard.addActor("guard", {5, 0, 6}), navigationComponent(),
                     {{"acceleration", 8.0}});
            if (hasWall) {
                yard.wall(7);
            }
            const auto world = exportedWorld(yard, 1);
            world->push({0, Vec3(80 * 8.0, 0, 0)});
            hashesOf(*world, 20);
            QVERIFY(restoresExactly(*world, 160));
            // 8 m/s, braked at 8 m/s², go 4 m.
            VERIFY_NEAR(world->pose(0).position.x, hasWall ? 6.6 : 9.0, 0.15);
        }
    }
};

SANDTABLE_TEST(ShovesTest);

} // namespace sandtable

#include "ShovesTest.moc"
