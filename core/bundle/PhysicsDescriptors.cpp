#include "bundle/PhysicsDescriptors.h"

#include "base/CommonFields.h"
#include "base/Limits.h"

namespace sandtable {
namespace {

std::vector<FieldDescriptor> bodyShapeFields() {
    FieldDescriptor mesh =
        referenceField("mesh", "Mesh", "It is stretched to fill the size.", "mesh");
    mesh.usedIf = {"shape", {"hull", "mesh"}};
    return {{.id = "motion",
             .label = "Motion",
             .help = "A static body stays put. A kinematic one goes straight where its brain "
                     "moves it. A dynamic one falls and is shoved. A character walks, climbs steps "
                     "and slides along walls. A trigger blocks nothing, and tells who is inside.",
             .type = FieldType::Choice,
             .defaultValue = "dynamic",
             .choices = {motionNames.begin(), motionNames.end()}},
            {.id = "shape",
             .label = "Shape",
             .help = "A hull is a mesh without its hollows. A character is always a capsule.",
             .type = FieldType::Choice,
             .defaultValue = "box",
             .choices = {shapeNames.begin(), shapeNames.end()}},
            mesh,
            sizeField("Length, height and width. A sphere or a capsule is as wide as it is long.",
                      Vec3(1.0)),
            {.id = "offset",
             .label = "Offset",
             .help = "Of the body from the appearance: ahead, up, and to the right.",
             .type = FieldType::Vector,
             .defaultValue = Vec3(0.0),
             .unit = "m",
             .min = -100,
             .max = 100}};
}

std::vector<FieldDescriptor> bodyMatterFields() {
    const FieldCondition hasMass{"motion", {"dynamic", "character"}};
    return {onlyIf({"motion", {"static", "kinematic", "dynamic"}},
                   optionalReference("material", "Material",
                                     "Its friction and bounce. With none, 0.5 and 0.",
                                     "physics_material")),
            onlyIf(hasMass, optionalReference("density", "Density",
                                              "Gives it its mass, from its volume.", "density")),
            {.id = "mass",
             .label = "Mass",
             .help = "Heavier bodies are harder to shove.",
             .defaultValue = 20.0,
             .unit = "kg",
             .min = limits::lightestBody,
             .max = limits::heaviestBody,
             .usedIf = {"density", {Id()}}},
            optionalReference("group", "Group",
                              "Its collision group. With none, it meets everything.",
                              "collision_group"),
            onlyIf({"motion", {"static", "kinematic", "dynamic"}},
                   boolField("blocks_sight", "Blocks sight",
                             "Others can hide behind it, unless it navigates.", true)),
            onlyIf({"motion", {"dynamic"}},
                   numberField("impact_noise", "Impact noise",
                               "How far it is heard when it hits something.", 0, "m", 200))};
}

std::vector<FieldDescriptor> bodyMotionFields() {
    const FieldCondition isDynamic{"motion", {"dynamic"}};
    const FieldCondition falls{"motion", {"dynamic", "character"}};
    const FieldCondition isCharacter{"motion", {"character"}};
    return {{.id = "velocity",
             .label = "Velocity",
             .help = "At the start: ahead, up, and to the right.",
             .type = FieldType::Vector,
             .defaultValue = Vec3(0.0),
             .unit = "m/s",
             .min = -1000,
             .max = 1000,
             .usedIf = falls},
            {.id = "spin",
             .label = "Spin",
             .help = "Anticlockwise, seen from above. A kinematic body keeps it up.",
             .defaultValue = 0.0,
             .unit = "°/s",
             .min = -3600,
             .max = 3600,
             .usedIf = {"motion", {"dynamic", "kinematic"}}},
            {.id = "gravity_scale",
             .label = "Gravity",
             .help = "Its share of the level's gravity. At 0 it floats.",
             .defaultValue = 1.0,
             .unit = "×",
             .min = -10,
             .max = 10,
             .usedIf = falls},
            {.id = "drag",
             .label = "Drag",
             .help = "Slows it and its spin: at 1, to about a third in a second.",
             .defaultValue = 0.0,
             .unit = "/s",
             .min = 0,
             .max = 100,
             .usedIf = isDynamic},
            onlyIf(isDynamic, boolField("continuous", "Continuous",
                                        "Sweep it from tick to tick, so that it passes through "
                                        "nothing however fast it is.",
                                        false)),
            onlyIf(isDynamic, boolField("upright", "Upright", "It never tips over.", false)),
            {.id = "step_height",
             .label = "Step height",
             .help = "The highest ledge that it walks up.",
             .defaultValue = 0.35,
             .unit = "m",
             .min = 0,
             .max = 10,
             .usedIf = isCharacter},
            {.id = "steepest_slope",
             .label = "Steepest slope",
             .help = "It slides down anything steeper.",
             .defaultValue = 45.0,
             .unit = "°",
             .min = 0,
             .max = 85,
             .usedIf = isCharacter}};
}

FieldDescriptor hingeAngleField(std::string id, std::string label, double initial) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = "Anticlockwise about the axis, from how it starts.",
            .defaultValue = initial,
            .unit = "°",
            .min = initial < 0 ? -180.0 : 0.0,
            .max = initial < 0 ? 0.0 : 180.0,
            .usedIf = {"limited", {true}}};
}

} // namespace

const TypeDescriptor& bodyComponent() {
    static const TypeDescriptor descriptor = [] {
        TypeDescriptor body{
            .id = "body",
            .label = "Body",
            .help = "A solid shape. On an actor that navigates, it only shoves dynamic bodies."};
        for (const auto fields : {bodyShapeFields, bodyMatterFields, bodyMotionFields}) {
            std::ranges::move(fields(), std::back_inserter(body.fields));
        }
        return body;
    }();
    return descriptor;
}

const TypeDescriptor& jointComponent() {
    const FieldCondition isHinge{"kind", {"hinge"}};
    static const TypeDescriptor descriptor{
        .id = "joint",
        .label = "Joint",
        .help = "Holds a dynamic body to another body or to the level, as the two stand at first.",
        .fields = {
            {.id = "kind",
             .label = "Kind",
             .help = "A hinge lets it turn about one axis.",
             .type = FieldType::Choice,
             .defaultValue = "hinge",
             .choices = {"hinge", "fixed"}},
            optionalReference("to", "To", "The actor that holds it. With none, the level.", "actor",
                              "The level"),
            {.id = "anchor",
             .label = "Anchor",
             .help = "Where it is held, from its feet: ahead, up, and to the right.",
             .type = FieldType::Vector,
             .defaultValue = Vec3(0.0),
             .unit = "m",
             .min = -100,
             .max = 100},
            {.id = "axis",
             .label = "Axis",
             .help = "A door turns about the upright one, and a see-saw about the one across.",
             .type = FieldType::Choice,
             .defaultValue = "upright",
             .choices = {"along", "upright", "across"},
             .usedIf = isHinge},
            onlyIf(isHinge, boolField("limited", "Limited", "Stop it at two angles.", false)),
            hingeAngleField("least_angle", "Least angle", -90),
            hingeAngleField("most_angle", "Most angle", 90),
            {.id = "motor_speed",
             .label = "Motor speed",
             .help = "What the motor aims for. At 0 it is a brake.",
             .defaultValue = 0.0,
             .unit = "°/s",
             .min = -3600,
             .max = 3600,
             .usedIf = isHinge},
            {.id = "motor_torque",
             .label = "Motor torque",
             .help = "The most that the motor gives. At 0 the hinge swings freely.",
             .defaultValue = 0.0,
             .unit = "N·m",
             .min = 0,
             .max = 1e7,
             .usedIf = isHinge}}};
    return descriptor;
}

const TypeDescriptor& physicsMaterialDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "physics_material",
        .label = "Physics material",
        .help = "How a body or a painted material slides and bounces.",
        .fields = {{.id = "friction",
                    .label = "Friction",
                    .help = "0 slides like ice, and 1 grips like rubber. Where two meet, the "
                            "square root of their product counts.",
                    .defaultValue = Surface().friction,
                    .min = 0,
                    .max = 10},
                   {.id = "restitution",
                    .label = "Restitution",
                    .help = "The share of its speed that a bounce keeps. Where two meet, the "
                            "greater counts.",
                    .defaultValue = Surface().restitution,
                    .min = 0,
                    .max = 1}}};
    return descriptor;
}

const TypeDescriptor& densityDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "density",
        .label = "Density",
        .help = "What a body is filled with. Its mass is this times its volume.",
        .fields = {{.id = "density",
                    .label = "Density",
                    .help = "Water has 1,000.",
                    .defaultValue = 1000.0,
                    .unit = "kg/m³",
                    .min = 0.01,
                    .max = 100'000}}};
    return descriptor;
}

const TypeDescriptor& collisionGroupDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "collision_group",
        .label = "Collision group",
        .help = "Bodies that pass through the same others. All of them meet the level.",
        .fields = {{.id = "passes_through",
                    .label = "Passes through",
                    .help = "It holds both ways, and may name this group too.",
                    .type = FieldType::Reference,
                    .defaultValue = ValueList(),
                    .refersTo = "collision_group",
                    .isList = true,
                    .optional = true}}};
    return descriptor;
}

} // namespace sandtable
