#pragma once

#include "widgets/scene3d/input/Arranger.h"

#include <QElapsedTimer>
#include <QTimer>

namespace sandtable {

class LevelTools;
class SceneView;

/// Shares the 3D view's mouse and keys out: to its camera, to its gizmo, and to the top-down view,
/// which has the tools and the game's controls.
class SceneInput : public QObject {
public:
    SceneInput(SceneView& view, LevelView& level, const LevelTools& tools, Player& player);

    void draw(DebugDraw& draw) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Turn, Pan, Arrange, Relay, Abandoned };

    Probe probe() const;
    bool isSelecting() const;
    /// The point of the level that a tool, or the game, should take a pixel for.
    std::optional<Vec3> pointAt(const QPointF& pixel) const;
    void press(const QMouseEvent& event);
    void goTo(const QPointF& pixel);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void rightClick(const QMouseEvent& event);
    void zoom(const QWheelEvent& event);
    bool takeKey(QKeyEvent& event);
    bool takeFlightKey(const QKeyEvent& event);
    void flyOn();
    void abandon();

    SceneView& m_view;
    LevelView& m_level;
    const LevelTools& m_tools;
    Arranger m_arranger;
    Drag m_drag = Drag::None;
    Qt::MouseButton m_button = Qt::NoButton;
    QPointF m_pressedAt;
    QPointF m_latest;
    bool m_hasMoved = false;
    Vec3 m_relayed{};                 ///< The point of the last event that was relayed.
    std::map<int, Vec3> m_flightKeys; ///< Those that are held, with their ways.
    QTimer m_flight;
    QElapsedTimer m_sinceFlown;
};

} // namespace sandtable
