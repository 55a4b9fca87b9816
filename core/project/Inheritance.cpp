#include "project/Inheritance.h"

#include "base/CommonFields.h"

namespace sandtable {

const TypeDescriptor& archetypeDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "archetype",
        .label = "Archetype",
        .help = "A kind of actor.",
        .fields = {optionalReference("base", "Based on",
                                     "It has all that archetype's components and values, except "
                                     "where it has its own.",
                                     "archetype")}};
    return descriptor;
}

Id baseOf(const Project& project, const ObjectRef& object) {
    if (const PlacedActor* actor = findPlacedActor(project, object)) {
        return actor->archetype;
    }
    const Archetype* archetype = object.kind == ObjectKind::Archetype
                                     ? findDocument(project.archetypes, object.id)
                                     : nullptr;
    const Value* base =
        archetype != nullptr ? findIn(archetype->properties.values, "base") : nullptr;
    return base != nullptr ? std::get<Id>(*base) : Id();
}

std::vector<Id> lineageOf(const Project& project, const Id& archetype) {
    std::vector<Id> lineage;
    for (Id next = archetype;
         project.archetypes.contains(next) && std::ranges::count(lineage, next) == 0;
         next = baseOf(project, {ObjectKind::Archetype, next})) {
        lineage.push_back(next);
    }
    return lineage;
}

Cow<Archetype> wholeArchetype(const Project& project, const Id& archetype) {
    const std::vector<Id> lineage = lineageOf(project, archetype);
    Cow<Archetype> whole = lineage.empty() ? Cow<Archetype>() : project.archetypes.at(archetype);
    for (std::size_t index = 1; index < lineage.size(); ++index) {
        inherit(whole.edit(), *project.archetypes.at(lineage[index]));
    }
    return whole;
}

Cow<Archetype> inheritedBy(const Project& project, const ObjectRef& object) {
    return wholeArchetype(project, baseOf(project, object));
}

void inherit(Archetype& derived, const Archetype& base) {
    for (const auto& [type, properties] : base.components) {
        derived.components[type].values.insert(properties.values.begin(), properties.values.end());
    }
    derived.keys.values.insert(base.keys.values.begin(), base.keys.values.end());
}

} // namespace sandtable
