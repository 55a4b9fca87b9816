#include "project/painting/CellSelection.h"

namespace sandtable {

CellSelection::CellSelection(const Project& project, const Canvas& canvas, const CellRect& rect) {
    const Cow<Level>& level = project.levels.at(canvas.level);
    m_states.push_back({level, canvas.sheet, level->cells.clipped(rect)});
}

void CellSelection::move(Project& project, const Canvas& canvas, Cell offset, bool keepsOriginal) {
    State next = lifted(project, canvas, keepsOriginal);
    const auto [first, last] = next.rect;
    const Cell end = next.level->cells.bounds().last;
    next.rect = next.rect + Cell{std::clamp(offset.column, -last.column, end.column - first.column),
                                 std::clamp(offset.row, -last.row, end.row - first.row)};
    putDown(project, canvas, std::move(next));
}

void CellSelection::turn(Project& project, const Canvas& canvas, const Orientation& orientation) {
    State next = lifted(project, canvas, false);
    if (!next.floating) {
        return;
    }
    const Stamp& stamp = next.floating->stamp = turnedStamp(next.floating->stamp, orientation);
    const auto [columns, rows] = stamp.size();
    const Cell end = next.level->cells.bounds().last;
    // Rounding towards zero lets a second turn undo the first one's shift.
    const Cell corner =
        next.rect.first + Cell{(next.rect.width() - columns) / 2, (next.rect.height() - rows) / 2};
    next.rect = stamp.terrain.bounds() + Cell{std::clamp(corner.column, 1 - columns, end.column),
                                              std::clamp(corner.row, 1 - rows, end.row)};
    putDown(project, canvas, std::move(next));
}

void CellSelection::clear(Project& project, const Canvas& canvas) {
    if (const State gone = lifted(project, canvas, false); gone.floating) {
        remember({project.levels.at(canvas.level) = gone.floating->under, canvas.sheet, cells()});
    }
}

bool CellSelection::follow(const Project& project, const Canvas& canvas) {
    const Cow<Level>& level = project.levels.at(canvas.level);
    // The nearest first, since an undo or a redo is mostly of one step.
    for (std::size_t away = 0; away < m_states.size(); ++away) {
        for (const std::size_t index : {m_present - away, m_present + away}) {
            if (index < m_states.size() && m_states[index].level == level &&
                m_states[index].sheet == canvas.sheet) {
                m_present = index;
                return true;
            }
        }
    }
    const CellRect inside = level->cells.clipped(state().rect);
    if (!inside.isEmpty()) {
        remember({level, canvas.sheet, inside});
    }
    return !inside.isEmpty();
}

CellSelection::State CellSelection::lifted(Project& project, const Canvas& canvas,
                                           bool keepsOriginal) {
    follow(project, canvas);
    State next = state();
    if (!next.floating) {
        next.floating = {captureStamp(project, canvas, next.rect), next.level};
        if (!keepsOriginal) {
            clearCells(project, canvas, next.rect);
        }
    } else if (!keepsOriginal) {
        return next;
    }
    next.floating->under = project.levels.at(canvas.level);
    return next;
}

void CellSelection::putDown(Project& project, Canvas canvas, State next) {
    if (const std::optional<Floating>& floating = next.floating) {
        canvas.mirror = Mirror::None;
        project.levels.at(canvas.level) = floating->under;
        paintStamp(project, canvas, {next.rect}, floating->stamp, next.rect.first);
    }
    next.level = project.levels.at(canvas.level);
    remember(std::move(next));
}

void CellSelection::remember(State next) {
    constexpr std::size_t mostRemembered = 64;
    m_states.erase(m_states.begin() + static_cast<std::ptrdiff_t>(m_present) + 1, m_states.end());
    if (m_states.size() == mostRemembered) {
        m_states.erase(m_states.begin());
    }
    m_states.push_back(std::move(next));
    m_present = m_states.size() - 1;
}

} // namespace sandtable
