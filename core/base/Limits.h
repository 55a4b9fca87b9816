#pragma once

#include <cstddef>

/// Past one of these, input is refused by name before memory is taken for it.
namespace sandtable::limits {

inline constexpr int levelSide = 4096;
inline constexpr std::size_t storeys = 16;
inline constexpr std::size_t levelCells = std::size_t{1} << 24U;
inline constexpr std::size_t layers = 1024;
inline constexpr std::size_t layerCells = std::size_t{1} << 27U;
inline constexpr std::size_t cellKinds = 65'534;
inline constexpr std::size_t meshTriangles = 4'000'000;
inline constexpr std::size_t joints = 1024;
inline constexpr std::size_t clipKeys = 4'000'000; ///< Frames times joints.
inline constexpr double clipSeconds = 1800;
inline constexpr std::size_t waypoints = 100'000;
inline constexpr std::size_t materials = 4096;
inline constexpr std::size_t actors = 100'000;
inline constexpr std::size_t actorsEver = 2'000'000'000; ///< A key holds an actor in 32 bits.
inline constexpr std::size_t collisionGroups = 31;
inline constexpr double lightestBody = 0.001;
inline constexpr double heaviestBody = 1'000'000;
inline constexpr std::size_t graphNodes = 65'535;
inline constexpr std::size_t graphDepth = 256;
inline constexpr int listItems = 256;
inline constexpr std::size_t brainBytes = std::size_t{16} << 20U;
inline constexpr std::size_t queuedEvents = 256;
inline constexpr std::size_t queryItems = 4096;
inline constexpr std::size_t planActions = 256;
inline constexpr int planHorizon = 64;
inline constexpr int transitionsPerTick = 16;
inline constexpr std::size_t jsonDepth = 1024;
inline constexpr std::size_t xmlDepth = 1024;
inline constexpr std::size_t expressionDepth = 128;
inline constexpr std::size_t fileBytes = std::size_t{512} << 20U;

} // namespace sandtable::limits
