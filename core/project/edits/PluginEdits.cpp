#include "project/edits/PluginEdits.h"

#include "base/Text.h"
#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "bundle/Descriptors.h"
#include "project/ComponentTypes.h"
#include "project/Sections.h"
#include "project/edits/ObjectEdits.h"
#include "project/edits/Renaming.h"
#include "sim/plugins/SharedLibrary.h"
#include "stage/CValues.h"

namespace sandtable {
namespace {

std::string textFrom(const char* text) {
    return toValidUtf8(text != nullptr ? text : "");
}

/// Takes the one of that name out of `present`, if there is one.
std::optional<ObjectRef> takeNamed(const Project& project, std::vector<ObjectRef>& present,
                                   const char* name) {
    const auto found = std::ranges::find(present, textFrom(name), [&](const ObjectRef& object) {
        return findName(project, object);
    });
    if (found == present.end()) {
        return std::nullopt;
    }
    ObjectRef object = *found;
    present.erase(found);
    return object;
}

ObjectRef findOrAdd(Project& project, ObjectKind kind, std::vector<ObjectRef>& present,
                    const char* name, const Id& document = {}) {
    const std::optional<ObjectRef> found = takeNamed(project, present, name);
    return found ? *found : addObject(project, kind, textFrom(name), document);
}

void declareType(Project& project, const ObjectRef& object, const TypeDescriptor& type,
                 const st_value& initial) {
    // The designer may have narrowed a string down to an enum's options.
    if (initial.type == ST_STRING && sectionsOf(project, object).front()["type"] == Value("enum")) {
        return;
    }
    setField(project, object, type, "type", std::string(nameOfKeyType(fieldTypeOf(initial.type))));
    if (initial.type != ST_ACTOR) {
        setField(project, object, type, "initial", literalOf(initial));
    }
}

void adoptScript(Project& project, const st_script_type& script) {
    std::vector<ObjectRef> types = listObjects(project, ObjectKind::ComponentType);
    const ObjectRef type = findOrAdd(project, ObjectKind::ComponentType, types, script.name);
    setField(project, type, componentTypeDescriptor(), "kind", "script");
    setField(project, type, componentTypeDescriptor(), "help", textFrom(script.help));
    std::vector<ObjectRef> unmatched = fieldsOfComponent(project, type.id);
    for (const st_property& property : propertiesOf(script)) {
        if (!property.is_state) {
            const ObjectRef field =
                findOrAdd(project, ObjectKind::ComponentField, unmatched, property.name);
            setField(project, field, componentFieldDescriptor(), "component", type.id);
            // Another script's property of the same name has had it numbered.
            renameObject(project, field, textFrom(property.name));
            setField(project, field, componentFieldDescriptor(), "help", textFrom(property.help));
            declareType(project, field, componentFieldDescriptor(), property.initial);
        }
    }
    removeObjects(project, unmatched);
}

void adoptNode(Project& project, const st_node_type& native) {
    std::vector<ObjectRef> nodes = listObjects(project, ObjectKind::CustomNode);
    const ObjectRef node = findOrAdd(project, ObjectKind::CustomNode, nodes, native.name);
    setField(project, node, customNodeDescriptor(), "kind",
             native.is_condition ? "condition" : "action");
    setField(project, node, customNodeDescriptor(), "help", textFrom(native.help));
    std::vector<ObjectRef> unmatched = listObjects(project, ObjectKind::Port, node.id);
    for (const st_port& given : portsOf(native)) {
        const ObjectRef port = findOrAdd(project, ObjectKind::Port, unmatched, given.name, node.id);
        setField(project, port, portDescriptor(), "port", given.is_output ? "out" : "in");
        setField(project, port, portDescriptor(), "list", false);
        declareType(project, port, portDescriptor(), given.initial);
    }
    removeObjects(project, unmatched);
}

ValueList pluginList(const Project& project) {
    return std::get<ValueList>(sectionsOf(project, {}).front()["plugins"]);
}

} // namespace

void adoptPlugin(Project& project, const Plugin& plugin) {
    for (const st_script_type& script : plugin.scripts()) {
        adoptScript(project, script);
    }
    for (const st_node_type& node : plugin.nodes()) {
        adoptNode(project, node);
    }
}

void listPlugin(Project& project, const FilePath& folder, const FilePath& library) {
    std::error_code ignored;
    FilePath path = proximate(library, folder, ignored);
    if (path.extension() == libraryEnding) {
        path.replace_extension();
    }
    const std::u8string portable = path.generic_u8string();
    const Value entry = toValidUtf8(std::string(portable.begin(), portable.end()));
    if (ValueList list = pluginList(project); std::ranges::count(list.items, entry) == 0) {
        list.items.push_back(entry);
        setField(project, {}, projectDescriptor(), "plugins", list);
    }
}

std::vector<FilePath> listedPlugins(const Project& project, const FilePath& folder) {
    std::vector<FilePath> libraries;
    const ValueList list = pluginList(project);
    for (const Value& entry : list.items) {
        if (std::string path = std::get<std::string>(entry); !path.empty()) {
            std::ranges::replace(path, '\\', '/');
            libraries.push_back(
                Plugin::libraryAt((folder / pathFromUtf8(path)).lexically_normal()));
        }
    }
    return libraries;
}

} // namespace sandtable
