#pragma once

#include "widgets/level/commands/LevelCommands.h"

namespace sandtable {

/// The brush's size, the mirror, and the project's stamps.
class BrushCommands : public LevelCommands {
    Q_OBJECT

public:
    BrushCommands(LevelView& view, QMenu& menu);

private:
    void addMirrors(QMenu& menu);
    void addSlots(QMenu& menu);
    bool hasStamp() const;
    /// Saves the selected cells, or else the stamp in hand.
    void saveAs(const QString& name);
};

} // namespace sandtable
