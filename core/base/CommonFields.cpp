#include "base/CommonFields.h"

namespace sandtable {

FieldDescriptor referenceField(std::string id, std::string label, std::string help,
                               std::string kind) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Reference,
            .defaultValue = Id(),
            .refersTo = std::move(kind),
            .required = true};
}

FieldDescriptor optionalReference(std::string id, std::string label, std::string help,
                                  std::string kind, std::string emptyLabel) {
    FieldDescriptor field =
        referenceField(std::move(id), std::move(label), std::move(help), std::move(kind));
    field.required = false;
    field.optional = true;
    field.emptyLabel = std::move(emptyLabel);
    return field;
}

FieldDescriptor optionalKeyField(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Key,
            .defaultValue = Binding(),
            .optional = true};
}

FieldDescriptor boolField(std::string id, std::string label, std::string help, bool initial) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Bool,
            .defaultValue = initial};
}

FieldDescriptor sizeField(std::string help, const Vec3& initial) {
    return {.id = "size",
            .label = "Size",
            .help = std::move(help),
            .type = FieldType::Vector,
            .defaultValue = initial,
            .unit = "m",
            .min = 0.02,
            .max = 100};
}

FieldDescriptor onlyIf(FieldCondition condition, FieldDescriptor field) {
    field.usedIf = std::move(condition);
    return field;
}

} // namespace sandtable
