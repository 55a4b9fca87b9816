#include "bundle/looks/Appearance.h"

#include "base/CommonFields.h"
#include "bundle/Descriptors.h"

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 9> formNames{
    "character",   "box",        "sphere", "mesh",     "directional_light",
    "point_light", "spot_light", "sky",    "particles"};

TypeDescriptor describeAppearance() {
    const FieldCondition solids{"shape", {"character", "box", "sphere", "mesh"}};
    const FieldCondition lights{"shape", {"directional_light", "point_light", "spot_light"}};
    const FieldCondition lamps{"shape", {"point_light", "spot_light"}};
    const FieldCondition sky{"shape", {"sky"}};
    const FieldCondition particles{"shape", {"particles"}};
    return {
        .id = "appearance",
        .label = "Appearance",
        .help = "How the actor is drawn: as a solid, or in 3D as a light, the sky or particles. It "
                "changes no behaviour.",
        .fields = {
            choiceField("shape", "Shape", "A character is round, and shows which way it faces.",
                        {formNames.begin(), formNames.end()}),
            onlyIf({"shape", {"mesh"}},
                   referenceField("mesh", "Mesh", "It is stretched to fill the size.", "mesh")),
            onlyIf(solids, sizeField("Length, height and width.", Vec3(0.7, 1.8, 0.7))),
            colourField("colour", "Own colour",
                        "Of a solid, unless the actor has a team. Of the sky, at the horizon.",
                        "#b8bec9"),
            onlyIf(solids, optionalReference("material", "Render material",
                                             "How it is drawn in 3D. It replaces those of a mesh.",
                                             "render_material", "Plain")),
            onlyIf({"shape", {"directional_light", "point_light", "spot_light", "sky"}},
                   numberField("intensity", "Intensity", "Multiplies the light that it gives.", 1,
                               "", 100)),
            onlyIf(lamps,
                   numberField("height", "Height", "Above the actor's feet.", 2.5, "m", 1000)),
            onlyIf(lamps,
                   numberField("range", "Range", "The light has faded away at this distance.", 10,
                               "m", 1000, 0.1)),
            onlyIf({"shape", {"directional_light", "spot_light"}},
                   numberField("dip", "Dip", "How far below the actor's facing it shines.", 50, "°",
                               90, -90)),
            onlyIf({"shape", {"spot_light"}},
                   numberField("cone", "Cone", "From one edge to the other.", 60, "°", 170, 1)),
            onlyIf(lights,
                   boolField("shadows", "Shadows", "Without them it shines through walls.", true)),
            onlyIf(sky, colourField("zenith", "Zenith", "The colour straight up.", "#4a7fc9")),
            onlyIf(sky,
                   optionalReference("panorama", "Panorama",
                                     "A picture of all directions, twice as wide as it is tall.",
                                     "picture")),
            onlyIf(particles, colourField("end_colour", "End colour",
                                          "What a particle's colour turns into.", "#6b7280")),
            onlyIf(particles,
                   numberField("rate", "Rate", "How many it gives off.", 30, "/s", 1000)),
            onlyIf(particles,
                   numberField("lifetime", "Lifetime", "How long each lasts.", 1.5, "s", 60, 0.01)),
            onlyIf(particles,
                   numberField("speed", "Speed", "At which they leave, along the actor's up.", 1.5,
                               "m/s", 1000)),
            onlyIf(particles,
                   numberField("spread", "Spread",
                               "How far from up they may leave. 180 is all round.", 20, "°", 180)),
            onlyIf(particles, numberField("fall", "Fall", "How fast they gain speed downwards.", 0,
                                          "m/s²", 100, -100)),
            onlyIf(particles, numberField("particle_size", "Particle size", "From side to side.",
                                          0.3, "m", 100, 0.01)),
            onlyIf(particles,
                   boolField("glows", "Glows",
                             "They add light as sparks do, and do not cover as smoke does.",
                             false))}};
}

} // namespace

const TypeDescriptor& appearanceComponent() {
    static const TypeDescriptor descriptor = describeAppearance();
    return descriptor;
}

Form formOf(const Fields& appearance) {
    return valueNamed<Form>(formNames, appearance.get<std::string>("shape"));
}

} // namespace sandtable
