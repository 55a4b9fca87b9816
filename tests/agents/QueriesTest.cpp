#include "base/Limits.h"
#include "tests/agents/TestHost.h"

namespace sandtable {
namespace {

using Measure = std::function<std::optional<double>(const Vec3&)>;

/// A test as a designer sets it up, with the same measure worked out by hand.
struct PlainTest {
    TreeSpec node;
    Measure measure;
    bool filters = false;
    double least = 1;
    double most = 1;
    double weight = 0;
    bool prefersHigh = true;
};

Vec3 anyPlace() {
    return Vec3(pick(-100, 100), 0, pick(-100, 100)) / 9.7;
}

PlainTest anyTest(const TestHost& host) {
    const Vec3 place = anyPlace();
    const std::vector<std::tuple<const char*, FieldValues, Measure, int>> kinds{
        {"test_distance",
         {{"from", place}},
         [=](const Vec3& point) { return glm::distance(point, place); },
         25},
        {"test_path_cost",
         {},
         [&host](const Vec3& point) { return host.wayBetween({}, point); },
         25},
        {"test_facing", {}, [](const Vec3& point) { return std::abs(facingOf(point)); }, 179},
        {"test_layer",
         {{"layer", Id("painted")}},
         [&host](const Vec3& point) { return host.painted(point).value_or(1); },
         9},
        {"test_value",
         {{"value", Binding{"candidate_at.x * candidate_at.z"}}},
         [](const Vec3& point) { return point.x * point.z; },
         99},
        {"test_hidden",
         {{"from", place}},
         [&host, place](const Vec3& point) { return host.isClear(place, point) ? 0 : 1; },
         0}};
    const auto [type, fields, measure, scale] = anyOf(kinds);
    const std::string use = anyOf(std::array{"score", "score", "filter", "both"});
    PlainTest test{{type, fields}, measure, use != "score"};
    test.node.fields["use"] = use;
    if (use != "filter") {
        test.node.fields["weight"] = test.weight = pick(0, 5);
    }
    if (scale > 0) {
        test.prefersHigh = pick(0, 2) == 0;
        test.least = pick(0, scale / 3) + 0.123;
        test.most = pick(scale / 2, scale) + 0.123;
        test.node.fields.insert({{"prefer", test.prefersHigh ? "high" : "low"},
                                 {"least", test.least},
                                 {"most", test.most}});
    }
    return test;
}

std::vector<Vec3> addAnyGenerator(TestHost& host, TreeSpec& query,
                                  const std::vector<Vec3>& tagged) {
    const Vec3 centre = anyPlace();
    const double radius = pick(2, 12) + 0.05;
    FieldValues fields{{"centre", centre}, {"radius", radius}};
    std::vector<Vec3> points;
    const std::string type = anyOf(std::array{"ring_points", "grid_points", "tagged_actors"});
    if (type == "ring_points") {
        fields.insert({{"count", 7}, {"rings", 2}});
        for (int point = 0; point < 14; ++point) {
            points.push_back(centre + (directionOf(360.0 * (point % 7) / 7) *
                                       (point < 7 ? radius / 2 : radius)));
        }
    } else if (type == "grid_points") {
        fields["spacing"] = 2.0;
        for (int row = -20; row <= 20; row += 2) {
            for (int column = -20; column <= 20; column += 2) {
                points.push_back(centre + Vec3(column, 0, row));
            }
        }
    } else {
        fields["tag"] = Id("mine");
        points = tagged;
    }
    std::erase_if(points, [&](const Vec3& point) {
        return glm::distance(point, centre) > radius + 1e-9 ||
               (type != "tagged_actors" && !host.hasFloor(point));
    });
    query.children.push_back({type, fields});
    return points;
}

/// Below zero for one that is dropped.
std::vector<double> scoreByBruteForce(const std::vector<Vec3>& points,
                                      const std::vector<PlainTest>& tests) {
    const auto passes = [&](const Vec3& point) {
        return std::ranges::all_of(tests, [&](const PlainTest& test) {
            const std::optional<double> value = test.measure(point);
            return value && (!test.filters || (*value >= test.least && *value <= test.most));
        });
    };
    std::vector<double> scores(points.size());
    double weights = 0;
    for (const PlainTest& test : tests) {
        std::set<double> values;
        for (const Vec3& point : points | std::views::filter(passes)) {
            values.insert(test.measure(point).value_or(NAN));
        }
        for (std::size_t index = 0; index < points.size() && !values.empty(); ++index) {
            const double span = *values.rbegin() - *values.begin();
            const double share = (test.measure(points[index]).value_or(0) - *values.begin()) / span;
            const double liked = test.prefersHigh ? share : 1 - share;
            scores[index] += test.weight * (span < 1e-9 ? 1 : liked);
        }
        weights += test.weight;
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        scores[index] = weights > 0 ? scores[index] / weights : 1;
        scores[index] = passes(points[index]) ? scores[index] : -1;
    }
    return scores;
}

TreeSpec queryOf(std::vector<TreeSpec> steps, double leeway = 0) {
    return {"query",
            {{"point_key", Binding{"best"}}, {"actor_key", Binding{"who"}}, {"leeway", leeway}},
            std::move(steps),
            "query"};
}

class QueryHost : public TestHost {
public:
    QueryHost() {
        ai.keys = {makeKey("best", "vector", "actor", Vec3(-999.0)),
                   makeKey("who", "actor", "actor", Id())};
    }
    Vec3 best(ActorIndex actor = 0) { return std::get<Vec3>(key(actor, "best")); }
    Survey preview(const Vec3& probe = {}) {
        return agents().preview(*this, now, 0, Id("tree"), Id("query"), probe).value_or(Survey());
    }
};

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyQueryEqualsBruteForce() {
        int answered = 0;
        QVERIFY(rc::check([&] {
            QueryHost host;
            host.walls = {{onGround(anyPlace()), onGround(anyPlace())},
                          {onGround(anyPlace()), onGround(anyPlace())}};
            host.hasFloor = [](const Vec3& point) { return point.x + point.z < 9; };
            host.painted = [](const Vec3& point) {
                return point.z > 0 ? std::optional(std::floor(point.z)) : std::nullopt;
            };
            std::vector<Vec3> tagged(pick(0, 20));
            std::ranges::generate(tagged, anyPlace);
            TreeSpec query = queryOf({});
            std::vector<Vec3> points;
            for (int count = pick(1, 3); count > 0; --count) {
                std::ranges::copy(addAnyGenerator(host, query, tagged), std::back_inserter(points));
            }
            std::vector<PlainTest> tests(pick(0, 5));
            for (PlainTest& test : tests) {
                query.children.push_back((test = anyTest(host)).node);
            }
            host.addGraph("tree", query);
            host.add("blue", {}, {}, "tree");
            for (const Vec3& place : tagged) {
                host.add("", place, {{&tagsComponent(), {{"tags", ValueList{{Id("mine")}}}}}});
                host.add("", anyPlace());
            }
            const std::vector<double> scores = scoreByBruteForce(points, tests);
            const Survey survey = host.preview();
            RC_ASSERT(survey.candidates.size() == points.size());
            for (std::size_t index = 0; index < points.size(); ++index) {
                const Candidate& candidate = survey.candidates[index];
                RC_ASSERT(glm::distance(candidate.point, points[index]) < 1e-9);
                RC_ASSERT(std::abs((candidate.passes ? candidate.score : -1) - scores[index]) <
                          1e-6);
            }
            host.run(1);
            const double top = scores.empty() ? -1 : std::ranges::max(scores);
            RC_ASSERT((host.agents().brains().mind(0).result == Status::Success) == (top >= 0));
            if (top >= 0) {
                ++answered;
                RC_ASSERT(scores[survey.chosen.value()] > top - 1e-6);
                RC_ASSERT(host.best() == survey.candidates[survey.chosen.value()].point);
            }
        }));
        QVERIFY(answered > 20);
    }

    void anActorWithSensesIsOfferedOnlyTheEnemiesThatItKnowsOfWhereItKnowsThemToBe() {
        QueryHost host;
        host.addGraph("tree",
                      queryOf({{"tagged_actors", {{"side", "enemies"}}}, {"test_distance"}}));
        host.add("blue", {}, {{&sightComponent(), {}}}, "tree");
        host.add("red", {-1, 0, 0});
        host.add("blue", {1, 0, 0});
        host.add("red", {8, 0, 0});
        host.run(1);
        host.at(3) = {-500, 0, 0};
        host.run(1);
        QCOMPARE(host.preview().candidates.size(), 1U);
        QCOMPARE(host.best(), Vec3(8, 0, 0));
        QCOMPARE(host.key(0, "who"), Value(3));
    }

    void coverThatFacesTheThreatIsPickedAndWhatIsClaimedIsNotOffered() {
        QueryHost host;
        const TreeSpec query =
            queryOf({{"free_slots", {{"tag", Id("cover")}}},
                     {"test_facing", {{"angle_of", "candidate"}, {"towards", Vec3(0, 0, -50)}}}});
        host.addGraph(
            "tree",
            {"sequence",
             {},
             {query, {"claim", {{"tag", Id("cover")}, {"near", Binding{"best"}}}, {forever()}}}});
        host.add("blue", {}, {}, "tree");
        for (const double facing : {0.0, 85.0, 130.0}) {
            const ActorIndex cover =
                host.add("", {facing / 100, 0, 0}, {{&slotsComponent(), {{"tag", Id("cover")}}}});
            host.bodies[cover].pose.forward = directionOf(facing);
        }
        host.run(2);
        QCOMPARE(host.key(0, "who"), Value(2));
        const Survey next = host.preview();
        QCOMPARE(next.candidates.size(), 2U);
        QCOMPARE(next.candidates.at(next.chosen.value_or(SIZE_MAX)).actor, 3U);
    }

    void leewayDrawsAmongTheNearlyBestAlone() {
        QueryHost host;
        host.addGraph(
            "tree", queryOf({{"tagged_markers", {{"type", Id("post")}}}, {"test_distance"}}, 0.25));
        host.add("blue", {}, {}, "tree");
        for (int x = 0; x <= 10; ++x) {
            host.agents().gazetteer().addMarker(Id("post"), {{x, 0, 0}});
            host.agents().gazetteer().addMarker(Id("other"), {{x - 0.5, 0, 0}});
        }
        std::set<double> drawn;
        for (int tick = 0; tick < 60; ++tick) {
            host.run(1);
            drawn.insert(host.best().x);
        }
        QCOMPARE(drawn, (std::set<double>{0, 1, 2}));
    }

    void inAPreviewTheProbeStandsForPlacesThatAreNotKnownYet() {
        QueryHost host;
        host.addGraph("tree",
                      queryOf({{"ring_points", {{"centre", Binding{"last_seen"}}, {"count", 1}}}}));
        host.add("blue", {1, 0, 1}, {}, "tree");
        const Survey survey = host.preview({10, 0, 20});
        QVERIFY(survey.usedProbe);
        QCOMPARE(survey.candidates.at(0).point, Vec3(16, 0, 20));
    }

    void aGridTooFineForTheLimitStillCoversItsWholeCircle() {
        QueryHost host;
        host.addGraph("tree", queryOf({{"grid_points", {{"radius", 9000.0}, {"spacing", 0.1}}}}));
        host.add("blue", {1, 0, 0}, {}, "tree");
        const Survey survey = host.preview();
        QVERIFY(survey.candidates.size() > 4000 && survey.candidates.size() < limits::queryItems);
        QCOMPARE(survey.candidates.back().point, Vec3(1, 0, 9000));
    }
};

SANDTABLE_TEST(QueriesTest);

} // namespace sandtable

#include "QueriesTest.moc"
