#include "terrain/Material.h"

#include "base/CommonFields.h"

namespace sandtable {

const TypeDescriptor& materialDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "material",
        .label = "Material",
        .help = "What a painted cell is made of.",
        .fields = {
            {.id = "colour",
             .label = "Colour",
             .help = "How it looks in the level.",
             .type = FieldType::Colour,
             .defaultValue = "#6b7280"},
            {.id = "height",
             .label = "Height",
             .help = "How far it rises above the floor: 0 for a floor, more for a wall.",
             .defaultValue = 0.0,
             .unit = "m",
             .min = 0,
             .max = 1000},
            {.id = "blocks_movement",
             .label = "Blocks movement",
             .help = "Actors walk round it, and bodies hit it if it has a height.",
             .type = FieldType::Bool,
             .defaultValue = false},
            {.id = "blocks_sight",
             .label = "Blocks sight",
             .help = "Nobody sees through it, up to its height.",
             .type = FieldType::Bool,
             .defaultValue = false},
            onlyIf({"blocks_movement", {true}},
                   boolField("blocks_sound", "Blocks sound",
                             "A noise has to go round it. Bars and fences let it through.", true)),
            {.id = "path_cost",
             .label = "Path cost",
             .help = "What a metre of it counts as when a path is chosen: more than 1 for "
                     "mud, less for a road. Nobody enters it at 0. An agent type can differ.",
             .defaultValue = 1.0,
             .min = 0,
             .max = 1000,
             .usedIf = {"blocks_movement", {false}}},
            optionalReference(
                "physics", "Physics",
                "How bodies slide and bounce on it. With none, friction is 0.5 and restitution 0.",
                "physics_material"),
            optionalReference("render", "Render material", "How it is drawn in 3D.",
                              "render_material", "Plain")}};
    return descriptor;
}

Material Material::from(const Fields& fields) {
    return {.exists = true,
            .height = fields.get<double>("height"),
            .blocksMovement = fields.get<bool>("blocks_movement"),
            .blocksSight = fields.get<bool>("blocks_sight"),
            .blocksSound = fields.get<bool>("blocks_movement") && fields.get<bool>("blocks_sound"),
            .colour = colourValue(fields.get<std::string>("colour"))};
}

} // namespace sandtable
