#include "agents/slots/SlotLayout.h"

#include "base/CommonFields.h"
#include "base/Shapes.h"

namespace sandtable {
namespace {

FieldDescriptor slotOffsetField(std::string id, std::string label, const std::string& what,
                                const Vec3& initial) {
    FieldDescriptor field =
        numberField(std::move(id), std::move(label),
                    what + ": ahead of the object, up, and to its right.", 0, "m", 100, -100);
    field.type = FieldType::Vector;
    field.defaultValue = initial;
    return field;
}

Vec3 levelDirection(const Vec3& offset, const Vec3& otherwise) {
    const double length = glm::length(onGround(offset));
    return length > 1e-6 ? atHeight(onGround(offset) / length, 0) : otherwise;
}

} // namespace

const TypeDescriptor& slotsComponent() {
    static const TypeDescriptor descriptor{
        .id = "slots",
        .label = "Slots",
        .help = "Places at the object that one actor at a time can claim: cover, a mine's face, a "
                "counter.",
        .fields = {
            referenceField("tag", "Tag",
                           "What a Claim node asks for. The object counts as tagged with it.",
                           "tag"),
            wholeField("count", "Count", "How many actors it serves at once.", 1, 1, 256),
            choiceField("arrangement", "Arrangement", "Side by side, or in a ring.",
                        {"row", "ring"}),
            onlyIf({"arrangement", {"ring"}},
                   numberField("radius", "Radius", "Of the ring.", 1.5, "m", 100)),
            numberField("spacing", "Spacing", "Between neighbours in a row, and in the queue.", 1,
                        "m", 100, 0.01),
            slotOffsetField("offset", "Offset", "The middle of the slots", Vec3(0.0)),
            choiceField("faces", "User faces", "The way that the object does, or towards it.",
                        {"ahead", "the_object"}),
            wholeField("queue", "Queue", "How many can wait their turn while all slots are taken.",
                       0, 0, 4096),
            slotOffsetField("queue_head", "Queue starts", "From here it leads straight away",
                            {3, 0, 0}),
            wholeField("queue_fold", "Queue folds after",
                       "It turns back alongside itself after this many.", 8, 1, 4096),
            numberField("rest", "Rests for",
                        "Once used, a slot cannot be claimed for this long, so searchers do not "
                        "repeat one another.",
                        0, "s", 86'400),
            choiceField("for", "For", "Who may claim one.", {"anyone", "its_team"})}};
    return descriptor;
}

SlotLayout::SlotLayout(const Fields& component)
    : tag(component.get<Id>("tag")), count(component.get<std::int32_t>("count")),
      isRing(component["arrangement"] == Value("ring")), radius(component.get<double>("radius")),
      spacing(component.get<double>("spacing")), offset(component.get<Vec3>("offset")),
      facesObject(component["faces"] == Value("the_object")),
      queueRoom(component.get<std::int32_t>("queue")), queueHead(component.get<Vec3>("queue_head")),
      queueFold(component.get<std::int32_t>("queue_fold")),
      restSeconds(component.get<double>("rest")), isForTeam(component["for"] == Value("its_team")) {
}

Pose SlotLayout::slotAt(const Pose& owner, std::size_t slot) const {
    const auto place = static_cast<double>(slot);
    const auto all = static_cast<double>(count);
    const Vec3 own = isRing ? directionOf(360 * place / all) * radius
                            : Vec3(0, 0, (place - ((all - 1) / 2)) * spacing);
    const Vec3 position = Placement{owner.position, owner.forward}.toLevel(offset + own);
    return {position,
            facesObject ? levelDirection(owner.position - position, owner.forward) : owner.forward};
}

Pose SlotLayout::queueAt(const Pose& owner, std::size_t place) const {
    const Placement frame{owner.position, owner.forward};
    const Vec3 head = frame.toLevel(queueHead);
    const Placement line{head, levelDirection(head - owner.position, owner.forward)};
    const std::size_t row = place / queueFold;
    const bool leadsAway = row % 2 == 0;
    const std::size_t along = leadsAway ? place % queueFold : queueFold - 1 - (place % queueFold);
    return {line.toLevel(Vec3(along, 0, row) * spacing), leadsAway ? -line.forward : line.forward};
}

} // namespace sandtable
