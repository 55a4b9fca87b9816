#pragma once

#include "widgets/common/Session.h"
#include "widgets/level/Legend.h"
#include "widgets/level/LevelScene.h"
#include "widgets/level/Overlays.h"
#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

class PathTester;

/// What the tools share: the view that they work in, and what the palette has chosen.
struct ToolContext {
    Session& session;
    const LevelScene& scene;
    const Viewport& view;
    Id material;
    Id archetype;
};

struct Pointer {
    QPointF pixel;
    Cell cell;
    /// On the floor of the storey shown, at the nearest half cell; with Ctrl held, at the nearest
    /// centimetre.
    Vec3 snapped{};
};

/// Turns the left button into edits. The view sends `drag` and `release` only after a `press`.
class LevelTool {
public:
    explicit LevelTool(ToolContext& context) : m_context(context) {}
    virtual ~LevelTool() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release() {}
    /// Enter, a double click or the right button. False if the tool has nothing to finish.
    virtual bool finish() { return false; }
    /// Whether it holds something that is drawn over several clicks, and is not in the project yet.
    virtual bool hasDraft() const { return false; }
    /// Takes back the draft's last click.
    virtual void retract() {}
    /// Forgets a gesture under way. The session has already taken back its previews.
    virtual void abandon() {}
    /// `hover` is empty when the pointer is elsewhere.
    virtual void paint(QPainter& painter, const std::optional<Pointer>& hover) const = 0;
    /// What it draws on the floor, under the actors.
    virtual void paintUnder(QPainter& /*painter*/) const {}
    /// Those of the chosen overlays that are not in the way of what it draws.
    virtual Overlays overlaysAmong(const Overlays& chosen) const { return chosen; }
    /// Of the colours that it draws in.
    virtual Legend legend() const { return {}; }

protected:
    const ToolContext& context() const { return m_context; }
    Session& session() const { return m_context.session; }
    ObjectRef inLevel(ObjectKind kind, const Id& id) const {
        return {kind, id, session().shownLevel()};
    }
    /// Whether the pointer has left `origin` by more than a hand's shake.
    static bool hasLeft(const QPointF& origin, const Pointer& pointer) {
        return (pointer.pixel - origin).manhattanLength() > 6;
    }
    /// The facing from `position` to the pointer, in steps of 15 degrees.
    double facingTowards(const Vec3& position, const Pointer& pointer) const {
        const Vec3 target = atHeight(m_context.view.toGround(pointer.pixel), 0);
        return roundTo(facingOf(target - position) / 15, 1) * 15;
    }

private:
    ToolContext& m_context;
};

enum class PaintShape : std::uint8_t { Brush, Rectangle, Room, Eraser };

std::unique_ptr<LevelTool> makeSelectTool(ToolContext& context);
std::unique_ptr<LevelTool> makePaintTool(ToolContext& context, PaintShape shape);
std::unique_ptr<LevelTool> makePlaceTool(ToolContext& context);
std::unique_ptr<LevelTool> makeRouteTool(ToolContext& context);
std::unique_ptr<LevelTool> makePathTestTool(ToolContext& context, PathTester& tester);

} // namespace sandtable
