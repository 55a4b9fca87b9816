#pragma once

#include "widgets/common/LiveCompiler.h"
#include "widgets/debug/Player.h"
#include "widgets/level/LevelInput.h"
#include "widgets/level/LevelPicture.h"

#include <QWidget>

class QHelpEvent;

namespace sandtable {

class LevelMinimap;

/// Drags from the palette carry an archetype's id under this MIME type.
inline constexpr const char* archetypeMime = "application/x-sandtable-archetype";

/// The level from above. It pans and zooms, and hands the left button to a tool.
class LevelView : public QWidget {
    Q_OBJECT

public:
    LevelView(Session& session, const LiveCompiler& compiler, const Player& player);

    ToolContext& toolContext() { return m_context; }
    ToolChoices& choices() { return m_choices; }
    /// What the old tool has drawn so far is kept.
    void setTool(std::unique_ptr<LevelTool> tool) { m_input.setTool(std::move(tool)); }
    void finishTool() { m_input.finishTool(); }

    void showOverlay(bool Overlays::* overlay, bool shown);
    void frameAll();
    /// About the pointer, if it is on the canvas.
    void zoomBy(double factor);
    void centreOn(const Vec2& place);
    void bringSelectionIntoView();
    /// Shows its storey, and rings it until the selection or the project changes.
    void pointOut(const Vec3& place);
    void showStorey(const Id& storey);
    void showAgentType(const Id& type);

    /// Asks every view of the level to draw its overlays again.
    void redraw();

    // For the 3D view, which leaves the tools and the game's controls to this one.
    /// Takes a mouse event as if it had happened over a point of the level.
    void relay(const QMouseEvent& event, const Vec3& point);
    /// The same for a drag from the palette that enters, or is dropped.
    void relay(QDropEvent& event, const Vec3& point);
    void cancelGesture() { m_input.cancelGesture(); }
    bool isRelaying() const { return m_relayedHeight.has_value(); }
    /// Those who filter its events say with this which buttons they want just now.
    void addClaim(std::function<bool(Qt::MouseButton)> claims) {
        m_claims.push_back(std::move(claims));
    }
    /// Whether a button is for more than selecting and looking round.
    bool isClaimed(Qt::MouseButton button) const;
    bool paintsCells() const { return m_input.tool().paintsCells(); }
    Overlays overlays() const { return m_input.chosenTool().overlaysAmong(m_overlays); }
    /// What the tool and others draw over the level.
    void drawAdditions(DebugDraw& draw, Legend& legend);
    /// Where something would stand that is put at a point: on the storey shown, unless the point
    /// is being relayed.
    Vec3 standingAt(const Vec2& ground) const;

    const Viewport& viewport() const { return m_view; }
    const LevelScene& scene() const { return m_scene; }
    /// Nothing while the pointer is elsewhere.
    const std::optional<Pointer>& hover() const { return m_input.hover(); }
    /// Where the pointer is on the ground, or else the middle of the view.
    Vec2 placeOfInterest() const;

Q_SIGNALS:
    void pointerMoved(const QString& place);
    /// The level, its navmesh, or the storey or agent type shown.
    void sceneChanged();
    void menuWanted(const QPoint& pixel);
    void redrawn();
    /// The place that was asked for should be brought into view.
    void broughtIntoView(const sandtable::Vec3& place);
    /// For others to draw over the level in either view, and add to its legend.
    void drawing(sandtable::DebugDraw& draw, sandtable::Legend& legend);
    /// The same, from above alone.
    void painting(QPainter& painter, sandtable::Legend& legend);
    /// The same, for what lies on the ground and must not hide the actors.
    void paintingGround(QPainter& painter, sandtable::Legend& legend);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { m_input.press(*event); }
    void mouseMoveEvent(QMouseEvent* event) override { m_input.move(*event); }
    void mouseReleaseEvent(QMouseEvent* event) override { m_input.release(*event); }
    void mouseDoubleClickEvent(QMouseEvent* event) override { m_input.doubleClick(*event); }
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override { m_input.releaseKey(*event); }
    void focusOutEvent(QFocusEvent* /*event*/) override { m_input.loseFocus(); }
    void leaveEvent(QEvent* /*event*/) override { m_input.leave(); }
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refresh();
    void followSelection();
    void followViewport(bool isFramed);
    void bringIntoView(const Vec3& place);
    void explainAt(const QHelpEvent& event);

    Session& m_session;
    LevelScene m_scene;
    Viewport m_view;
    ToolChoices m_choices;
    ToolContext m_context;
    LevelInput m_input{*this, m_context};
    LevelPicture m_picture{m_view, m_scene};
    LevelMinimap* m_minimap;
    Overlays m_overlays;
    std::optional<Vec3> m_pointedOut;
    std::vector<std::function<bool(Qt::MouseButton)>> m_claims;
    std::optional<double> m_relayedHeight;
    bool m_framed = true; ///< Until the designer pans or zooms, the whole level stays in view.
};

} // namespace sandtable
