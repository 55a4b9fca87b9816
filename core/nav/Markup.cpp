#include "nav/Markup.h"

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
    static const TypeDescriptor descriptor{
        .id = "door",
        .label = "Door",
        .help =
            "No path leads through it while it is closed. A Set Door node works it by its name.",
        .fields = {{.id = "open",
                    .label = "Starts open",
                    .help = "Whether it is open when the level starts.",
                    .type = FieldType::Bool,
                    .defaultValue = true},
                   blockPositionField(),
                   facingField(),
                   blockSizeField({1, 2, 0.2})}};
    return descriptor;
}

const TypeDescriptor& linkDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "link",
        .label = "Link",
        .help = "A way between two points of the navmesh that is not walked, however far apart.",
        .fields = {{.id = "kind",
                    .label = "Kind",
                    .help = "A jump or a ladder is crossed at the actor's speed, and a teleport at "
                            "once.",
                    .type = FieldType::Choice,
                    .defaultValue = linkKindNames.front(),
                    .choices = {linkKindNames.begin(), linkKindNames.end()}},
                   positionField("from", "From", "Where it is entered."),
                   positionField("to", "To", "Where it comes out."),
                   {.id = "two_way",
                    .label = "Both ways",
                    .help = "Whether it can be taken backwards too.",
                    .type = FieldType::Bool,
                    .defaultValue = false},
                   {.id = "extra_cost",
                    .label = "Extra cost",
                    .help = "Added to its length when a path is chosen. A teleport has no length.",
                    .defaultValue = 1.0,
                    .unit = "m",
                    .min = 0,
                    .max = maxCoordinate},
                   {.id = "agent_type",
                    .label = "Only for",
                    .help = "The one agent type that can take it. With none, all can.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "agent_type",
                    .optional = true}}};
    return descriptor;
}

Block blockOf(const Fields& fields) {
    return {placementOf(fields), fields.get<Vec3>("size")};
}

const char* nameOf(LinkKind kind) {
    return linkKindNames[static_cast<std::size_t>(kind)];
}

NavLink NavLink::of(const Record& link) {
    const Fields& fields = link.fields;
    return {link.id,
            fields.get<Vec3>("from"),
            fields.get<Vec3>("to"),
            valueNamed<LinkKind>(linkKindNames, fields.get<std::string>("kind")),
            fields.get<bool>("two_way"),
            fields.get<double>("extra_cost")};
}

} // namespace sandtable
