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
    void generate();

    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
