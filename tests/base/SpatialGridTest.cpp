#include "base/SpatialGrid.h"
#include "tests/support/Testing.h"

namespace sandtable {

class SpatialGridTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsEveryPointInRangeOnce() {
        QVERIFY(rc::check([] {
            const auto point = [] { return Vec3(pick(-300, 300), 0, pick(-300, 300)) / 10.0; };
            std::vector<Vec3> points(50);
            SpatialGrid grid;
            for (std::uint32_t index = 0; index < points.size(); ++index) {
                grid.add(index, points[index] = point());
            }
            grid.sort();
            const Vec3 centre = point();
            const double radius = pick(0, 30);
            std::vector<std::uint32_t> found;
            grid.query(centre, radius, found);
            for (std::uint32_t index = 0; index < points.size(); ++index) {
                const double distance = glm::distance(points[index], centre);
                if (distance <= radius || distance > (radius + 4) * 1.5) {
                    RC_ASSERT(std::ranges::count(found, index) == (distance <= radius ? 1 : 0));
                }
            }
        }));
    }
};

SANDTABLE_TEST(SpatialGridTest);

} // namespace sandtable

#include "SpatialGridTest.moc"
