#include "bundle/DeclaredFields.h"

#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"

namespace sandtable {
namespace {

FieldDescriptor declaredField(const Record& declaration, const std::vector<Record>& enums,
                              const std::string& help) {
    const std::optional<ValueType> type = declaredType(declaration.fields, enums);
    if (!type || type->element == FieldType::Actor) {
        return optionalReference(declaration.id.text(), declaration.name, help,
                                 declaration.fields.get<std::string>("type"));
    }
    return FieldDescriptor{
        .id = declaration.id.text(),
        .label = declaration.name,
        .help = help,
        .defaultValue = convertTo(*type, declaration.fields["initial"]).value_or(blankValue(*type))}
        .holding(*type);
}

/// One with an enum that has no options can hold nothing, and its declaration is what is reported.
std::vector<FieldDescriptor> usableInOrder(std::vector<FieldDescriptor> fields) {
    std::erase_if(fields, [](const FieldDescriptor& field) {
        return field.type == FieldType::Choice && field.choices.empty();
    });
    std::ranges::stable_sort(fields, {}, &FieldDescriptor::label);
    return fields;
}

} // namespace

std::vector<FieldDescriptor> markerPropertyFields(const Id& markerType,
                                                  const std::vector<Record>& properties,
                                                  const std::vector<Record>& enums) {
    std::vector<FieldDescriptor> fields;
    for (const Record& property : properties) {
        if (const Id& owner = property.fields.get<Id>("marker_type");
            owner.empty() || owner == markerType) {
            fields.push_back(declaredField(property, enums, "A property for the game to read."));
        }
    }
    return usableInOrder(std::move(fields));
}

std::vector<FieldDescriptor> startingKeyFields(const std::vector<Record>& keys,
                                               const std::vector<Record>& enums) {
    std::vector<FieldDescriptor> fields;
    for (const Record& key : keys) {
        if (key.fields["scope"] == Value("actor") && !key.fields.get<bool>("list")) {
            fields.push_back(declaredField(key, enums, "What this key holds when play begins."));
        }
    }
    return usableInOrder(std::move(fields));
}

std::vector<FieldDescriptor> fieldsOfComponent(const Record& type,
                                               const std::vector<Record>& fields,
                                               const std::vector<Record>& enums) {
    std::vector<FieldDescriptor> own;
    for (const Record& field : fields) {
        if (field.fields.get<Id>("component") == type.id) {
            const auto& help = field.fields.get<std::string>("help");
            own.push_back(declaredField(field, enums, help.empty() ? "What it starts as." : help));
        }
    }
    own = usableInOrder(std::move(own));
    if (isScript(type)) {
        const std::string name(enabledField);
        own.insert(own.begin(), boolField(name, name, "Whether it runs from the start.", true));
    }
    return own;
}

} // namespace sandtable
