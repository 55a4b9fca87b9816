#pragma once

#include "import/draft/Draft.h"

namespace sandtable {

/// Gives a level of `draft.made()` this many cells, all empty. Refuses one that is past a limit.
Level& sizeLevel(Draft& draft, const ObjectRef& document, double columns, double rows,
                 const SourcePlace& place);

// The project's own, unless a designer has made those into something else.
Id floorMaterial(Draft& draft);
Id wallMaterial(Draft& draft);
/// A wall or a floor of this name. `colour` is for one that has to be made.
Id namedMaterial(Draft& draft, const std::string& name, bool isSolid, const std::string& colour);

/// Fills `cells` a run at a time. `kindAt` gives equal numbers for cells that are alike, and 0 for
/// one to leave alone. Refuses more kinds than a grid holds.
void fillCells(CellGrid& cells, const CellRect& area,
               const std::function<std::uint32_t(Cell)>& kindAt,
               const std::function<const CellContent&(std::uint32_t)>& contentOf,
               const SourcePlace& place);

/// Adds an empty art layer on top. Refuses one too many.
ArtLayer& addArt(Draft& draft, Level& level, const Id& id, const std::string& name, Values values,
                 bool isVisible, const SourcePlace& place);
/// One of the project's with the same picture and cut, or a new one.
Id useTileset(Draft& draft, const std::string& name, const Values& values);
/// A data layer with a name like this one, and its empty sheet in `level`.
CellGrid& addData(Draft& draft, Level& level, const std::string& label, const Values& values,
                  const SourcePlace& place);

/// Whether the name of a layer, a property or a value suggests that nobody walks there.
bool soundsSolid(std::string_view name);
/// Asks for the metres to a cell, and gives `level` that.
double askCellSize(Draft& draft, Level& level);

} // namespace sandtable
