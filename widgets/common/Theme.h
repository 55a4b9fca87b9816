#pragma once

#include <QColor>
#include <array>

namespace sandtable {

/// Every colour of the editor, apart from those that the project chooses.
struct Theme {
    QColor canvas;
    QColor panel;
    QColor raised;
    QColor field;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;

    QColor error;
    QColor warning;
    QColor success;
    QColor running;

    QColor composite;
    QColor decorator;
    QColor condition;
    QColor action;
    QColor state;
    QColor wire;

    // Drawn over the project's own floors, so the same in both themes.
    QColor navMesh{0x4fd1c5};
    QColor route{0xc4b5fd};
    QColor sight{0xfde68a};
    QColor alert{0xff5c5c};
    QColor path{0xffffff};
    std::array<QColor, 5> islands{0xf9a8d4, 0xbef264, 0x93c5fd, 0xfdba74, 0xd8b4fe};
    QColor rounding{0xfbbf24};
    QColor link{0xf0abfc};
    QColor door{0xfb923c};
    QColor waypoint{0xa5c8ff};
    QColor trigger{0x7dd3fc};
    QColor spawner{0x86efac};
    QColor reference{0xfda4af};
    QColor movingBody{0x4ade80};
    QColor stillBody{0x94a3b8};
    QColor joint{0xfcd34d};
    QColor contact{0xfb7185};
    QColor force{0xe879f9};
    QColor velocity{0xa3e635};
    QColor neighbour{0xfcd34d};
    QColor sound{0xd8b4fe};
    QColor shot{0xffedd5};
    QColor planks{0xa9825a};
    QColor misfit{0xff00ff};
    QColor open{0x86efac};
    QColor closed{0xa78bfa};
    std::array<QColor, 3> axes{0xf2555a, 0x6fd14f, 0x4d9bff};

    static const Theme& dark();
    static const Theme& light();
    /// The one that is applied.
    static const Theme& current();

    /// Restyles the whole application.
    void apply() const;
};

inline QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

} // namespace sandtable
