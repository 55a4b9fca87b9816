#pragma once

#include "base/Json.h"
#include "project/Project.h"

namespace sandtable {

/// Reads the "rows" of `object` into a copy of `empty`.
CellGrid readRows(const Json& object, CellGrid empty);
/// A row names its materials rather than numbering them, so that rows merge line by line.
Json writeRows(const CellGrid& cells);

/// Reads the object under `key`, whose members each have "rows".
Sheets readSheets(const Json& object, std::string_view key, const CellGrid& empty);
Json writeSheets(const Sheets& sheets);
/// Fails, before any is read, if that many layers of this size are past a limit.
void requireRoomForLayers(const Json& object, const CellGrid& empty, std::size_t layers);

Stamp readStamp(const Json& json);
Json writeStamp(const Stamp& stamp);

} // namespace sandtable
