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
    void addStoreyAbove();
    void resize();
    /// Nothing if it is cancelled, or there is no navmesh to lay points on.
    std::optional<double> askForSpacing(const QString& title, double usual);
    void generate();
    void generateCover();

    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
