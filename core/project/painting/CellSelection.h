#pragma once

#include "project/painting/Stamps.h"

namespace sandtable {

/// A box of cells, on the layers that a stamp would take. Once moved or turned it floats: what it
/// covers comes back when it moves on, until something else changes the level. It takes no notice
/// of a mirror.
class CellSelection {
public:
    /// Some of `rect` must be inside the level.
    CellSelection(const Project& project, const Canvas& canvas, const CellRect& rect);

    /// The part that is inside the level.
    CellRect cells() const { return state().level->cells.clipped(state().rect); }

    /// No further than leaves a cell of it in the level.
    void move(Project& project, const Canvas& canvas, Cell offset, bool keepsOriginal = false);
    /// About its middle.
    void turn(Project& project, const Canvas& canvas, const Orientation& orientation);
    void clear(Project& project, const Canvas& canvas);

    /// Goes back to where it was when the level last was as it is now, as after an undo. False if
    /// the level has shrunk away from it.
    bool follow(const Project& project, const Canvas& canvas);

private:
    struct Floating {
        Stamp stamp;
        Cow<Level> under;
    };

    struct State {
        Cow<Level> level;
        SheetRef sheet;
        CellRect rect;
        std::optional<Floating> floating;
    };

    const State& state() const { return m_states[m_present]; }
    /// Takes its cells up, unless they float already.
    State lifted(Project& project, const Canvas& canvas, bool keepsOriginal);
    void putDown(Project& project, Canvas canvas, State next);
    void remember(State next);

    std::vector<State> m_states;
    std::size_t m_present = 0;
};

} // namespace sandtable
