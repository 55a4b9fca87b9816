#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TaggedMarkers final : public Generator {
public:
    explicit TaggedMarkers(NodeSetup& setup)
        : Generator(setup), m_type(setup.fields().get<Id>("type")) {}

    void generate(const Asking& asking, std::vector<Candidate>& candidates) const override {
        const Vec3 middle = centre(asking);
        for (const Pose& marker : asking.context().gazetteer().markers(m_type)) {
            if (glm::distance(marker.position, middle) <= radius(asking)) {
                candidates.push_back({marker.position, marker.forward});
            }
        }
    }

private:
    const Id& m_type;
};

} // namespace

NodeType describeTaggedMarkers() {
    return Generator::describe(
        {.descriptor = {.id = "tagged_markers",
                        .label = "Markers",
                        .help = "Offers a query the level's markers of one type.",
                        .fields = {referenceField("type", "Type", "Which markers.",
                                                  "marker_type")}},
         .caption = "{type} markers within {radius}",
         .create = createNode<TaggedMarkers>},
        30);
}

} // namespace sandtable
