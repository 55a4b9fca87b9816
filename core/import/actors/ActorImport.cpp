#include "import/actors/ActorImport.h"

#include "base/Limits.h"
#include "bundle/Descriptors.h"
#include "import/actors/ActorIdentity.h"
#include "import/actors/ActorParts.h"
#include "import/levels/Ground.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"
#include "project/Sections.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Paths are from the root of the assets, which is this file's folder or one close above it.
std::optional<FilePath> findAsset(std::string_view reference, const FilePath& file) {
    const FilePath folder = file.parent_path();
    for (const FilePath& root :
         {folder.parent_path(), folder, folder.parent_path().parent_path()}) {
        if (auto found = findSourceFile(reference, root)) {
            return found;
        }
    }
    return std::nullopt;
}

void gatherActors(Draft& draft, const XmlFile& xml, pugi::xml_node parent,
                  std::vector<pugi::xml_node>& actors) {
    for (const pugi::xml_node child : elementsOf(parent)) {
        if (const std::string_view name = child.name(); name == "Actor") {
            actors.push_back(child);
        } else if (name.ends_with("Actors")) {
            gatherActors(draft, xml, child, actors);
        } else {
            draft.warn(xml.unknown(child));
        }
    }
}

/// What `own` has that `inherited` lacks or has otherwise.
Components overridesOf(const Components& own, const Components& inherited) {
    Components overrides;
    for (const auto& [type, properties] : own) {
        const Properties* base = findIn(inherited, type);
        Properties differing = properties;
        for (const auto& [field, value] : base != nullptr ? base->values : Values()) {
            const TypeDescriptor* builtIn = findComponentType(type);
            if (!properties.values.contains(field) && builtIn != nullptr) {
                differing.values[field] = builtIn->field(field)->defaultValue;
            } else if (properties.values.contains(field) && properties.values.at(field) == value) {
                differing.values.erase(field);
            }
        }
        if (base == nullptr || !differing.values.empty()) {
            overrides[type] = std::move(differing);
        }
    }
    return overrides;
}

class ActorMaker {
public:
    struct Template {
        Id archetype;
        ActorTexts texts;
        ActorParts parts;
    };

    explicit ActorMaker(Draft& draft)
        : m_draft(draft), m_space(SourceSpace{metresPerUnit, true}.asked(draft)) {
        if (const auto file = findAsset("config/physics.xml", draft.file())) {
            m_physics = PhysicsXml::read(draft, XmlFile(SourceText::read(*file)));
        }
    }

    const Template& templateIn(const XmlFile& xml) {
        if (std::string_view(xml.root().name()) != "Actor") {
            xml.placeOf(xml.root())
                .refuse(
                    "import.unknown_format",
                    fmt::format("This should be an <Actor>, but is a <{}>.", xml.root().name()));
        }
        Template& made = m_templates[xml.file()];
        made.archetype =
            m_draft.addDocument(ObjectKind::Archetype, {xml.file()}, titleOf(xml.file())).id;
        made.texts.add(xml, xml.root());
        made.parts = translateActor(m_draft, made.texts, m_space, m_physics);
        m_draft.made().archetypes.at(made.archetype).edit().components = made.parts.components;
        return made;
    }

    PlacedActor actorFrom(const XmlFile& xml, pugi::xml_node element) {
        const std::string resource = element.attribute("resource").value();
        const Template& base = templateNamed(resource, xml.placeOf(element));
        ActorTexts texts = base.texts;
        texts.add(xml, element);
        const bool differs =
            texts.components != base.texts.components || texts.type != base.texts.type;
        const ActorParts parts =
            differs ? translateActor(m_draft, texts, m_space, m_physics) : base.parts;
        const std::string name = base.archetype.empty()
                                     ? element.attribute("type").as_string("Actor")
                                     : m_draft.made().archetypes.at(base.archetype)->name;
        return {element.attribute("name").as_string(name.c_str()), base.archetype,
                m_draft.fit(placementDescriptor(), parts.placement, texts.place),
                overridesOf(parts.components, base.parts.components)};
    }

private:
    /// The games that use this format take a person to be about 70 units tall.
    static constexpr double metresPerUnit = 0.025;

    const Template& templateNamed(const std::string& resource, const SourcePlace& place) {
        const auto [entry, isNew] = m_files.try_emplace(resource);
        FilePath& file = entry->second;
        if (isNew && !resource.empty()) {
            file = findAsset(resource, m_draft.file()).value_or(FilePath());
        }
        if (file.empty() && !resource.empty()) {
            m_draft.goWithout(
                place,
                fmt::format("The template \"{}\" is missing, so its actor has only its own values.",
                            resource));
        }
        return file.empty() || m_templates.contains(file)
                   ? m_templates[file]
                   : templateIn(XmlFile(SourceText::read(file)));
    }

    Draft& m_draft;
    SourceSpace m_space;
    PhysicsXml m_physics;
    std::map<std::string, FilePath> m_files; ///< As the world names them.
    std::map<FilePath, Template> m_templates;
};

} // namespace

void importActor(Draft& draft, const XmlFile& xml) {
    const ActorTexts texts = ActorMaker(draft).templateIn(xml).texts;
    const ComponentTexts* transform = findIn(texts.components, "TransformComponent");
    const auto isSet = [](const auto& value) {
        return !value.first.starts_with("Scale") && decimalIn(value.second) != 0.0;
    };
    if (transform != nullptr && std::ranges::any_of(*transform, isSet)) {
        draft.warn(xml.placeOf(xml.root()), "import.component",
                   "An archetype has no position, so the TransformComponent counts only where a "
                   "world file places it.");
    }
}

void importWorld(Draft& draft, const XmlFile& xml) {
    const ObjectRef document =
        draft.addDocument(ObjectKind::Level, {draft.file()},
                          xml.root().attribute("name").as_string(titleOf(draft.file()).c_str()));
    std::vector<pugi::xml_node> actors;
    gatherActors(draft, xml, xml.root(), actors);
    if (actors.size() > limits::actors) {
        xml.placeOf(actors[limits::actors])
            .refuse("limit.actors",
                    fmt::format("The world has more actors than the limit of {}.", limits::actors));
    }
    ActorMaker maker(draft);
    std::vector<PlacedActor> placed;
    for (const pugi::xml_node element : actors) {
        draft.stopIfCancelled();
        placed.push_back(maker.actorFrom(xml, element));
    }
    const Level* last = findDocument(draft.history().previous.levels, document.id);
    sizeLevel(draft, document, 1, 1, draft.place()).actors =
        Cow(identifyActors(std::move(placed), last != nullptr ? *last->actors : ActorsById()));
    if (last == nullptr) {
        draft.warn(draft.place(), "import.ground",
                   "A world has no ground but its bodies, and those get no navmesh.",
                   "For actors to find paths, paint a floor or place a mesh.");
    }
}

} // namespace sandtable
