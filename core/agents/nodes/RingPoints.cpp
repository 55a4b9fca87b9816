#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class RingPoints final : public Generator {
public:
    explicit RingPoints(NodeSetup& setup)
        : Generator(setup), m_count(setup.fields().get<std::int32_t>("count")),
          m_rings(setup.fields().get<std::int32_t>("rings")) {}

    void generate(const Asking& asking, std::vector<Candidate>& candidates) const override {
        const Vec3 middle = centre(asking);
        const double gap = radius(asking) / m_rings;
        for (std::int32_t ring = 1; ring <= m_rings; ++ring) {
            for (std::int32_t point = 0; point < m_count; ++point) {
                offerFloor(asking, middle + (directionOf(360.0 * point / m_count) * (gap * ring)),
                           candidates);
            }
        }
    }

private:
    std::int32_t m_count;
    std::int32_t m_rings;
};

} // namespace

NodeType describeRingPoints() {
    return Generator::describe(
        {.descriptor = {.id = "ring_points",
                        .label = "Points in a Ring",
                        .help =
                            "Offers a query points round a centre, where the actor could stand.",
                        .fields = {wholeField("count", "Points", "In each ring.", 16, 1, 256),
                                   wholeField("rings", "Rings", "Evenly spaced, out to the radius.",
                                              1, 1, 16)}},
         .caption = "Ring of {radius} round {centre}",
         .create = createNode<RingPoints>},
        6);
}

} // namespace sandtable
