#include "import/levels/ThingRoles.h"

#include "base/CommonFields.h"
#include "import/sources/Words.h"
#include "project/Inheritance.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr const char* asMarker = "marker";

/// A trigger or an area, if `thing` can be one with nothing lost.
ObjectKind volumeKindOf(const Thing& thing) {
    const auto hasOnly = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::all_of(thing.traits, [&](const Trait& trait) {
            return std::ranges::count(names, trait.name) > 0 &&
                   std::holds_alternative<std::string>(trait.value);
        });
    };
    const Value* shape = findIn(thing.look, "shape");
    const std::string kind =
        shape != nullptr && *shape == Value("box") ? foldedName(thing.kind) : "";
    if (kind == "trigger" && hasOnly({"on_enter", "on_leave"})) {
        return ObjectKind::Trigger;
    }
    return kind == "area" && !thing.traits.empty() && hasOnly({"material"}) ? ObjectKind::Area
                                                                            : ObjectKind::Marker;
}

bool isPath(const ValueList& list) {
    return !list.items.empty() && std::ranges::all_of(list.items, [](const Value& item) {
        return std::holds_alternative<Vec3>(item);
    });
}

/// From where the walker stands, there and back.
Thing routeAlong(const Thing& walker, const std::string& name, const ValueList& points) {
    Thing route{.key = fmt::format("{} {}", walker.key, name),
                .name = fmt::format("{} {}", walker.nameOr(""), name),
                .path = {walker.position},
                .place = walker.place};
    for (const Value& point : points.items) {
        route.path.push_back(std::get<Vec3>(point));
    }
    return route;
}

void addItems(const Trait& trait, const ValueList& list, std::vector<Trait>& traits) {
    for (std::size_t index = 0; index < list.items.size(); ++index) {
        Trait item{fmt::format("{}_{}", trait.name, index + 1), list.items[index], trait.enumType};
        if (const auto* inner = std::get_if<ValueList>(&item.value)) {
            addItems(item, *inner, traits);
        } else {
            traits.push_back(std::move(item));
        }
    }
}

} // namespace

void ThingRoles::unfoldLists(std::vector<Thing>& things) {
    std::vector<Thing> routes;
    for (Thing& thing : things) {
        bool wantsRoute = roleOf(thing).kind == ObjectKind::Actor;
        for (Trait& trait : std::exchange(thing.traits, {})) {
            const auto* list = std::get_if<ValueList>(&trait.value);
            if (list == nullptr) {
                thing.traits.push_back(std::move(trait));
            } else if (wantsRoute && isPath(*list)) {
                routes.push_back(routeAlong(thing, trait.name, *list));
                thing.traits.push_back({trait.name, Id(routes.back().key)});
                wantsRoute = false;
            } else {
                addItems(trait, *list, thing.traits);
            }
        }
    }
    std::ranges::move(routes, std::back_inserter(things));
}

void ThingRoles::closeRoutes(std::vector<Thing>& things) {
    std::set<std::string> named;
    for (const Thing& thing : things) {
        for (const Trait& trait : thing.traits) {
            if (const Id* key = std::get_if<Id>(&trait.value);
                key != nullptr && roleOf(thing).kind == ObjectKind::Actor) {
                named.insert(key->text());
            }
        }
    }
    for (Thing& thing : things) {
        const std::string kind = foldedName(thing.kind);
        if (!thing.outline.empty() && named.contains(thing.key) &&
            (kind.empty() || kind == "route" || kind == "patrol" || kind == "path")) {
            thing.path = thing.outline;
            thing.isLoop = true;
        }
    }
}

ThingRole ThingRoles::roleOf(const Thing& thing) {
    if (!thing.path.empty()) {
        return {ObjectKind::Route};
    }
    if (const ObjectKind volume = volumeKindOf(thing); volume != ObjectKind::Marker) {
        return {volume};
    }
    if (thing.kind.empty() && !thing.isActor) {
        return {};
    }
    const auto [entry, isNew] = m_archetypes.try_emplace(thing.kind);
    if (isNew) {
        entry->second = askForArchetype(thing);
    }
    return {entry->second.empty() ? ObjectKind::Marker : ObjectKind::Actor, entry->second};
}

Id ThingRoles::askForArchetype(const Thing& thing) {
    const std::string kind = thing.kind.empty() ? "Actor" : thing.kind;
    const Project& project = m_draft.project();
    std::map<std::string, Id> offers;
    std::string guess = thing.isActor ? kind : asMarker;
    for (const auto& [id, archetype] : project.archetypes) {
        offers.emplace(archetype->name, id);
        // A closed door would cut paths that the source has open.
        const bool isDoor = wholeArchetype(project, id)->components.contains("door");
        if (foldedName(archetype->name) == foldedName(kind) && (thing.isActor || !isDoor)) {
            guess = archetype->name;
        }
    }
    offers.try_emplace(guess);
    offers.erase(asMarker);
    FieldDescriptor option =
        choiceField("as:" + kind, fmt::format("Each {} is", kind),
                    "Whether these become markers, or actors of an archetype.", {asMarker});
    for (const auto& [name, id] : offers) {
        option.choices.push_back(name);
    }
    option.defaultValue = guess;
    const auto chosen = std::get<std::string>(m_draft.ask(option));
    if (chosen == asMarker) {
        return {};
    }
    const SourceKey key{m_draft.file(), "kind " + kind};
    const Id* own = findIn(m_draft.history().ids, std::pair(ObjectKind::Archetype, key));
    if (const Id& offered = offers.at(chosen);
        !offered.empty() && (own == nullptr || *own != offered)) {
        return offered;
    }
    Id added = m_draft.addDocument(ObjectKind::Archetype, key, kind).id;
    m_draft.made().archetypes.at(added).edit().components["appearance"] = {};
    return added;
}

} // namespace sandtable
