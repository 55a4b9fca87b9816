#include "physics/Body.h"

namespace sandtable {

const TypeDescriptor& bodyComponent() {
    static const TypeDescriptor descriptor{
        .id = "body",
        .label = "Body",
        .help = "Falls, slides and collides. On an actor that navigates, it only shoves others.",
        .fields = {{.id = "shape",
                    .label = "Shape",
                    .help = "A capsule stands upright, as wide as the first part of the size.",
                    .type = FieldType::Choice,
                    .defaultValue = "box",
                    .choices = {"box", "capsule"}},
                   {.id = "size",
                    .label = "Size",
                    .help = "Length, height and width.",
                    .type = FieldType::Vector,
                    .defaultValue = Vec3(1.0),
                    .unit = "m",
                    .min = 0.1,
                    .max = 100},
                   {.id = "mass",
                    .label = "Mass",
                    .help = "Heavier bodies are harder to shove.",
                    .defaultValue = 20.0,
                    .unit = "kg",
                    .min = 0.01,
                    .max = 1'000'000},
                   {.id = "friction",
                    .label = "Friction",
                    .help = "0 slides like ice, and 1 grips like rubber.",
                    .defaultValue = 0.5,
                    .min = 0,
                    .max = 10}}};
    return descriptor;
}

} // namespace sandtable
