#pragma once

#include "stage/Stage.h"

namespace sandtable {

/// What a save must have in common with the run that loads it, besides the level.
struct SaveIdentity {
    std::string_view kind; ///< "hosted" or "world".
    std::uint64_t bundle = 0;
    std::uint64_t nodes = 0; ///< Of the room that the game's code takes in a state.
};

struct SavedGame {
    StageSetup setup;       ///< For an empty stage.
    std::string_view state; ///< Within the bytes that were unpacked.
};

/// At any tick. It settles the stage.
std::string packSavedGame(Stage& stage, const SaveIdentity& identity);
/// Refuses one that is damaged, or is not of a run like `stage`.
Result<SavedGame> unpackSavedGame(std::string_view bytes, const Stage& stage,
                                  const SaveIdentity& identity);

} // namespace sandtable
