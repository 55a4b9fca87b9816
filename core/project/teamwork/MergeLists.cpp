#include "project/teamwork/Merging.h"

namespace sandtable {
namespace {

using ItemList = std::vector<std::string>;

/// Sorts into the merged list.
struct ListPlace {
    std::ptrdiff_t slot = 0; ///< Among the old items; -1 is before them all.
    bool isAfter = false;
    std::string firstOfRun; ///< Keeps each side's additions together, whichever side is ours.
    std::size_t index = 0;
    auto operator<=>(const ListPlace&) const = default;
};

ItemList onlyThoseIn(ItemList items, const ItemList& sieve) {
    const std::set<std::string> wanted(sieve.begin(), sieve.end());
    std::erase_if(items, [&](const std::string& item) { return !wanted.contains(item); });
    return items;
}

/// Each addition follows the old item that it follows in `side`, or stands where an old one has
/// gone: a node that is wrapped in another keeps its place that way.
void placeAdditions(const ItemList& side, const ItemList& slots,
                    std::map<std::string, ListPlace>& places) {
    std::map<std::string, std::ptrdiff_t> slotOf;
    for (const std::string& item : slots) {
        slotOf.emplace(item, std::ssize(slotOf));
    }
    const std::set<std::string> present(side.begin(), side.end());
    std::ptrdiff_t previous = -1;
    std::optional<ListPlace> run;
    for (const std::string& item : side) {
        if (const std::ptrdiff_t* slot = findIn(slotOf, item)) {
            previous = *slot;
            run.reset();
            continue;
        }
        const bool replaces =
            previous + 1 < std::ssize(slots) && !present.contains(slots[previous + 1]);
        ListPlace place = run.value_or(ListPlace{previous + (replaces ? 1 : 0), !replaces, item});
        ++place.index;
        places.emplace(item, place);
        run = place;
    }
}

} // namespace

MergedList mergeLists(const ItemList& base, const ItemList& preferred, const ItemList& other) {
    const ItemList kept = onlyThoseIn(onlyThoseIn(base, preferred), other);
    const ItemList preferredOrder = onlyThoseIn(preferred, kept);
    const ItemList otherOrder = onlyThoseIn(other, kept);
    const ItemList& order = preferredOrder != kept ? preferredOrder : otherOrder;

    ItemList slots = base;
    std::map<std::string, ListPlace> places;
    std::size_t next = 0;
    for (std::ptrdiff_t slot = 0; slot < std::ssize(slots) && next < kept.size(); ++slot) {
        if (slots[slot] == kept[next]) {
            slots[slot] = order[next++];
            places.emplace(slots[slot], ListPlace{slot});
        }
    }
    placeAdditions(preferred, slots, places);
    placeAdditions(other, slots, places);

    MergedList merged{.isOrderDisputed = otherOrder != kept && otherOrder != order};
    for (const auto& [item, place] : places) {
        merged.items.push_back(item);
    }
    std::ranges::stable_sort(merged.items, {},
                             [&](const std::string& item) -> auto& { return places.at(item); });
    return merged;
}

} // namespace sandtable
