#include "project/edits/ProjectChange.h"

namespace sandtable {

ProjectChange::ProjectChange(Project before, Project after)
    : m_sides{std::move(before), std::move(after)} {
    for (auto& [id, old] : m_sides[0].levels) {
        if (Cow<Level>* now = findIn(m_sides[1].levels, id);
            now != nullptr && old.sharesWith(*now)) {
            m_untouchedLevels.push_back(id);
        } else if (now != nullptr) {
            m_levels[id] = takeChanges(old.edit(), now->edit());
        }
    }
    for (const Id& id : m_untouchedLevels) {
        m_sides[0].levels.erase(id);
        m_sides[1].levels.erase(id);
    }
}

ProjectChange::LevelChanges ProjectChange::takeChanges(Level& before, Level& after) {
    LevelChanges changes;
    const auto newSheets = sheetsOf(after);
    for (const auto& [sheet, was] : sheetsOf(before)) {
        const auto found = newSheets.find(sheet);
        CellGrid* is = found != newSheets.end() ? found->second : nullptr;
        // Otherwise the grid was replaced whole, and is kept whole.
        if (is != nullptr && was->bounds() == is->bounds() && was->agreesOnPaintsWith(*is)) {
            changes.cells[sheet] = changesBetween(*was, *is);
            *was = *is = CellGrid();
        }
    }
    const std::array actors{std::exchange(before.actors, {}), std::exchange(after.actors, {})};
    for (std::size_t side = 0; side < 2 && !actors[0].sharesWith(actors[1]); ++side) {
        for (const auto& [id, actor] : *actors[side]) {
            if (const PlacedActor* other = findIn(*actors[1 - side], id);
                other == nullptr || *other != actor) {
                changes.actors[id][side] = actor;
            }
        }
    }
    return changes;
}

ProjectChange::CellChanges ProjectChange::changesBetween(const CellGrid& before,
                                                         const CellGrid& after) {
    CellChanges changes;
    std::map<CellGrid::Paint, CellGrid::Paint> places;
    const auto placeOf = [&](const CellGrid& cells, CellGrid::Paint paint) {
        const auto [place, isNew] = places.try_emplace(paint, places.size());
        if (isNew) {
            changes.contents.push_back(cells.palette()[paint]);
        }
        return place->second;
    };
    for (const CellRect& chunk : before.chunks()) {
        if (before.sharesChunkWith(after, chunk.first)) {
            continue;
        }
        before.forEachRun(chunk, [&](const CellRect& span, CellGrid::Paint was) {
            after.forEachRun(span, [&](const CellRect& run, CellGrid::Paint is) {
                if (is != was) {
                    changes.runs.push_back({static_cast<std::uint16_t>(run.first.column),
                                            static_cast<std::uint16_t>(run.first.row),
                                            static_cast<std::uint16_t>(run.width()),
                                            {placeOf(before, was), placeOf(after, is)}});
                }
            });
        });
    }
    changes.runs.shrink_to_fit();
    return changes;
}

Project ProjectChange::restored(const Project& present, std::size_t side) const {
    Project project = m_sides[side];
    for (const Id& id : m_untouchedLevels) {
        project.levels.emplace(id, present.levels.at(id));
    }
    for (const auto& [id, levelChanges] : m_levels) {
        Level& level = project.levels.at(id).edit();
        level.actors = present.levels.at(id)->actors;
        for (const auto& [actor, versions] : levelChanges.actors) {
            if (const std::optional<PlacedActor>& wanted = versions[side]) {
                level.actors.edit()[actor] = *wanted;
            } else {
                level.actors.edit().erase(actor);
            }
        }
        const auto sheets = sheetsOf(level);
        for (const auto& [sheet, changes] : levelChanges.cells) {
            CellGrid& cells = *sheets.at(sheet) = cellsOf(*present.levels.at(id), sheet);
            for (const auto& [column, row, length, paints] : changes.runs) {
                cells.fill({{column, row}, {column + length - 1, row}},
                           changes.contents[paints[side]]);
            }
        }
    }
    return project;
}

} // namespace sandtable
