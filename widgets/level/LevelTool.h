#pragma once

#include "widgets/common/Session.h"
#include "widgets/level/Legend.h"
#include "widgets/level/LevelScene.h"
#include "widgets/level/Overlays.h"
#include "widgets/level/ToolChoices.h"
#include "widgets/level/Viewport.h"
#include "widgets/level/draw/DebugDraw.h"

#include <QCoreApplication>
#include <QKeyEvent>

namespace sandtable {

class PathTester;
enum class SlopeForm : std::uint8_t;

/// What the tools share: the view that they work in, and what has been chosen for them.
struct ToolContext {
    Q_DECLARE_TR_FUNCTIONS(ToolContext)

public:
    Session& session;
    const LevelScene& scene;
    const Viewport& view;
    ToolChoices& choices;

    /// The chosen layer of the storey shown.
    Canvas canvas() const {
        return {session.shownLevel(), {scene.storey().id(), choices.layer}, choices.mirror};
    }
    double cellSize() const { return scene.level().terrain.cellSize(); }
    /// To the chosen part of a cell. Ctrl turns that off, or on if it is off.
    Vec2 snapped(const Vec2& point, Qt::KeyboardModifiers modifiers) const;
    /// False, and says why, if the layer is hidden or locked, or the level is only a recording's.
    bool mayEdit(const Layer& layer) const;
    /// One undo step, if there are selected cells and their layer may be edited.
    void editSelectedCells(const QString& label,
                           const std::function<void(CellSelection&, Project&)>& edit) const;
    /// For `Move::heightAt`: what stood on the floor of the storey shown stays as far above it.
    std::function<double(const Vec3&, const Vec2&)>
    floorFollowing(const std::vector<ObjectRef>& objects) const;
};

struct Pointer {
    QPointF pixel;
    Vec2 ground{};
    Cell cell;
    Vec3 snapped{}; ///< On the floor of the storey shown, or in 3D on what is pointed at.
    Qt::KeyboardModifiers modifiers;
    double height = 0.0; ///< Of the floor at `ground`.

    bool holds(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
};

/// Turns the left button into edits. The view sends `drag` and `release` only after a `press`.
class LevelTool {
public:
    explicit LevelTool(ToolContext& context) : m_context(context) {}
    virtual ~LevelTool() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release() {}
    /// Enter, or the right button. False if the tool has nothing to finish.
    virtual bool finish() { return false; }
    /// False if it should count as another press.
    virtual bool doubleClick(const Pointer& /*pointer*/) { return finish(); }
    /// Whether the key is for the tool just now, whatever it is a shortcut for.
    virtual bool wantsKey(const QKeyEvent& /*event*/) const { return false; }
    virtual void pressKey(const QKeyEvent& /*event*/) {}
    /// Forgets a gesture under way. The session has already taken back its previews.
    virtual void abandon() {}
    /// Whether it works on cells, so that the right button picks them up.
    virtual bool paintsCells() const { return false; }

    /// In either view. `hover` is empty when the pointer is elsewhere.
    virtual void draw(DebugDraw& /*draw*/, const std::optional<Pointer>& /*hover*/) const {}
    /// What only the top-down view shows.
    virtual void paint(QPainter& /*painter*/, const std::optional<Pointer>& /*hover*/) const {}
    /// What it draws on the floor, under the actors.
    virtual void paintUnder(QPainter& /*painter*/) const {}
    /// Those of the chosen overlays that are not in the way of what it draws, and any that it
    /// needs.
    virtual Overlays overlaysAmong(const Overlays& chosen) const { return chosen; }
    /// Of the colours that it draws in.
    virtual Legend legend() const { return {}; }

protected:
    const ToolContext& context() const { return m_context; }
    Session& session() const { return m_context.session; }
    const LevelScene& scene() const { return m_context.scene; }
    const Viewport& view() const { return m_context.view; }
    ToolChoices& choices() const { return m_context.choices; }
    ObjectRef inLevel(ObjectKind kind, const Id& id) const {
        return {kind, id, session().shownLevel()};
    }
    QRectF areaOf(const CellRect& cells) const {
        return view().toScreen(cells, m_context.cellSize());
    }
    /// Whether the pointer has left `origin` by more than a hand's shake.
    static bool hasLeft(const QPointF& origin, const Pointer& pointer) {
        return (pointer.pixel - origin).manhattanLength() > 6;
    }
    /// The facing from `position` to the pointer, in steps of 15 degrees, or of 1 with Ctrl held.
    static double facingTowards(const Vec3& position, const Pointer& pointer);
    /// The way that an arrow key points; nothing for any other key.
    static std::optional<Cell> arrowOf(const QKeyEvent& event);
    /// For the 3D view, which shows less of a tool: a box of cells, laid at this height.
    void drawCells(DebugDraw& draw, const CellRect& cells, double height) const;
    /// Above its top edge: "4 × 3".
    void paintSize(QPainter& painter, const CellRect& cells) const;

private:
    ToolContext& m_context;
};

enum class PaintShape : std::uint8_t { Brush, Line, Rectangle, Ellipse, Room, Fill, Eraser };

std::unique_ptr<LevelTool> makeSelectTool(ToolContext& context);
std::unique_ptr<LevelTool> makeCellSelectTool(ToolContext& context);
std::unique_ptr<LevelTool> makePaintTool(ToolContext& context, PaintShape shape);
std::unique_ptr<LevelTool> makePickerTool(ToolContext& context);
std::unique_ptr<LevelTool> makeSlopeTool(ToolContext& context, SlopeForm form);
std::unique_ptr<LevelTool> makePlaceTool(ToolContext& context);
std::unique_ptr<LevelTool> makeLinkTool(ToolContext& context);
std::unique_ptr<LevelTool> makeRouteTool(ToolContext& context);
std::unique_ptr<LevelTool> makeWaypointTool(ToolContext& context);
std::unique_ptr<LevelTool> makeRulerTool(ToolContext& context);
std::unique_ptr<LevelTool> makePathTestTool(ToolContext& context, PathTester& tester);
/// For one click on an object of `kind`, which `from` is to refer to.
std::unique_ptr<LevelTool> makeReferenceTool(ToolContext& context, ObjectRef from, ObjectKind kind,
                                             std::function<void(const Id&)> picked);

} // namespace sandtable
