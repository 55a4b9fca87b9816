#include "bundle/Descriptors.h"
#include "import/actors/ActorParts.h"
#include "import/sources/Words.h"
#include "project/ComponentTypes.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void addTexts(pugi::xml_node element, const std::string& path, ComponentTexts& texts) {
    const auto below = [&](const std::string& name) {
        return path.empty() ? name : fmt::format("{}.{}", path, name);
    };
    for (const pugi::xml_attribute attribute : element.attributes()) {
        texts[below(attribute.name())] = trimmed(attribute.value());
    }
    if (const std::string_view text = trimmed(element.text().get()); !text.empty()) {
        texts[path.empty() ? "value" : path] = text;
    }
    std::map<std::string, int> counts;
    for (const pugi::xml_node child : elementsOf(element)) {
        const int number = ++counts[child.name()];
        addTexts(child,
                 below(number == 1 ? child.name() : fmt::format("{}_{}", child.name(), number)),
                 texts);
    }
}

} // namespace

void ActorTexts::add(const XmlFile& xml, pugi::xml_node actor) {
    type = actor.attribute("type").as_string(type.c_str());
    place = xml.placeOf(actor);
    for (const pugi::xml_node component : elementsOf(actor)) {
        addTexts(component, "", components[component.name()]);
    }
    for (const pugi::xml_attribute attribute : actor.attributes()) {
        if (const std::string name = attribute.name();
            name != "type" && name != "resource" && name != "name") {
            components["Actor"][name] = attribute.value();
        }
    }
}

void keepAsData(Draft& draft, const std::string& component, const ComponentTexts& texts,
                Components& components) {
    constexpr std::string_view ending = "Component";
    const bool isOursToo =
        std::ranges::count(componentTypes(), component, &TypeDescriptor::label) > 0;
    const Id type = draft.use(
        ObjectKind::ComponentType, isOursToo ? component + std::string(ending) : component,
        {{"kind", "data"}}, [](const Fields& own) { return own["kind"] == Value("data"); });
    // An expression calls a field by its name alone, so that has its component's in it.
    const std::string prefix =
        component.substr(0, component.size() - (component.ends_with(ending) ? ending.size() : 0));
    Properties& properties = components[typeOfDeclaredComponent(type)];
    for (const auto& [path, text] : texts) {
        const std::optional<double> number = decimalIn(text);
        const Id field = draft.use(
            ObjectKind::ComponentField, keyNameFor(fmt::format("{}_{}", prefix, path)),
            {{"type", number ? "float" : "string"}, {"component", type}},
            [&](const Fields& own) { return own["component"] == Value(type); },
            number ? "number" : "text");
        properties.values[field.text()] = number ? Value(*number) : Value(text);
    }
}

} // namespace sandtable
