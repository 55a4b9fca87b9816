#include "agents/NodeFields.h"

namespace sandtable {

FieldDescriptor vectorField(std::string id, std::string label, std::string help,
                            const Vec3& initial, std::string unit, double most) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Vector,
            .defaultValue = initial,
            .unit = std::move(unit),
            .min = -most,
            .max = most,
            .bindable = true};
}

FieldDescriptor placeField(std::string id, std::string label, std::string help,
                           const std::string& initial) {
    FieldDescriptor field = vectorField(std::move(id), std::move(label), std::move(help), Vec3(0.0),
                                        "m", maxCoordinate);
    field.defaultValue = initial.empty() ? field.defaultValue : Value(Binding{initial});
    return field;
}

FieldDescriptor actorField(std::string help, std::string initial) {
    return {.id = "actor",
            .label = "Actor",
            .help = std::move(help),
            .type = FieldType::Actor,
            .defaultValue = Binding{std::move(initial)},
            .bindable = true};
}

FieldDescriptor enemyField(std::string help) {
    return actorField(std::move(help), "enemy");
}

} // namespace sandtable
