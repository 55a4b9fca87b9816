#include "import/levels/Things.h"

#include "agents/Components.h"
#include "base/CommonFields.h"
#include "base/Limits.h"
#include "bundle/Descriptors.h"
#include "bundle/Placeables.h"
#include "import/levels/ThingRoles.h"
#include "import/sources/Words.h"
#include "nav/Markup.h"
#include "project/Inheritance.h"
#include "project/Sections.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Vec3 tidyPosition(const Vec3& point) {
    constexpr double parts = 100'000;
    return {roundTo(point.x, parts), roundTo(point.y, parts), roundTo(point.z, parts)};
}

Values placementValues(const Thing& thing) {
    return {{"position", tidyPosition(thing.position)},
            {"facing", roundTo(std::remainder(thing.facing, 360.0), 1000)}};
}

/// A type that holds the values of both.
std::string widerType(const std::string& one, const std::string& other) {
    if (one.empty() || other.empty() || one == other) {
        return one.empty() ? other : one;
    }
    const auto isNumber = [](const std::string& type) { return type == "int" || type == "float"; };
    return isNumber(one) && isNumber(other) ? "float" : "string";
}

class Placer {
public:
    explicit Placer(Draft& draft) : m_draft(draft) {}

    /// Gives each thing its id, and decides which type each trait has.
    void survey(const Id& level, const std::vector<Thing>& things, ThingRoles& roles) {
        std::size_t actors = 0;
        for (const Thing& thing : things) {
            const ThingRole role = roles.roleOf(thing);
            actors += role.kind == ObjectKind::Actor ? 1 : 0;
            if (actors > limits::actors) {
                thing.place.refuse(
                    "limit.actors",
                    fmt::format("The level has more actors than the limit of {}.", limits::actors));
            }
            // Copies that were pasted in a text editor have the same key.
            std::string key = thing.key;
            for (int number = 2; !m_targets[level].try_emplace(key, role.kind).second; ++number) {
                key = fmt::format("{} copy {}", thing.key, number + m_roles.size());
            }
            m_roles[&thing] = {role.kind, role.archetype, stableId(key)};
        }
        for (const Thing& thing : things) {
            for (const Trait& trait : thing.traits) {
                std::string& type = m_types[{ownerOf(thing), trait.name}];
                type = widerType(type, typeOf(level, thing, trait));
            }
        }
    }

    void place(const Id& level, const Thing& thing) {
        const Role& role = m_roles.at(&thing);
        Level& target = m_draft.made().levels.at(level).edit();
        if (role.kind == ObjectKind::Route) {
            target.routes.edit()[role.id] = routeFrom(thing);
        } else if (role.kind == ObjectKind::Actor) {
            target.actors.edit()[role.id] = actorFrom(level, thing, role.archetype);
        } else if (role.kind == ObjectKind::Marker) {
            target.markers.edit()[role.id] = markerFrom(level, thing);
        } else {
            (target.*findLevelTableKind(role.kind)->table).edit()[role.id] =
                volumeFrom(thing, role.kind);
        }
    }

private:
    struct Role {
        ObjectKind kind = ObjectKind::Marker;
        Id archetype;
        Id id;
    };

    /// Keys are the whole project's, and properties a marker type's.
    std::optional<std::string> ownerOf(const Thing& thing) const {
        return m_roles.at(&thing).kind == ObjectKind::Actor ? std::nullopt
                                                            : std::optional(thing.kind);
    }

    std::optional<ObjectKind> targetOf(const Id& level, const Trait& trait) const {
        const Id* key = std::get_if<Id>(&trait.value);
        const ObjectKind* kind =
            key != nullptr ? findIn(m_targets.at(level), key->text()) : nullptr;
        return kind != nullptr ? std::optional(*kind) : std::nullopt;
    }

    /// Empty for a reference to nothing.
    std::string typeOf(const Id& level, const Thing& thing, const Trait& trait) const {
        if (!std::holds_alternative<Id>(trait.value)) {
            constexpr std::array names{"bool", "int", "float", "string", "vector"};
            return trait.enumType.empty() ? names.at(trait.value.index())
                                          : "enum " + trait.enumType.text();
        }
        const std::optional<ObjectKind> target = targetOf(level, trait);
        if (!target) {
            return trait.value == Value(Id()) ? "" : "string";
        }
        const bool isHeld =
            target == ObjectKind::Actor ||
            (ownerOf(thing) && (target == ObjectKind::Marker || target == ObjectKind::Route));
        return isHeld ? std::string(nameOf(*target)) : "string";
    }

    /// The fields that declare a trait, and its value as they hold it.
    std::pair<Values, Value> declarationOf(const Id& level, const Thing& thing,
                                           const Trait& trait) {
        std::string type = m_types.at({ownerOf(thing), trait.name});
        if (type.starts_with("enum ")) {
            return {{{"type", "enum"}, {"enum", Id(type.substr(type.find(' ') + 1))}}, trait.value};
        }
        const Id* key = std::get_if<Id>(&trait.value);
        Value value = trait.value;
        if (key != nullptr && targetOf(level, trait)) {
            value = stableId(key->text());
        }
        if (type == "string" && key != nullptr) {
            value = std::get<Id>(value).text();
            if (!key->empty()) {
                m_draft.warn(thing.place, "import.reference",
                             fmt::format("The property \"{}\" names an object that it cannot refer "
                                         "to here, so it holds that one's id as text.",
                                         trait.name));
            }
        } else if (type == "string") {
            value = optionText(value);
        }
        return {{{"type", type.empty() ? "actor" : type}}, value};
    }

    PlacedRoute routeFrom(const Thing& thing) {
        PlacedRoute route{thing.nameOr("Route"),
                          m_draft.fit(routeDescriptor(), {{"loop", thing.isLoop}}, thing.place)};
        for (const Vec3& point : thing.path) {
            const Properties stop = m_draft.fit(routePointDescriptor(),
                                                {{"position", tidyPosition(point)}}, thing.place);
            route.points.push_back(
                withDefaults(routePointDescriptor(), stop).get<Vec3>("position"));
        }
        route.stops.resize(route.points.size());
        for (const Trait& trait : thing.traits) {
            m_draft.warn(thing.place, "import.property",
                         fmt::format("The property \"{}\" is left out, since a route has none.",
                                     trait.name));
        }
        return route;
    }

    PlacedActor actorFrom(const Id& level, const Thing& thing, const Id& archetype) {
        PlacedActor actor{thing.nameOr("Actor"), archetype,
                          m_draft.fit(placementDescriptor(), placementValues(thing), thing.place)};
        if (const Value* size = findIn(thing.look, "size");
            size != nullptr &&
            wholeArchetype(m_draft.project(), archetype)->components.contains("door")) {
            actor.overrides["door"] = m_draft.fit(doorComponent(), {{"size", *size}}, thing.place);
        } else if (thing.look.contains("image")) {
            m_draft.warn(thing.place, "import.picture",
                         fmt::format("Each \"{}\" is an actor, and so is drawn as its archetype "
                                     "says, not as its picture.",
                                     thing.kind));
        }
        for (const Trait& trait : thing.traits) {
            if (targetOf(level, trait) == ObjectKind::Route &&
                !actor.overrides.contains("patrol")) {
                actor.overrides["patrol"].values["route"] =
                    stableId(std::get<Id>(trait.value).text());
                continue;
            }
            auto [declaration, value] = declarationOf(level, thing, trait);
            declaration["external"] = true;
            const Id key = m_draft.use(
                ObjectKind::Key, keyNameFor(trait.name), declaration,
                [](const Fields& own) {
                    return own["scope"] == Value("actor") && !own.get<bool>("list");
                },
                trait.name);
            actor.keys.values[key.text()] = std::move(value);
        }
        return actor;
    }

    Entry markerFrom(const Id& level, const Thing& thing) {
        Id type;
        if (!thing.kind.empty() || !thing.traits.empty()) {
            type = m_draft.use(ObjectKind::MarkerType, thing.kind.empty() ? "Object" : thing.kind,
                               thing.colour.empty() ? Values() : Values{{"colour", thing.colour}});
        }
        Values values = placementValues(thing);
        values.insert(thing.look.begin(), thing.look.end());
        values["type"] = type;
        Entry marker{thing.nameOr("Object"), m_draft.fit(markerDescriptor(), values, thing.place)};
        for (const Trait& trait : thing.traits) {
            auto [declaration, value] = declarationOf(level, thing, trait);
            declaration["marker_type"] = type;
            const Id property = m_draft.use(ObjectKind::MarkerProperty, trait.name, declaration, {},
                                            thing.kind + " marker");
            marker.declared.values[property.text()] = std::move(value);
        }
        return marker;
    }

    Entry volumeFrom(const Thing& thing, ObjectKind kind) {
        Values values = placementValues(thing);
        values["size"] = thing.look.at("size");
        for (const Trait& trait : thing.traits) {
            if (const auto& name = std::get<std::string>(trait.value); !name.empty()) {
                values[trait.name] = m_draft.use(
                    kind == ObjectKind::Area ? ObjectKind::Material : ObjectKind::Event, name);
            }
        }
        return {thing.nameOr(""),
                m_draft.fit(findLevelTableKind(kind)->list.descriptor(), values, thing.place)};
    }

    Draft& m_draft;
    std::map<const Thing*, Role> m_roles;
    std::map<Id, std::map<std::string, ObjectKind>> m_targets; ///< By level and key.
    /// By owner and name.
    std::map<std::pair<std::optional<std::string>, std::string>, std::string> m_types;
};

} // namespace

std::string Thing::nameOr(const char* fallback) const {
    if (!name.empty()) {
        return name;
    }
    return kind.empty() ? fallback : kind;
}

void offerHolder(Draft& draft, Thing holder, std::vector<Thing>& things) {
    if (holder.traits.empty()) {
        return;
    }
    if (draft.ask(boolField(
            "property_markers", "Property markers",
            "Put the properties of the whole level, and of each layer, on markers at its corner.",
            false)) == Value(true)) {
        things.push_back(std::move(holder));
        return;
    }
    std::vector<std::string> names(holder.traits.size());
    std::ranges::transform(holder.traits, names.begin(), &Trait::name);
    draft.warn(holder.place, "import.property",
               fmt::format("The properties of the {} \"{}\" are left out: {}.",
                           foldedName(holder.kind), holder.name, fmt::join(names, ", ")),
               "To keep them, turn on the option property_markers.");
}

Id useEnum(Draft& draft, const std::string& name, const std::vector<std::string>& options) {
    const ValueList list{{options.begin(), options.end()}};
    return draft.use(ObjectKind::Enum, name, {{"options", list}}, [&](const Fields& own) {
        return std::ranges::all_of(list.items, [&](const Value& option) {
            return std::ranges::count(own.get<ValueList>("options").items, option) > 0;
        });
    });
}

void placeThings(Draft& draft, std::map<Id, std::vector<Thing>> thingsByLevel) {
    ThingRoles roles(draft);
    Placer placer(draft);
    for (auto& [level, things] : thingsByLevel) {
        roles.unfoldLists(things);
        roles.closeRoutes(things);
        placer.survey(level, things, roles);
    }
    for (const auto& [level, things] : thingsByLevel) {
        for (const Thing& thing : things) {
            draft.stopIfCancelled();
            placer.place(level, thing);
        }
    }
}

} // namespace sandtable
