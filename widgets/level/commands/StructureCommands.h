#pragma once

#include "widgets/level/commands/LevelCommands.h"

#include <QThreadPool>

namespace sandtable {

/// Adds a storey or generated waypoints to the level shown, or resizes it.
class StructureCommands : public LevelCommands {
    Q_OBJECT

public:
    StructureCommands(LevelView& view, QMenu& menu);

    QAction* addStoreyAction() const { return actions().front(); }

private:
    /// Where points are to be laid, and how many metres apart.
    struct Spread {
        NavMeshPointer mesh;
        double spacing = 0.0;
    };

    void addStoreyAbove();
    void resize();
    /// Nothing if it is cancelled, or there is no navmesh to lay points on.
    std::optional<Spread> askForSpread(const QString& title, double usualSpacing);
    void addWaypoints();
    void addCover();

    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
