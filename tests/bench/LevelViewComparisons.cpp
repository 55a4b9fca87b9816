#include "project/Templates.h"
#include "project/files/ProjectText.h"
#include "tests/bench/Allocations.h"
#include "tests/bench/Canvases.h"
#include "tests/bench/RoomsProject.h"
#include "widgets/level/LevelView.h"

#include <fmt/format.h>

#include <numbers>
#include <random>

namespace sandtable {
namespace {

/// A level of rooms in the middle of which a brush goes round, while its navmesh is baked again.
class Brusher {
public:
    Brusher(int side, bool framed) : m_middle(side / 2.0) {
        m_session.open(roomsProject(side));
        m_view.resize(1000, 700);
        m_view.show();
        m_view.frameAll();
        if (!framed) {
            m_view.zoomBy(Viewport().scale / m_view.viewport().scale);
            m_view.centreOn(m_middle);
        }
        m_view.setTool(makePaintTool(m_view.toolContext(), PaintShape::Brush));
        do {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        } while (m_compiler.isBusy());
        m_mouse.useOn(m_view);
    }

    /// One move of the mouse, and the repaint that it causes. Each lap is a stroke of its own, in
    /// the other material, so that every move changes cells.
    void drag() {
        if (m_moves % movesInLap == 0) {
            m_mouse.send(QEvent::MouseButtonRelease, m_view.viewport().toScreen(place()));
            m_view.choices().material = Id(m_moves / movesInLap % 2 == 0 ? "glass" : "wood");
            m_mouse.send(QEvent::MouseButtonPress, m_view.viewport().toScreen(place()));
        }
        ++m_moves;
        m_mouse.moveAndAwaitRepaint(m_view.viewport().toScreen(place()));
    }

    std::string check() {
        const Terrain& terrain = m_view.scene().level().terrain;
        for (int move = 0; move < 2 * movesInLap; ++move) {
            drag();
            if (terrain.cells().materialAt(terrain.cellAt(place())) != m_view.choices().material) {
                throw std::runtime_error("level_view: the brush did not paint");
            }
        }
        return fmt::format("{} cells a side at {:.0f}%", terrain.cells().width(),
                           m_view.viewport().scale / Viewport().scale * 100);
    }

private:
    static constexpr int movesInLap = 32;

    Vec2 place() const {
        const double angle = 2 * std::numbers::pi * (m_moves % movesInLap) / movesInLap;
        return m_middle + 0.25 + (Vec2(std::cos(angle), std::sin(angle)) * 12.0);
    }

    Jobs m_jobs;
    Session m_session;
    LiveCompiler m_compiler{m_session, m_jobs};
    Player m_player{m_session, m_compiler, m_jobs};
    LevelView m_view{m_session, m_compiler, m_player};
    HeldMouse m_mouse;
    Vec2 m_middle;
    int m_moves = 0;
};

/// Strokes between random cells anywhere in the level, which cross many chunks each.
std::string checkUndoMemory() {
    constexpr int side = 1024;
    Session session;
    session.open(roomsProject(side));
    const ProjectText original = writeProject(session.project());
    std::mt19937 random(1);
    const auto anyCell = [&] {
        return Cell{static_cast<int>(random() % side), static_cast<int>(random() % side)};
    };
    const double before = heapMebibytes();
    for (int stroke = 0; stroke < 1000; ++stroke) {
        const Cell from = anyCell();
        const CellPatch shape = strokeShape(from, anyCell(), 3);
        session.apply({}, [&](Project& project) {
            paint(project, {Id("main")}, shape,
                  {Ink::Kind::Material, {Id(stroke % 2 == 0 ? "glass" : "wood")}});
        });
    }
    const double added = heapMebibytes() - before;
    const int steps = session.undoStack().count();
    session.undoStack().setIndex(0);
    if (steps != 1000 || added <= 0 || added >= 50 || writeProject(session.project()) != original) {
        throw std::runtime_error(
            fmt::format("level_undo: {} steps took {:.1f} MiB, or did not undo", steps, added));
    }
    return fmt::format("1000 strokes right across {} cells a side add {:.1f} MiB of undo", side,
                       added);
}

} // namespace

std::vector<Comparison> levelViewComparisons() {
    Comparison closeUp = compareCanvases<Brusher>("level_view", 1024, 64, false);
    // First, while no other thread is using the heap.
    closeUp.check = [check = closeUp.check] {
        const std::string undo = checkUndoMemory();
        return check() + "; " + undo;
    };
    return {closeUp, compareCanvases<Brusher>("level_view_framed", 1024, 64, true)};
}

} // namespace sandtable
