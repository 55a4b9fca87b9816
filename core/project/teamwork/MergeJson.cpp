#include "project/NodeTypes.h"
#include "project/teamwork/Merging.h"
#include "project/teamwork/TokenRows.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// What the three versions have at one spot. Null is absent.
struct Three {
    const Json* base = nullptr;
    const Json* ours = nullptr;
    const Json* theirs = nullptr;

    const Json* any() const { return ours != nullptr ? ours : theirs; }
    template <class Test>
    bool all(const Test& test) const {
        return test(base) && test(ours) && test(theirs);
    }
};

struct ThreeObjects {
    explicit ThreeObjects(const Three& objects)
        : base(objects.base), ours(objects.ours), theirs(objects.theirs) {}
    Three operator[](std::string_view key) const { return {base[key], ours[key], theirs[key]}; }

    Members base;
    Members ours;
    Members theirs;
};

using MergedValue = std::optional<Json>;

MergedValue copyOfValue(const Json* value) {
    return value != nullptr ? MergedValue(*value) : std::nullopt;
}

/// The value of the side that has changed it. Nothing if both have, differently.
template <class T, class Same = std::equal_to<>>
std::optional<T> undisputed(const T& base, const T& ours, const T& theirs, Same same = {}) {
    if (same(ours, theirs) || same(base, theirs)) {
        return ours;
    }
    return same(base, ours) ? std::optional(theirs) : std::nullopt;
}

bool isSetOrAbsent(const Json* list) {
    std::set<std::string_view> met;
    return list == nullptr ||
           (list->is<Json::Array>() && std::ranges::all_of(list->asArray(), [&](const Json& item) {
                return item.is<std::string>() && met.insert(item.asString()).second;
            }));
}

std::vector<std::string> stringsOf(const Json* list) {
    const auto text = [](const Json& item) { return item.asString(); };
    return list != nullptr ? list->asList(text) : std::vector<std::string>();
}

class JsonMerger {
public:
    JsonMerger(Merging& merging, GridSize size) : m_merging(merging), m_size(size) {}

    Json mergeMembers(const Spot& spot, const Three& objects) {
        const ThreeObjects members(objects);
        Json merged = Json::object();
        std::set<std::string_view> done;
        if (spot.isObject()) {
            mergeUnits(spot, members, merged, done);
        }
        for (const std::string& key : keysOf({objects.ours, objects.theirs})) {
            if (done.contains(key)) {
                continue;
            }
            const Three values = members[key];
            const Spot inner = spot.below(key, values.any());
            if (MergedValue value = key == "children" && hasPlaces(spot, members)
                                        ? mergePlaces(inner, values)
                                        : merge(inner, values)) {
                merged.add(key, std::move(*value));
            }
        }
        return merged;
    }

private:
    MergedValue merge(const Spot& spot, const Three& values) {
        // A node that is kept after all needs its place. Reading drops those of the others.
        if (spot.isOnCanvas() && values.all(isGroupOrAbsent)) {
            return mergeMembers(spot, values);
        }
        const bool isOneSided = values.ours == nullptr || values.theirs == nullptr;
        if (spot.isOnCanvas() && spot.path.size() > 1 && isOneSided) {
            return copyOfValue(values.any());
        }
        if (const auto plain = undisputed(values.base, values.ours, values.theirs, isSameValue)) {
            return copyOfValue(*plain);
        }
        if (isOneSided && (spot.isObject() || (spot.isComponent() && spot.ownerDepth == 0))) {
            m_merging.keepDeleted(values.ours != nullptr ? m_merging.ours : m_merging.theirs, spot,
                                  "changed");
            return copyOfValue(values.any());
        }
        if (values.all(isGroupOrAbsent)) {
            Json merged = mergeMembers(spot, values);
            const bool isGone = isOneSided && merged.asObject().empty();
            return isGone ? std::nullopt : MergedValue(std::move(merged));
        }
        return mergeValues(spot, values);
    }

    MergedValue mergeValues(const Spot& spot, const Three& values) {
        const std::string& key = spot.path.back();
        if (key == "rows" &&
            values.all([&](const Json* rows) { return isGridOrAbsent(rows, m_size); })) {
            return mergeCells(spot, values);
        }
        constexpr std::array<std::string_view, 5> setKeys{"children", "folded", "options",
                                                          "hidden_layers", "locked_layers"};
        if (std::ranges::count(setKeys, key) > 0 && values.all(isSetOrAbsent)) {
            const bool flip = m_merging.options.preferTheirs;
            const MergedList list =
                mergeLists(stringsOf(values.base), stringsOf(flip ? values.theirs : values.ours),
                           stringsOf(flip ? values.ours : values.theirs));
            if (list.isOrderDisputed) {
                reportValues(spot, values);
            }
            return Json::arrayOf(list.items, std::identity());
        }
        reportValues(spot, values);
        return copyOfValue(preferred(values.ours, values.theirs));
    }

    void mergeUnits(const Spot& spot, const ThreeObjects& members, Json& merged,
                    std::set<std::string_view>& done) {
        // Fields mean something only to the type that they were set for.
        constexpr std::array<std::string_view, 3> typeKeys{"type", "fields", "ports"};
        const auto mergeUnit = [&](std::span<const std::string_view> keys, std::string_view cause) {
            const auto isSame = [&](const Members* one, const Members* other) {
                return std::ranges::all_of(keys, [&](std::string_view key) {
                    return isSameValue((*one)[key], (*other)[key]);
                });
            };
            const auto plain = undisputed(&members.base, &members.ours, &members.theirs, isSame);
            if (!plain) {
                m_merging.clash(spot, std::string(cause));
            }
            const Members& side = *plain.value_or(preferred(&members.ours, &members.theirs));
            for (const std::string_view key : keys) {
                done.insert(key);
                if (const Json* value = side[key]) {
                    merged.add(std::string(key), *value);
                }
            }
        };
        mergeUnit(shapeKeys, "was given another shape on each side");
        // Cells with a size of their own, such as a stamp's, do not correspond between the sides.
        if (!spot.path.empty() && members.ours["rows"] != nullptr &&
            members.ours["width"] != nullptr) {
            constexpr std::array<std::string_view, 5> patchKeys{"width", "height", "rows", "data",
                                                                "art"};
            mergeUnit(patchKeys, "was given other cells on each side");
        }
        if (isNode(spot) && !isSameValue(members.ours["type"], members.theirs["type"])) {
            mergeUnit(typeKeys, "was given another type on one side, and changed on the other");
        }
    }

    bool isNode(const Spot& spot) const {
        return m_merging.ours.document().kind == ObjectKind::Graph && spot.path.size() == 2 &&
               spot.path.front() == "nodes";
    }

    bool hasPlaces(const Spot& spot, const ThreeObjects& members) const {
        const auto isFixed = [](const Json* type) {
            return type != nullptr && hasFixedPlaces({.type = type->asString()});
        };
        return isNode(spot) && (isFixed(members.ours["type"]) || isFixed(members.theirs["type"]));
    }

    /// For children whose place gives them their meaning, such as yes and no.
    MergedValue mergePlaces(const Spot& spot, const Three& lists) {
        if (const auto plain = undisputed(lists.base, lists.ours, lists.theirs, isSameValue)) {
            return copyOfValue(*plain);
        }
        const auto length = [](const Json* list) {
            return list != nullptr ? list->asArray().size() : 0;
        };
        Json::Array merged;
        for (std::size_t place = 0; place < std::max(length(lists.ours), length(lists.theirs));
             ++place) {
            const auto at = [&](const Json* list) {
                return place < length(list) ? list->asArray()[place].asId() : Id();
            };
            const std::optional<Id> child =
                undisputed(at(lists.base), at(lists.ours), at(lists.theirs));
            if (!child) {
                reportValues(spot, lists);
                return copyOfValue(preferred(lists.ours, lists.theirs));
            }
            merged.emplace_back(*child);
        }
        while (!merged.empty() && merged.back().is<std::nullptr_t>()) {
            merged.pop_back();
        }
        return merged;
    }

    Json mergeCells(const Spot& spot, const Three& grids) {
        Json::Array rows;
        CellTally disputed;
        for (int row = 0; row < m_size.height; ++row) {
            const std::string_view baseText = rowText(grids.base, row);
            const std::string_view ourText = rowText(grids.ours, row);
            const std::string_view theirText = rowText(grids.theirs, row);
            if (const auto plain = undisputed(baseText, ourText, theirText);
                plain && !plain->empty()) {
                rows.emplace_back(std::string(*plain));
                continue;
            }
            const TokenRow base = expandRow(baseText, m_size.width);
            const TokenRow theirs = expandRow(theirText, m_size.width);
            TokenRow cells = expandRow(ourText, m_size.width);
            for (int column = 0; column < m_size.width; ++column) {
                const auto plain = undisputed(base[column], cells[column], theirs[column]);
                if (!plain) {
                    disputed.add(column, row);
                }
                cells[column] = plain.value_or(preferred(cells[column], theirs[column]));
            }
            rows.emplace_back(compressRow(cells));
        }
        if (disputed.count() > 0) {
            m_merging.clash(spot,
                            fmt::format("has {}{} painted differently on each side, in {}",
                                        disputed.amount(), m_merging.preferred().layerOf(spot),
                                        disputed.place()));
        }
        return rows;
    }

    void reportValues(const Spot& spot, const Three& values) {
        if (spot.isOnCanvas()) {
            return;
        }
        m_merging.clash(spot, fmt::format("has {} {} in {}, but {} in {}",
                                          m_merging.preferred().label(spot),
                                          m_merging.ours.valueText(spot, values.ours),
                                          m_merging.options.ourName,
                                          m_merging.theirs.valueText(spot, values.theirs),
                                          m_merging.options.theirName));
    }

    template <class T>
    T preferred(T ours, T theirs) const {
        return m_merging.options.preferTheirs ? theirs : ours;
    }

    Merging& m_merging;
    GridSize m_size; ///< Zero unless the document is a level.
};

} // namespace

Json mergeJson(Merging& merging, const Json* base, const Json& ours, const Json& theirs) {
    const bool isLevel = merging.ours.document().kind == ObjectKind::Level;
    return JsonMerger(merging, sizeOfLevel(isLevel ? &ours : nullptr))
        .mergeMembers({}, {base, &ours, &theirs});
}

} // namespace sandtable
