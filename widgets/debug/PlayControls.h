#pragma once

#include "widgets/debug/Player.h"
#include "widgets/debug/SpeedMeter.h"

#include <QElapsedTimer>

class QLabel;
class QMenu;
class QToolBar;

namespace sandtable {

/// Play, pause, step and stop, with the speed and the clock.
class PlayControls : public QObject {
    Q_OBJECT

public:
    PlayControls(Player& player, QMenu& menu, QToolBar& toolBar);

private:
    void addSpeeds(QMenu& menu, QToolBar& toolBar);
    void refresh();

    Player& m_player;
    QAction* m_play;
    QAction* m_pause;
    QAction* m_stop;
    QLabel* m_clock;
    QElapsedTimer m_realTime;
    SpeedMeter m_meter;
};

} // namespace sandtable
