#pragma once

#include "widgets/level/play/PlayInput.h"

namespace sandtable {

/// Turns gestures on a running level into recorded inputs: dragging an actor, and a click that puts
/// a noise or a new actor somewhere.
class Meddler : public QObject {
    Q_OBJECT

public:
    Meddler(Player& player, LevelView& view, const LevelTools& tools, const PlayInput& controls);

    /// The next click gives it its place. Esc cancels.
    void aim(const RunInput& input, const QString& hint);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool press(const QMouseEvent& event);
    bool release(const QMouseEvent& event);
    void cancel();
    void paint(DebugDraw& draw) const;

    Player& m_player;
    LevelView& m_view;
    const LevelTools& m_tools;
    const PlayInput& m_controls;
    std::optional<RunInput> m_pending;
    QString m_hint;
    std::optional<QPointF> m_grabbedAt;
    Vec3 m_place{};
    bool m_isDragging = false;
};

} // namespace sandtable
