#include "bundle/MakeUp.h"

#include "agents/Components.h"
#include "base/FieldsJson.h"
#include "brain/DeclaredComponents.h"
#include "bundle/DeclaredFields.h"
#include "bundle/MotionDescriptors.h"

namespace sandtable {
namespace {

void putDeclared(ActorDefinition& actor, DeclaredComponent component, const BrainLibrary& library) {
    dropComponent(actor, component.type);
    actor.declared.push_back(std::move(component));
    std::ranges::sort(actor.declared, {}, [&](const DeclaredComponent& one) {
        return indexOfId(library.componentTypes, one.type);
    });
}

void readDeclaredInto(ActorDefinition& actor, const Json& object, bool areScripts,
                      const BrainLibrary& library, const KnownIds* known) {
    for (const auto& [name, json] : object.asObject()) {
        const auto type = std::ranges::find(library.componentTypes, name, &Record::name);
        if (type == library.componentTypes.end() || isScript(*type) != areScripts) {
            json.fail("is not declared in the bundle");
        }
        const std::vector<FieldDescriptor> fields =
            fieldsOfComponent(*type, library.componentFields, library.enums);
        for (const FieldDescriptor& field : fields) {
            json.at(field.label);
        }
        putDeclared(actor, {type->id, readNamedValues(json, fields, known)}, library);
    }
}

} // namespace

void putComponent(ActorDefinition& actor, Fields component) {
    dropComponent(actor, Id(component.type().id));
    actor.components.push_back(std::move(component));
    std::ranges::sort(actor.components, {}, [](const Fields& fields) {
        return std::ranges::find(componentTypes(), &fields.type());
    });
}

void giveRoute(ActorDefinition& actor, const Id& route) {
    if (!route.empty()) {
        Fields patrol(patrolComponent());
        patrol["route"] = route;
        putComponent(actor, std::move(patrol));
    }
}

bool copyComponent(ActorDefinition& actor, const Id& type, const ActorDefinition& source,
                   const Bundle& bundle) {
    if (const TypeDescriptor* builtIn = findComponentType(type.text())) {
        const Fields* given = source.component(*builtIn);
        Fields component = given != nullptr ? *given : Fields(*builtIn);
        if (given == nullptr && builtIn == &navigationComponent() && !bundle.agentTypes.empty()) {
            component["agent_type"] = bundle.agentTypes.front().id;
        }
        // The defaults of some, such as Slots without a tag, are no component yet.
        if (std::ranges::any_of(builtIn->fields, [&](const FieldDescriptor& field) {
                return field.isUsedIn(component) && whyInvalid(field, component[field.id]);
            })) {
            return false;
        }
        putComponent(actor, std::move(component));
        return true;
    }
    const Record* declared = findById(bundle.ai.componentTypes, type);
    if (declared == nullptr) {
        return false;
    }
    DeclaredComponent component{type};
    for (const FieldDescriptor& field :
         fieldsOfComponent(*declared, bundle.ai.componentFields, bundle.ai.enums)) {
        component.values[field.label] = field.defaultValue;
    }
    const DeclaredComponent* given = source.component(type);
    putDeclared(actor, given != nullptr ? *given : component, bundle.ai);
    return true;
}

bool dropComponent(ActorDefinition& actor, const Id& type) {
    return std::erase_if(actor.components,
                         [&](const Fields& fields) { return fields.type().id == type.text(); }) +
               std::erase_if(actor.declared,
                             [&](const DeclaredComponent& one) { return one.type == type; }) >
           0;
}

bool differIn(const ActorDefinition& one, const ActorDefinition& other,
              const TypeDescriptor& type) {
    const Fields* first = one.component(type);
    const Fields* second = other.component(type);
    return first == nullptr || second == nullptr ? first != second : !first->hasValuesOf(*second);
}

Value valueIn(const ActorDefinition& actor, const TypeDescriptor& type, std::string_view field) {
    const Fields* component = actor.component(type);
    return component != nullptr ? (*component)[field] : type.field(field)->defaultValue;
}

Json writeComponentsOf(const ActorDefinition& actor, const BrainLibrary& library) {
    Json components = Json::object();
    for (const Fields& component : actor.components) {
        components.add(component.type().id, Json(writeFields(component)).onOneLine());
    }
    Json data = Json::object();
    Json scripts = Json::object();
    for (const DeclaredComponent& component : actor.declared) {
        const Record& type = *findById(library.componentTypes, component.type);
        (isScript(type) ? scripts : data).add(type.name, writeNamedValues(component.values));
    }
    return Json::object({{"components", std::move(components)},
                         {"data", std::move(data)},
                         {"scripts", std::move(scripts)}});
}

void readComponentsInto(ActorDefinition& actor, const Json& json, const BrainLibrary& library,
                        const KnownIds* known) {
    actor.components.clear();
    actor.declared.clear();
    for (const auto& [id, component] : json.at("components").asObject()) {
        const TypeDescriptor* type = findComponentType(id);
        if (type == nullptr) {
            component.fail("is not a known component");
        }
        putComponent(actor, readFields(component, *type));
        if (known != nullptr) {
            known->requireReferences(component, *type);
        }
    }
    readDeclaredInto(actor, json.at("data"), false, library, known);
    readDeclaredInto(actor, json.at("scripts"), true, library, known);
}

Json writeNamedValues(const NamedValues& values) {
    Json json = Json::object();
    for (const auto& [name, value] : values) {
        json.add(name, writeValue(value, untypedField()));
    }
    return std::move(json).onOneLine();
}

NamedValues readNamedValues(const Json& object, const std::vector<FieldDescriptor>& fields,
                            const KnownIds* known) {
    NamedValues values;
    for (const auto& [name, json] : object.asObject()) {
        const auto field = std::ranges::find(fields, name, &FieldDescriptor::label);
        if (field == fields.end()) {
            json.fail("is not declared in the bundle");
        }
        const Value& value = values[name] = readValue(json, *field);
        if (const auto cause = whyInvalid(*field, value)) {
            json.fail(*cause);
        }
        if (field->type == FieldType::Reference && known != nullptr) {
            known->require(field->refersTo, json);
        }
    }
    return values;
}

} // namespace sandtable
