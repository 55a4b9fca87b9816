#pragma once

#include "widgets/level/LevelTools.h"

namespace sandtable {

/// While the level is played, it takes the keys and clicks that the project's controls name from
/// the level view, and gives them to the run. It keeps the selection of units.
class PlayInput : public QObject {
    Q_OBJECT

public:
    PlayInput(Session& session, Player& player, LevelView& view, const LevelTools& tools);

    void setEnabled(bool isEnabled);
    bool takesLeftButton() const { return controlOn("left_click") != nullptr; }
    /// In actor order.
    const std::vector<ActorIndex>& units() const { return m_units; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isActive() const { return m_isEnabled && !m_controls.empty() && m_tools.isSelecting(); }
    void followFrame();
    /// Null unless a control names it.
    const Record* controlOn(const std::string& key) const;
    bool takeKey(const QKeyEvent& event);
    bool takeButton(const QMouseEvent& event);
    void pointAt(const QPointF& pixel);
    Vec3 placePointedAt() const;
    void send(const std::string& key, bool isDown);
    void followPointer();
    void releaseAll();
    void select(const Record& control, const QRectF& box, bool adds);
    void paint(DebugDraw& draw) const;

    Session& m_session;
    Player& m_player;
    LevelView& m_view;
    const LevelTools& m_tools;
    bool m_isEnabled = true;
    std::shared_ptr<const Bundle> m_bundle; ///< That the controls are of.
    bool m_hasPlayer = false;
    std::vector<Record> m_controls;        ///< Those that can do anything in this run.
    std::map<quint32, std::string> m_held; ///< By scan code, since Shift changes what a key is.
    std::set<std::string> m_heldButtons;
    std::optional<QPointF> m_boxFrom;
    QPointF m_pixel;
    Vec3 m_place{}; ///< That was under it.
    bool m_isRelayed = false;
    Vec3 m_lastSent{};
    std::vector<ActorIndex> m_units;
};

} // namespace sandtable
