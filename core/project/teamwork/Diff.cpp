#include "project/teamwork/Diff.h"

#include "project/files/ProjectText.h"
#include "project/teamwork/FileVersion.h"
#include "project/teamwork/LevelShift.h"
#include "project/teamwork/TokenRows.h"
#include "terrain/CellContent.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using TokenChanges = std::map<std::pair<std::string_view, std::string_view>, std::size_t>;

std::size_t lengthOf(const Json* list) {
    return list != nullptr && list->is<Json::Array>() ? list->asArray().size() : 0;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// The commonest first: "10 now Wall, 2 erased".
std::string listCounts(const std::map<std::string, std::size_t>& counts) {
    constexpr std::size_t mostListed = 5;
    std::vector<std::pair<std::string, std::size_t>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& item) { return item.second; });
    std::vector<std::string> parts;
    std::size_t rest = 0;
    for (const auto& [what, count] : sorted) {
        if (parts.size() < mostListed) {
            parts.push_back(fmt::format("{} {}", count, what));
        } else {
            rest += count;
        }
    }
    return fmt::format("{}{}", fmt::join(parts, ", "),
                       rest > 0 ? fmt::format(", {} other", rest) : "");
}

class Differ {
public:
    Differ(const Project& before, const Project& after, const std::string& file)
        : m_before(before, file), m_after(after, file), m_file(file) {}

    std::vector<Change> run() {
        if (m_after.document().kind == ObjectKind::Level) {
            m_oldSize = sizeOfLevel(m_before.json());
            m_newSize = sizeOfLevel(m_after.json());
        }
        compare({}, m_before.json(), m_after.json());
        return std::move(m_changes);
    }

    Cell shift() const { return findShift(m_before, m_after); }
    std::string subject() const { return m_after.subject({}); }

private:
    void compare(const Spot& spot, const Json* before, const Json* after) {
        if (isSameValue(before, after)) {
            return;
        }
        if (spot.isObject() && before == nullptr) {
            add(Change::Kind::Added, spot, "Added the " + m_after.subject(spot));
        } else if (spot.isObject() && after == nullptr) {
            add(Change::Kind::Removed, spot, "Removed the " + m_before.subject(spot));
        } else if (spot.isOnCanvas()) {
            compareCanvas(spot, before, after);
        } else if (isGroupOrAbsent(before) && isGroupOrAbsent(after)) {
            compareGroups(spot, before, after);
        } else {
            compareValues(spot, before, after);
        }
    }

    void compareGroups(const Spot& spot, const Json* before, const Json* after) {
        // An actor also lists a component of its archetype's, to set some of its fields.
        const bool isWhole = spot.ownerDepth == 0 || keysOf({before, after}).empty();
        if (spot.isComponent() && isWhole && (before == nullptr || after == nullptr)) {
            say(spot, fmt::format("{} the component {}", before == nullptr ? "gained" : "lost",
                                  m_after.label(spot)));
            return;
        }
        const Members old(before);
        const Members now(after);
        for (const std::string& key : keysOf({after, before})) {
            compare(spot.below(key, now[key] != nullptr ? now[key] : old[key]), old[key], now[key]);
        }
    }

    void compareValues(const Spot& spot, const Json* before, const Json* after) {
        const std::string key = spot.isObject() ? "" : spot.path.back();
        const bool isOwn = spot.path.size() == spot.ownerDepth + 1;
        if (key == "rows" && isGridOrAbsent(before, m_oldSize) &&
            isGridOrAbsent(after, m_newSize)) {
            compareCells(spot, before, after);
        } else if (key == "name" && isOwn) {
            add(Change::Kind::Changed, spot,
                fmt::format("The {} is now the {}", m_before.subject(spot), m_after.subject(spot)));
        } else if (key == "rows" && !isOwn) {
            say(spot, "has other cells in " + spot.path[spot.path.size() - 2]);
        } else if (key == "rows") {
            say(spot, "has other cells");
        } else if (key == "hidden_layers" || key == "locked_layers") {
            say(spot, fmt::format("has other layers {}", key.substr(0, key.find('_'))));
        } else if (key == "stops" && isOwn) {
            say(spot, "has other waits or facings at its points");
        } else if (key.empty()) {
            say(spot, "changed");
        } else if (isOwn && std::ranges::count(shapeKeys, key) > 0) {
            const std::string items = key == "one_way" ? "one-way edges" : key;
            say(spot, lengthOf(before) == lengthOf(after)
                          ? "has other " + items
                          : fmt::format("has {} {} instead of {}", lengthOf(after), items,
                                        lengthOf(before)));
        } else {
            compareFields(spot, before, after);
        }
    }

    void compareFields(const Spot& spot, const Json* before, const Json* after) {
        const std::string old = m_before.valueText(spot, before);
        const std::string now = m_after.valueText(spot, after);
        const std::string label = m_after.label(spot);
        say(spot, old == now ? fmt::format("has {} set anew, to {}", label, now)
                             : fmt::format("has {} {} instead of {}", label, now, old));
    }

    void compareCells(const Spot& spot, const Json* before, const Json* after) {
        CellTally tally;
        TokenChanges changes;
        for (int row = 0; row < m_newSize.height; ++row) {
            if (rowText(before, row) == rowText(after, row)) {
                continue;
            }
            const TokenRow old = expandRow(rowText(before, row), m_newSize.width);
            const TokenRow now = expandRow(rowText(after, row), m_newSize.width);
            for (int column = 0; column < m_newSize.width; ++column) {
                if (old[column] != now[column]) {
                    tally.add(column, row);
                    ++changes[{old[column], now[column]}];
                }
            }
        }
        const bool isTerrain =
            spot.path.size() == 1 || (spot.path.size() == 3 && spot.path.front() == "storeys");
        const bool isArt = spot.path.front() == "art_layers";
        std::map<std::string, std::size_t> counts;
        for (const auto& [tokens, count] : changes) {
            counts[isArt && tokens.second != emptyToken
                       ? "with a new tile"
                       : describePaint(tokens.first, tokens.second, isTerrain)] += count;
        }
        if (tally.count() > 0) {
            say(spot, fmt::format("has {}{} changed in {} ({})", tally.amount(),
                                  m_after.layerOf(spot), tally.place(), listCounts(counts)));
        }
    }

    std::string describePaint(std::string_view before, std::string_view after,
                              bool isTerrain) const {
        if (after == emptyToken) {
            return "erased";
        }
        const std::optional<CellContent> old = parseCellContent(before);
        const std::optional<CellContent> now = parseCellContent(after);
        if (!isTerrain || !old || !now) {
            return fmt::format("now {}", after);
        }
        if (old->material == now->material) {
            return "at another height";
        }
        return "now " + findName(m_after.project(), {ObjectKind::Material, now->material})
                            .value_or(now->material.text());
    }

    void compareCanvas(const Spot& spot, const Json* before, const Json* after) {
        if (spot.path.front() == "folded" || !isGroupOrAbsent(before) || !isGroupOrAbsent(after)) {
            say(spot, "has other branches folded");
            return;
        }
        const Members old(before);
        const Members now(after);
        const auto moved = std::ranges::count_if(keysOf({after}), [&](const std::string& node) {
            return old[node] != nullptr && !isSameValue(old[node], now[node]);
        });
        if (moved > 0) {
            say(spot, fmt::format("has {} moved on its canvas", counted(moved, "node")));
        }
    }

    void say(const Spot& spot, const std::string& predicate) {
        add(Change::Kind::Changed, spot,
            fmt::format("The {} {}", m_after.subject(spot), predicate));
    }

    void add(Change::Kind kind, const Spot& spot, const std::string& sentence) {
        m_changes.push_back({kind, m_file, spot.owner(), sentence + '.'});
    }

    FileVersion m_before;
    FileVersion m_after;
    std::string m_file;
    GridSize m_oldSize;
    GridSize m_newSize;
    std::vector<Change> m_changes;
};

std::string describeShift(Cell shift) {
    std::vector<std::string> parts;
    const auto add = [&](int count, std::string_view noun, std::string_view side) {
        if (count != 0) {
            parts.push_back(fmt::format("{} {} at its {}", counted(std::abs(count), noun),
                                        count > 0 ? "added" : "cut off", side));
        }
    };
    add(shift.column, "column", "left");
    add(shift.row, "row", "top");
    return fmt::format("{}", fmt::join(parts, " and "));
}

Change changeOfWholeFile(const Project& before, const Project& after, const std::string& file,
                         const std::string& name) {
    const auto sentence = [&](std::string_view verb) {
        return fmt::format("{} the {}.", verb, name);
    };
    if (!hasProjectFile(before, file)) {
        return {Change::Kind::Added, file, {}, sentence("Added")};
    }
    return hasProjectFile(after, file)
               ? Change{Change::Kind::Changed, file, {}, sentence("Replaced")}
               : Change{Change::Kind::Removed, file, {}, sentence("Removed")};
}

} // namespace

std::string_view nameOf(Change::Kind kind) {
    constexpr std::array<std::string_view, 3> names{"added", "removed", "changed"};
    return names[static_cast<std::size_t>(kind)];
}

std::vector<Change> diffProjects(const Project& before, const Project& after) {
    std::vector<Change> changes;
    for (const std::string& file : differingFiles(before, after)) {
        std::ranges::move(diffFile(before, after, file), std::back_inserter(changes));
    }
    return changes;
}

std::vector<Change> diffFile(const Project& before, const Project& after, const std::string& file) {
    if (hasSameFile(before, after, file)) {
        return {};
    }
    if (const auto name = nameOfWholeFile(file)) {
        return {changeOfWholeFile(before, after, file, *name)};
    }
    Differ differ(before, after, file);
    const Cell shift = differ.shift();
    const std::optional<Project> shifted =
        shift != Cell() ? withLevelShifted(before, documentAt(file).id, shift) : std::nullopt;
    if (!shifted) {
        return differ.run();
    }
    std::vector<Change> changes{
        {Change::Kind::Changed,
         file,
         {},
         fmt::format("The {} has {}.", differ.subject(), describeShift(shift))}};
    std::ranges::move(Differ(*shifted, after, file).run(), std::back_inserter(changes));
    return changes;
}

} // namespace sandtable
