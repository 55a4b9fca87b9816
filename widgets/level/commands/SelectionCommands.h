#pragma once

#include "widgets/level/LevelTools.h"
#include "widgets/level/commands/LevelCommands.h"

namespace sandtable {

/// Copies, flips and turns what is in hand: selected cells, or else the stamp being painted with,
/// or else the selected objects.
class SelectionCommands : public LevelCommands {
    Q_OBJECT

public:
    SelectionCommands(LevelView& view, LevelTools& tools, QMenu& menu);

private:
    void addClipboardCommands(QMenu& menu);
    void addTurningCommands(QMenu& menu);
    std::vector<ObjectRef> selectedObjects() const;
    Stamp* stampInHand() const;

    void copy() const;
    void cut();
    void paste();
    /// The copies are moved by `offsetFrom` the middle of where they land.
    void pasteAndSelect(const QString& label, const Level& clipping,
                        const std::function<Vec2(const Vec2&)>& offsetFrom);
    void selectAll();
    void turn(const QString& label, const Orientation& orientation);
    void parentToLatest();

    LevelTools& m_tools;
};

} // namespace sandtable
