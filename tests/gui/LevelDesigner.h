#pragma once

#include "project/Templates.h"
#include "project/compile/Resolve.h"
#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"
#include "tests/support/Sketches.h"
#include "tests/support/Testing.h"

#include <QtWidgets>

namespace sandtable {

/// On the empty template, whose level has the whole canvas.
class LevelDesigner : public Designer {
public:
    LevelDesigner() {
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
        press(Qt::ALT | Qt::Key_1);
        QTest::mouseClick(&level, Qt::LeftButton, {}, {2, 2});
    }

    static Vec2 middleOf(Cell cell) { return Vec2(cell.column, cell.row) + 0.5; }
    void clickCell(Cell cell, Qt::KeyboardModifiers modifiers = {}) {
        click(middleOf(cell), modifiers);
    }
    void dragCells(Cell from, Cell to, Qt::KeyboardModifiers modifiers = {},
                   Qt::MouseButton button = Qt::LeftButton) {
        dragWith(button, modifiers, at(middleOf(from)), at(middleOf(to)));
    }
    void choose(const QString& paletteEntry) { clickRow("Materials and actors", paletteEntry); }
    void layRoom() {
        press(Qt::Key_O);
        dragCells({0, 0}, {23, 23});
    }
    /// Types into a control, and goes back to the canvas.
    void setOptionNumber(const QString& name, const QString& text) {
        setNumber(name, text);
        level.setFocus();
    }
    /// Column 1 is the eye, and 2 the lock.
    void clickLayer(const QString& name, int column = 0) {
        auto& list = dynamic_cast<QTreeWidget&>(control("Layers"));
        const QModelIndex index =
            list.indexFromItem(list.findItems(name, Qt::MatchExactly).at(0), column);
        list.scrollTo(index);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
    }

    const LevelDefinition& shown() const { return level.scene().level(); }
    const CellGrid& cells() const { return level.scene().storey().cells(); }
    QString sketch(Cell last) const { return sketchOf(cells(), {{0, 0}, last}); }
    ActorDefinition actor(const std::string& name) {
        return resolveActor(project(), object(ObjectKind::Actor, name));
    }
    QUndoStack& history() { return window.session().undoStack(); }

    /// Whether undoing everything gives the template's bytes, and redoing it all the present ones.
    bool undoesAndRedoes() {
        const ProjectText latest = writeProject(project());
        const int steps = history().index();
        history().setIndex(0);
        const bool undoes =
            writeProject(project()) == writeProject(projectFromTemplate(emptyTemplate));
        history().setIndex(steps);
        return undoes && writeProject(project()) == latest;
    }
};

} // namespace sandtable
