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

FieldDescriptor numberField(std::string id, std::string label, std::string help, double initial,
                            std::string unit, double most, double least) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .defaultValue = initial,
            .unit = std::move(unit),
            .min = least,
            .max = most};
}

FieldDescriptor wholeField(std::string id, std::string label, std::string help,
                           std::int32_t initial, double least, double most) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Int,
            .defaultValue = initial,
            .min = least,
            .max = most};
}

FieldDescriptor colourField(std::string id, std::string label, std::string help,
                            std::string initial) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Colour,
            .defaultValue = std::move(initial)};
}

FieldDescriptor choiceField(std::string id, std::string label, std::string help,
                            std::vector<std::string> choices) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Choice,
            .defaultValue = choices.front(),
            .choices = std::move(choices)};
}

FieldDescriptor referenceList(std::string id, std::string label, std::string help,
                              std::string kind) {
    FieldDescriptor field =
        optionalReference(std::move(id), std::move(label), std::move(help), std::move(kind));
    field.defaultValue = ValueList();
    field.isList = true;
    return field;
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

FieldDescriptor bindable(FieldDescriptor field) {
    field.bindable = true;
    return field;
}

FieldDescriptor onlyIf(FieldCondition condition, FieldDescriptor field) {
    field.usedIf = std::move(condition);
    return field;
}

} // namespace sandtable
