#pragma once

#include "widgets/level/LevelTool.h"

class QDropEvent;

namespace sandtable {

class LevelView;

/// Shares the top-down view's mouse and keys out: to its tool, to panning and to its menu.
class LevelInput {
    Q_DECLARE_TR_FUNCTIONS(LevelInput)

public:
    LevelInput(LevelView& view, ToolContext& context);

    const LevelTool& chosenTool() const { return *m_tool; }
    /// The chosen one, unless another stands in for it.
    const LevelTool& tool() const { return m_standIn ? *m_standIn : *m_tool; }
    bool hasStandIn() const { return m_standIn != nullptr; }
    bool isDragging() const { return m_dragButton != Qt::NoButton; }
    /// Nothing while the pointer is elsewhere.
    const std::optional<Pointer>& hover() const { return m_hover; }
    /// The same, and nothing while a click would not reach the tool.
    std::optional<Pointer> hoverOfTool() const;

    void setTool(std::unique_ptr<LevelTool> tool);
    void finishTool();
    /// The next click is on an object of this kind, for `from` to refer to.
    void pickReference(const ObjectRef& from, ObjectKind kind, const Session::Picked& picked);
    /// Takes back the gesture under way.
    void cancelGesture();
    /// Forgets it, and leaves its previews to the session.
    void abandonGesture();
    /// Call when another storey is shown under the pointer.
    void followStorey();

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void doubleClick(const QMouseEvent& event);
    void leave();
    /// Whether the key is for the canvas just now, whatever it is a shortcut for.
    bool wantsKey(const QKeyEvent& event) const;
    /// False if it has no use for the key.
    bool pressKey(const QKeyEvent& event);
    void releaseKey(const QKeyEvent& event);
    void loseFocus();
    /// Places an actor of the archetype that was dragged from the palette.
    void drop(const QDropEvent& event);

private:
    Pointer pointerAt(const QPointF& pixel, Qt::KeyboardModifiers modifiers) const;
    Pointer pointerAt(const QMouseEvent& event) const;
    bool isStrayDelete(const QKeyEvent& event) const;
    void holdSpace(bool isHeld);

    LevelView& m_view;
    ToolContext& m_context;
    // Shared, since a tool may be replaced because of what it is in the middle of doing.
    std::shared_ptr<LevelTool> m_tool;
    std::shared_ptr<LevelTool> m_standIn; ///< In its place for one gesture.
    std::optional<Pointer> m_hover;
    std::optional<QPointF> m_panFrom;
    std::optional<QPointF> m_menuFrom; ///< Where the right button went down, unless a tool took it.
    Qt::MouseButton m_dragButton = Qt::NoButton;
    bool m_spaceIsHeld = false;
};

} // namespace sandtable
