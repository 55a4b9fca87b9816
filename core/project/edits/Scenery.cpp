#include "project/edits/Scenery.h"

#include "bundle/Descriptors.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {

ObjectRef addScenery(Project& project, Form form, const std::string& name) {
    const std::map<Form, NamedValues> settings{
        {Form::DirectionalLight, {{"colour", "#fff1dc"}, {"intensity", 1.5}}},
        {Form::PointLight, {{"colour", "#ffd9a0"}, {"intensity", 4.0}}},
        {Form::SpotLight, {{"colour", "#fff3d6"}, {"intensity", 6.0}}},
        {Form::Sky, {{"colour", "#d5deea"}, {"zenith", "#6a9ad8"}}},
        {Form::Particles, {{"colour", "#ffb454"}}}};
    ObjectRef archetype = addArchetype(project, name);
    const TypeDescriptor& appearance = appearanceComponent();
    setField(project, archetype, appearance, "shape",
             appearance.field("shape")->choices[static_cast<std::size_t>(form)]);
    for (const auto& [field, value] : settings.at(form)) {
        setField(project, archetype, appearance, field, value);
    }
    return archetype;
}

} // namespace sandtable
