#include "import/actors/ActorIdentity.h"

#include "import/draft/Draft.h"
#include "import/draft/Pairing.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Whether it is `stem`, or that with the number that tells it from others.
bool isNumbered(std::string_view name, std::string_view stem) {
    return name == stem ||
           (name.starts_with(stem) && name[stem.size()] == ' ' &&
            name.find_first_not_of("0123456789", stem.size() + 1) == std::string_view::npos);
}

Likeness likenessOf(const PlacedActor& actor) {
    const std::string kind = actor.name.substr(0, actor.name.find_last_not_of("0123456789 ") + 1);
    const std::string placed = kind + '\n' + markOf(actor.placement);
    std::string whole = placed + actor.archetype.text();
    for (const auto& [component, values] : actor.overrides) {
        whole += component + ':' + markOf(values);
    }
    return {whole, placed, kind};
}

} // namespace

ActorsById identifyActors(std::vector<PlacedActor> actors, const ActorsById& last) {
    std::vector<std::pair<Id, PlacedActor>> earlier(last.begin(), last.end());
    std::ranges::sort(earlier, {}, [](const auto& entry) {
        return std::pair(entry.second.name.size(), std::string_view(entry.second.name));
    });
    std::vector<Likeness> before(earlier.size());
    std::ranges::transform(earlier, before.begin(),
                           [](const auto& entry) { return likenessOf(entry.second); });
    std::vector<Likeness> now(actors.size());
    std::ranges::transform(actors, now.begin(), likenessOf);
    const std::vector<std::optional<std::size_t>> places = pairUp(before, now);

    ActorsById identified;
    std::set<std::string> names;
    for (std::size_t index = 0; index < actors.size(); ++index) {
        if (const std::optional<std::size_t> place = places[index]) {
            const auto& [id, was] = earlier[*place];
            PlacedActor& actor = identified[id] = actors[index];
            actor.name = isNumbered(was.name, actor.name) ? was.name : actor.name;
            names.insert(actor.name);
        }
    }
    std::map<std::string, int> counts;
    for (std::size_t index = 0; index < actors.size(); ++index) {
        const std::string stem = actors[index].name;
        for (bool isPlaced = places[index].has_value(); !isPlaced;) {
            const int number = ++counts[stem];
            const Id id = stableId(fmt::format("{} {}", stem, number));
            actors[index].name = number > 1 ? fmt::format("{} {}", stem, number) : stem;
            isPlaced = !last.contains(id) && names.insert(actors[index].name).second &&
                       identified.emplace(id, actors[index]).second;
        }
    }
    return identified;
}

} // namespace sandtable
