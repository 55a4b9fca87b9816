#pragma once

#include "project/painting/Layers.h"

namespace sandtable {

/// What an undo step keeps. Its two projects share all that the step left alone, and of cells
/// and actors it holds only those that changed. A snapshot would keep every chunk that a long
/// stroke crosses, and all the actors for a change to one.
class ProjectChange {
public:
    ProjectChange(Project before, Project after);

    /// `present` must have the levels that the step left behind.
    Project undone(const Project& present) const { return restored(present, 0); }
    /// `present` must have the levels that the step began with.
    Project redone(const Project& present) const { return restored(present, 1); }

    // Complete, apart from their levels.
    const Project& before() const { return m_sides[0]; }
    const Project& after() const { return m_sides[1]; }

private:
    struct Run {
        std::uint16_t column;
        std::uint16_t row;
        std::uint16_t length;
        std::array<CellGrid::Paint, 2> paints; ///< Before and after, as places in `contents`.
    };

    struct CellChanges {
        std::vector<CellContent> contents;
        std::vector<Run> runs;
    };

    /// Before and after. Nothing for one that is not there.
    using ActorChanges = std::map<Id, std::array<std::optional<PlacedActor>, 2>>;

    struct LevelChanges {
        std::map<SheetRef, CellChanges> cells;
        ActorChanges actors;
    };

    /// Moves what it records out of both levels.
    static LevelChanges takeChanges(Level& before, Level& after);
    static CellChanges changesBetween(const CellGrid& before, const CellGrid& after);
    Project restored(const Project& present, std::size_t side) const;

    std::array<Project, 2> m_sides;
    std::vector<Id> m_untouchedLevels;
    std::map<Id, LevelChanges> m_levels;
};

} // namespace sandtable
