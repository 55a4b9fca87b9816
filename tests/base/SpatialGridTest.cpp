#include "base/SpatialGrid.h"
#include "tests/support/Testing.h"

namespace sandtable {

class SpatialGridTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsEveryPointInRangeOnce() {
        QVERIFY(rc::check([] {
            // Far apart, distant cells share their buckets.
            const double spread = std::pow(10.0, pick(-1, 3));
            const auto point = [&] { return Vec2(pick(-300, 300), pick(-300, 300)) * spread; };
            std::vector<Vec2> points(pick(0, 200));
            SpatialGrid grid;
            for (std::uint32_t index = 0; index < points.size(); ++index) {
                grid.add(index, points[index] = point());
            }
            grid.sort(pick(1, 8));
            const Vec2 centre = point();
            const double radius = pick(0, 300) * spread;
            std::vector<std::uint32_t> found;
            grid.query(centre, radius, found);
            for (std::uint32_t index = 0; index < points.size(); ++index) {
                const double distance = glm::distance(points[index], centre);
                if (distance <= radius || distance > radius * 1.5) {
                    RC_ASSERT(std::ranges::count(found, index) == (distance <= radius ? 1 : 0));
                }
            }
        }));
    }
};

SANDTABLE_TEST(SpatialGridTest);

} // namespace sandtable

#include "SpatialGridTest.moc"
