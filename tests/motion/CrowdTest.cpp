#include "tests/support/Baking.h"
#include "tests/support/Plaza.h"
#include "tests/support/Rooms.h"

#include <ranges>

namespace sandtable {
namespace {

/// Two square rooms side by side, with a wall 1 m thick between them and a door in its middle.
Terrain twoRooms(int side, double cellSize, int doorCells) {
    const auto cellsIn = [&](double metres) {
        return static_cast<int>(std::lround(metres / cellSize));
    };
    const int room = cellsIn(side);
    CellGrid cells((2 * room) + cellsIn(1), room);
    cells.fill({{0, 0}, {cells.width() - 1, room - 1}}, Id("floor"));
    cells.fill({{room, 0}, {room + cellsIn(1) - 1, room - 1}}, Id("wall"));
    const int first = (room / 2) - (doorCells / 2);
    cells.fill({{room, first}, {room + cellsIn(1) - 1, first + doorCells - 1}}, Id("floor"));
    return {cells, cellSize, roomsMaterials()};
}

NavInput forSmallWalkers(const Terrain& terrain) {
    NavInput input{terrain, BakeSettings::standard()};
    input.settings.radius = 0.3;
    return input;
}

Plaza openPlaza() {
    return {forSmallWalkers(drawTerrain(openFloor(30, 30))), 60};
}

bool areAllOnTheMesh(const Plaza& plaza) {
    return std::ranges::all_of(std::views::iota(0U, plaza.count), [&](ActorIndex actor) {
        return plaza.paths.mesh()->locate(plaza.position(actor), 1e-5).has_value();
    });
}

/// On a jittered grid of 1.2 m, each bound for its mirror image.
void fillDoorRooms(Plaza& plaza, bool isTwoWay, int seed) {
    SplitMix64 random(seed);
    const auto jitter = [&] { return (static_cast<double>(random.next() % 201) / 1000) - 0.1; };
    const int abreast = isTwoWay ? 10 : 20;
    for (int number = 0; number < 200; ++number) {
        const auto [rank, file] = std::div(isTwoWay ? number / 2 : number, abreast);
        Vec3 start{22 - (1.2 * rank) + jitter(), 0,
                   15 + (1.2 * (file - ((abreast - 1) / 2.0))) + jitter()};
        start.x = isTwoWay && number % 2 == 1 ? 61 - start.x : start.x;
        plaza.send(plaza.add(start), {{61 - start.x, 0, start.z}, 3.5});
    }
}

/// They start scattered over one room of 20 m, and all go to the middle of the other.
void sendAcrossRooms(Plaza& plaza, int count, bool isTwoWay, int seed) {
    SplitMix64 random(seed);
    const auto below = [&] { return static_cast<double>(random.next() % 1000) / 100; };
    for (int number = 0; number < count; ++number) {
        const bool goesBack = isTwoWay && number % 2 == 1;
        const Vec3 start{below() + (goesBack ? 26 : 5), 0, 5 + below()};
        plaza.send(plaza.add(start), {{goesBack ? 10 : 31, 0, 10}, 1.5});
    }
}

void addRingOfFirmActors(Plaza& plaza, const Vec3& centre) {
    plaza.setGait({{"in_a_crowd", "stands_firm"}});
    for (int degrees = 0; degrees < 360; degrees += 24) {
        plaza.add(centre + (directionOf(degrees) * 1.5));
    }
    plaza.setGait({});
}

} // namespace

class CrowdTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoHundredGetThroughADoorWithoutPilingUp() {
        for (const auto& [isTwoWay, mostSeconds] : {std::pair{false, 90.0}, {true, 150.0}}) {
            for (int seed = 1; seed <= 5; ++seed) {
                Plaza plaza({twoRooms(30, 1, 2), roomsSettings()}, 30);
                plaza.setGait({{"acceleration", 8.0}});
                fillDoorRooms(plaza, isTwoWay, seed);
                std::size_t deep = 0;
                const double seconds =
                    plaza.run(mostSeconds, [&] { deep = std::max(deep, plaza.countWithin(0.4)); });
                qInfo("%d-way, seed %d: %.0f s, at most %zu in deep overlap", isTwoWay ? 2 : 1,
                      seed, seconds, deep);
                QCOMPARE(plaza.countOf(MoveStatus::Arrived), 200U);
                QVERIFY(deep <= 10);
                for (ActorIndex actor = 0; actor < plaza.count; ++actor) {
                    QCOMPARE(plaza.position(actor).x < 30.5, isTwoWay && actor % 2 == 1);
                }
            }
        }
    }

    void tenASideSwapRoomsThroughANarrowDoorAndStayOnTheMesh() {
        for (int seed = 0; seed < 20; ++seed) {
            Plaza plaza(forSmallWalkers(twoRooms(12, 0.5, 3)), 60);
            SplitMix64 random(seed);
            const auto below = [&](int metres) {
                return static_cast<double>(random.next() % 1000) * metres / 1000;
            };
            for (int number = 0; number < 20; ++number) {
                Vec3 start{4 + below(7), 0, 1 + below(10)};
                start.x = number % 2 == 1 ? 25 - start.x : start.x;
                plaza.send(plaza.add(start), {{25 - start.x, 0, start.z}, 3});
            }
            bool stayedOn = true;
            plaza.run(60, [&] { stayedOn = stayedOn && areAllOnTheMesh(plaza); });
            QCOMPARE(plaza.countOf(MoveStatus::Arrived), 20U);
            QVERIFY(stayedOn);
        }
    }

    void aSlowCrowdNeitherWedgesInADoorForOneNorSettlesBeforeIt() {
        for (int seed = 1; seed <= 4; ++seed) {
            Plaza plaza({twoRooms(20, 1, 1), BakeSettings::standard()}, 60);
            sendAcrossRooms(plaza, 100, false, seed);
            plaza.run(90);
            QCOMPARE(plaza.countOf(MoveStatus::Arrived), 100U);
            for (ActorIndex actor = 0; actor < plaza.count; ++actor) {
                VERIFY_NEAR(plaza.position(actor), Vec3(31, 0, 10), 7.5);
            }
        }
    }

    void twoSlowCrowdsPassEachOtherThoughTheirPathsHaveNoCornerAtTheDoor() {
        for (int seed = 1; seed <= 4; ++seed) {
            Plaza plaza({twoRooms(20, 1, 2), BakeSettings::standard()}, 60);
            sendAcrossRooms(plaza, 80, true, seed);
            plaza.run(75);
            QCOMPARE(plaza.countOf(MoveStatus::Arrived), 80U);
        }
    }

    void twoWhoAreExactlyMirroredPassWithoutTouching() {
        Plaza plaza = openPlaza();
        plaza.send(plaza.add({5, 0, 5}), {{15, 0, 5}, 3});
        plaza.send(plaza.add({15, 0, 5}), {{5, 0, 5}, 3});
        std::size_t touches = 0;
        // Alone, each would take 3.6 s.
        QVERIFY(plaza.run(20, [&] { touches += plaza.countWithin(0.58); }) < 4.2);
        QCOMPARE(touches, 0U);
        QCOMPARE(plaza.position(0), Vec3(15, 0, 5));
        QCOMPARE(plaza.position(1), Vec3(5, 0, 5));
    }

    void twentySentToOnePointSettleRoundItEvenIfTheyKeepAsking() {
        Plaza plaza = openPlaza();
        const MoveRequest move{{20, 0, 15}, 3};
        for (int number = 0; number < 20; ++number) {
            plaza.send(plaza.add({2, 0, 7 + (0.8 * number)}), move);
        }
        QVERIFY(plaza.run(30) < 12);
        QCOMPARE(plaza.countOf(MoveStatus::Arrived), 20U);
        std::vector<Vec3> settled;
        for (int tick = 0; tick < 900; ++tick) {
            for (ActorIndex actor = 0; actor < plaza.count; ++actor) {
                settled.insert(settled.end(), tick == 600 ? 1 : 0, plaza.position(actor));
                if (plaza[actor].status() != MoveStatus::Moving) {
                    plaza.send(actor, move);
                }
            }
            plaza.crowd.step(Jobs());
        }
        QCOMPARE(plaza.countWithin(0.55), 0U);
        for (ActorIndex actor = 0; actor < plaza.count; ++actor) {
            VERIFY_NEAR(plaza.position(actor), move.goal, 2.2);
            VERIFY_NEAR(plaza.position(actor), settled[actor], 0.02);
        }
    }

    void oneWhoIsTrappedSaysSoWithinThreeSecondsEvenIfItKeepsAsking() {
        for (const bool keepsAsking : {false, true}) {
            for (int degrees = 0; degrees < 24; degrees += 3) {
                Plaza plaza = openPlaza();
                const Vec3 centre(15, 0, 15);
                const MoveRequest move{centre + (directionOf(degrees) * 10.0), 3};
                plaza.send(plaza.add(centre + (directionOf(degrees) * 0.7)), move);
                addRingOfFirmActors(plaza, centre);
                const Vec3 post = plaza.position(1);
                plaza.run(3, [&] {
                    if (keepsAsking && plaza[0].status() == MoveStatus::Moving) {
                        plaza.send(0, move);
                    }
                });
                QCOMPARE(plaza[0].status(), MoveStatus::Stuck);
                VERIFY_NEAR(plaza.position(0), centre, 1.1);
                QCOMPARE(plaza.position(1), post);
            }
        }
    }

    void oneWhoIsOnlySlowIsNotStuck() {
        Plaza plaza = openPlaza();
        plaza.setGait({{"acceleration", 0.01}});
        plaza.send(plaza.add({5, 0, 5}), {{5.5, 0, 5}, 0.02});
        QVERIFY(plaza.run(60) > 20);
        QCOMPARE(plaza[0].status(), MoveStatus::Arrived);
    }

    void oneAtRestInADoorwayStepsAsideAndComesBackUnlessItStandsFirm() {
        for (const auto& [manner, result] : {std::pair{"gives_way", MoveStatus::Arrived},
                                             {"stands_firm", MoveStatus::Stuck},
                                             {"passes_through", MoveStatus::Arrived}}) {
            Plaza plaza(forSmallWalkers(twoRooms(12, 0.5, 3)), 60);
            plaza.send(plaza.add({5, 0, 6.25}), {{20, 0, 6.25}, 3});
            plaza.setGait({{"in_a_crowd", manner}});
            const Vec3 post(12.5, 0, 6.25);
            plaza.add(post);
            double furthest = 0;
            for (int tick = 0; tick < 900; ++tick) {
                plaza.crowd.step(Jobs());
                furthest = std::max(furthest, glm::distance(plaza.position(1), post));
            }
            QCOMPARE(plaza[0].status(), result);
            QCOMPARE(furthest > 0, manner == std::string("gives_way"));
            VERIFY_NEAR(plaza.position(1), post, 0.02);
            QCOMPARE(plaza[1].pose().forward, Vec3(1, 0, 0));
        }
    }

    void aPileComesApartAndThenLiesStill() {
        Plaza plaza = openPlaza();
        while (plaza.count < 300) {
            plaza.add({1, 0, 1});
        }
        for (int tick = 0; tick < 1200; ++tick) {
            plaza.crowd.step(Jobs());
        }
        QCOMPARE(plaza.countWithin(0.55), 0U);
        QVERIFY(areAllOnTheMesh(plaza));
        const Vec3 before = plaza.position(7);
        plaza.crowd.step(Jobs());
        VERIFY_NEAR(plaza.position(7), before, 1e-4);
    }

    void thoseOnABridgeAndUnderItTakeNoNoticeOfEachOther() {
        Plaza plaza(inputOf(bridgeTerrain()), 60);
        plaza.send(plaza.add({10, 3, 6}), {{19, 3, 6}, 3});
        plaza.send(plaza.add({19, 0, 6}), {{10, 0, 6}, 3});
        plaza.run(10, [&] {
            QCOMPARE(plaza.position(0).z + plaza.position(1).z, 12.0);
            QVERIFY(plaza.crowd.neighboursOf(0).empty());
        });
        QCOMPARE(plaza.countOf(MoveStatus::Arrived), 2U);
    }

    void aCrowdCrossesLinksAndAnInterruptedJumpStillLands() {
        for (const LinkKind kind : {LinkKind::Jump, LinkKind::Teleport}) {
            NavInput input = inputOf(Rows(12, "..........    .........."));
            input.links = {{Id("link"), {9, 0, 6}, {15, 0, 6}, kind, false, 0.0}};
            Plaza plaza(input, 60);
            for (int number = 0; number < 40; ++number) {
                const Vec3 start(1 + (number % 4), 0, 1 + (number % 10));
                plaza.send(plaza.add(start), {{24 - start.x, 0, start.z}, 3});
            }
            std::set<ActorIndex> interrupted;
            plaza.run(60, [&] {
                for (ActorIndex actor = 0; actor < plaza.count; actor += 4) {
                    if (std::abs(plaza.position(actor).x - 12) < 1 &&
                        interrupted.insert(actor).second) {
                        plaza.crowd.tell(actor, [](Walker& walker) { walker.stop(); });
                    }
                }
            });
            for (int tick = 0; tick < 120; ++tick) {
                plaza.crowd.step(Jobs());
            }
            QCOMPARE(interrupted.size(), kind == LinkKind::Jump ? 10U : 0U);
            QCOMPARE(plaza.countOf(MoveStatus::Arrived), 40 - interrupted.size());
            QVERIFY(areAllOnTheMesh(plaza));
            QVERIFY(std::ranges::all_of(std::views::iota(0U, 40U), [&](ActorIndex actor) {
                return plaza.position(actor).x > 14;
            }));
        }
    }

    void onAnyLevelEveryMoveEndsAndNobodyIsPushedOffTheMesh() {
        QVERIFY(rc::check([] {
            NavInput input = randomLevel(14);
            input.links.clear();
            Plaza plaza(input, pick(10, 61));
            const NavMesh& mesh = *plaza.paths.mesh();
            for (int number = 0; number < 12; ++number) {
                if (const auto start = mesh.locate(randomPoint(14))) {
                    plaza.send(plaza.add(start->point),
                               {randomPoint(14), 1.0 * pick(2, 6), 0, true});
                }
            }
            plaza.run(600, [&] { RC_ASSERT(areAllOnTheMesh(plaza)); });
            RC_ASSERT(plaza.countOf(MoveStatus::Moving) == 0U);
        }));
    }
};

SANDTABLE_TEST(CrowdTest);

} // namespace sandtable

#include "CrowdTest.moc"
