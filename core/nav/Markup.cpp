#include "nav/Markup.h"

#include "base/CommonFields.h"

namespace sandtable {
namespace {

constexpr std::array linkKindNames{"jump", "ladder", "teleport"};

FieldDescriptor blockSizeField(const Vec3& size) {
    return {.id = "size",
            .label = "Size",
            .help = "Along its facing, upwards, and across.",
            .type = FieldType::Vector,
            .defaultValue = size,
            .unit = "m",
            .min = 0.01,
            .max = maxCoordinate};
}

FieldDescriptor blockPositionField() {
    return positionField("position", "Position", "The middle of its underside.");
}

std::vector<FieldDescriptor> accessFields() {
    return {boolField("locked", "Starts locked",
                      "While it is locked, only teams with a key can open or take it.", false),
            referenceList(
                "keys", "Teams with a key",
                "They can pass, lock and unlock it. With none, anyone can lock and unlock it.",
                "team"),
            boolField("enabled", "Starts enabled",
                      "While it is disabled nobody gets through: a door is jammed shut, and a "
                      "bridge is down.",
                      true)};
}

} // namespace

std::vector<FieldDescriptor> blockFields(const Vec3& size) {
    return {blockPositionField(), facingField(), blockSizeField(size)};
}

const TypeDescriptor& areaDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "area",
        .label = "Area",
        .help = "A box in which the floor counts as another material when a path is chosen.",
        .fields = {{.id = "material",
                    .label = "Counts as",
                    .help = "Gives the path cost. One that blocks movement cuts the area out of "
                            "the navmesh.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "material",
                    .required = true},
                   blockPositionField(),
                   facingField(),
                   blockSizeField({4, 2, 4})}};
    return descriptor;
}

const TypeDescriptor& doorDescriptor() {
    static const TypeDescriptor descriptor = [] {
        const FieldCondition isDoor{"kind", {"door"}};
        std::vector fields{
            choiceField("kind", "Kind",
                        "A bridge is open while it stands, and never blocks sight or sound.",
                        {"door", "bridge"}),
            boolField("open", "Starts open", "Whether it is open when the level starts.", true),
            onlyIf(isDoor, boolField("automatic", "Opens for walkers",
                                     "Paths lead through it though it is closed. It opens for "
                                     "whoever comes to pass, unless it is locked to them.",
                                     false)),
            onlyIf({"automatic", {true}},
                   numberField("stays_open", "Closes after",
                               "From when the last walker has passed.", 1, "s", 86'400))};
        std::ranges::move(accessFields(), std::back_inserter(fields));
        fields.insert(
            fields.end(),
            {onlyIf(isDoor, boolField("blocks_sight", "Blocks sight", "While it is closed.", true)),
             onlyIf(isDoor, boolField("blocks_sound", "Blocks sound", "While it is closed.", true)),
             onlyIf({"kind", {"bridge"}},
                    optionalReference("deck", "Deck",
                                      "The floor that it lays over the cells that it spans, such "
                                      "as water. With none, they count as painted.",
                                      "material", "As painted"))});
        std::ranges::move(blockFields({1, 2, 0.2}), std::back_inserter(fields));
        return TypeDescriptor{.id = "door",
                              .label = "Door",
                              .help = "A door or a bridge. No path leads through while it is "
                                      "closed. A Set Door node works it by its name.",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

const TypeDescriptor& linkDescriptor() {
    static const TypeDescriptor descriptor = [] {
        std::vector fields{
            choiceField(
                "kind", "Kind",
                "A jump follows an arc and a ladder a line. A teleport has no way in between.",
                {linkKindNames.begin(), linkKindNames.end()}),
            positionField("from", "From", "Where it is entered."),
            positionField("to", "To", "Where it comes out."),
            boolField("two_way", "Both ways", "Whether it can be taken backwards too.", false),
            numberField("duration", "Duration",
                        "How long it takes. At 0 a jump or a ladder goes at the actor's speed, and "
                        "a teleport at once.",
                        0, "s", 3600),
            onlyIf({"kind", {"jump"}},
                   numberField("arc", "Arc", "How far it rises above its higher end.", 0.5, "m",
                               1000)),
            numberField("extra_cost", "Extra cost",
                        "Added to its length when a path is chosen. A teleport has no length.", 1,
                        "m", maxCoordinate),
            optionalReference("agent_type", "Only for",
                              "The one agent type that can take it. With none, all can.",
                              "agent_type")};
        std::ranges::move(accessFields(), std::back_inserter(fields));
        return TypeDescriptor{.id = "link",
                              .label = "Link",
                              .help = "A way between two points of the navmesh that is not walked, "
                                      "however far apart. A Set Door node works it by its name.",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

bool isBridge(const Fields& door) {
    return door["kind"] == Value("bridge");
}

bool startsPassable(const Fields& door) {
    return door.get<bool>("enabled") &&
           (door.get<bool>("open") || (!isBridge(door) && door.get<bool>("automatic")));
}

Block blockOf(const Fields& fields) {
    return {placementOf(fields), fields.get<Vec3>("size")};
}

const char* nameOf(LinkKind kind) {
    return linkKindNames[static_cast<std::size_t>(kind)];
}

Vec3 Crossing::pointBetween(const Vec3& start, const Vec3& end, double share) const {
    Vec3 point = glm::mix(start, end, share);
    if (arc) {
        const double apex = std::max(start.y, end.y) + *arc;
        const double roots = std::sqrt(apex - start.y) + std::sqrt(apex - end.y);
        point.y += roots * roots * share * (1 - share);
    }
    return point;
}

NavLink NavLink::of(const Record& link) {
    const Fields& fields = link.fields;
    return {link.id,
            fields.get<Vec3>("from"),
            fields.get<Vec3>("to"),
            valueNamed<LinkKind>(linkKindNames, fields.get<std::string>("kind")),
            fields.get<bool>("two_way"),
            fields.get<double>("extra_cost"),
            {fields.get<double>("duration"), fields["kind"] == Value("jump")
                                                 ? std::optional(fields.get<double>("arc"))
                                                 : std::nullopt},
            fields.get<bool>("enabled")};
}

} // namespace sandtable
