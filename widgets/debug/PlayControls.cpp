#include "widgets/debug/PlayControls.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace sandtable {

PlayControls::PlayControls(Player& player, QMenu& menu, QToolBar& toolBar)
    : QObject(&toolBar), m_player(player), m_clock(plainLabel({}, "muted")) {
    const auto add = [&](const ActionSpec& spec, void (Player::*command)()) {
        QAction* action =
            makeAction(this, spec, [this, command] { std::invoke(command, m_player); });
        menu.addAction(action);
        toolBar.addAction(action);
        return action;
    };
    m_play = add({"play", tr("&Play"), tr("Run the level shown."), icon("play", &Theme::success),
                  Qt::Key_F5},
                 &Player::play);
    m_pause = add({"pause", tr("P&ause"), tr("Hold the run where it is, or let it go on."),
                   icon("pause"), Qt::Key_F6},
                  &Player::pauseOrResume);
    QAction* back = makeAction(this,
                               {"stepBack", tr("Step &Back"), tr("Go back one tick, then pause."),
                                icon("step_back"), Qt::CTRL | Qt::Key_F10},
                               [this] { m_player.stepBack(); });
    menu.addAction(back);
    back->setEnabled(false);
    connect(&player, &Player::frameChanged, back,
            [this, back] { back->setEnabled(m_player.frame() != nullptr); });
    add({"step", tr("S&tep"), tr("Run one tick, then pause."), icon("step"), Qt::Key_F10},
        &Player::step);
    m_stop = add({"stop", tr("&Stop"), tr("End the run and go back to editing."),
                  icon("stop", &Theme::error), Qt::SHIFT | Qt::Key_F5},
                 &Player::stop);
    QAction* replay = makeAction(this,
                                 {"replayInputs", tr("&Replay Inputs"),
                                  tr("Play again with the same keys and clicks, also after an "
                                     "edit. Press a control to take over."),
                                  icon("redo"), Qt::CTRL | Qt::Key_F5},
                                 [this] { m_player.replay(); });
    menu.addAction(replay);
    replay->setEnabled(false);
    connect(&player, &Player::stateChanged, replay, [this, replay] {
        replay->setEnabled(m_player.state() != Player::State::Stopped ||
                           !m_player.inputs().empty());
    });
    m_play->setCheckable(true);
    m_pause->setCheckable(true);
    qobject_cast<QToolButton*>(toolBar.widgetForAction(m_play))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addSpeeds(menu, toolBar);
    QAction* events = makeAction(
        this,
        {"logEvents", tr("&Log Events"),
         tr("List contacts, triggers, spawns and all other events in the Log."), icon("event")},
        [] {});
    events->setCheckable(true);
    connect(events, &QAction::toggled, &player, &Player::setLogsEvents);
    menu.addAction(events);
    m_clock->setIndent(10);
    m_clock->setMinimumWidth(160);
    m_clock->setAccessibleName(tr("Run clock"));
    m_clock->setToolTip(tr(
        "Simulated time, ticks, and the speed that the run reaches. It skips no tick to keep up."));
    m_realTime.start();
    toolBar.addWidget(m_clock);

    connect(&player, &Player::stateChanged, this, [this] { m_meter = {}; });
    connect(&player, &Player::stateChanged, this, &PlayControls::refresh);
    connect(&player, &Player::frameChanged, this, &PlayControls::refresh);
    refresh();
}

void PlayControls::addSpeeds(QMenu& menu, QToolBar& toolBar) {
    auto* box = new QComboBox;
    box->setObjectName("playSpeed");
    box->setAccessibleName(tr("Run speed"));
    box->setToolTip(tr("How fast the run goes. It changes no result."));
    box->setFocusPolicy(Qt::TabFocus);
    auto* group = new QActionGroup(this);
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 0.0}) {
        box->addItem(speed > 0 ? tr("%1×").arg(speed) : tr("Max"), speed);
        QAction* action = group->addAction(box->itemText(box->count() - 1));
        action->setObjectName(QString("speed%1").arg(qRound(speed * 100)));
        action->setCheckable(true);
        connect(action, &QAction::triggered, box,
                [box, speed] { box->setCurrentIndex(box->findData(speed)); });
    }
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, group](int index) {
        group->actions().at(index)->setChecked(true);
        m_player.setSpeed(box->currentData().toDouble());
    });
    box->setCurrentIndex(box->findData(1.0));
    menu.addMenu(tr("Sp&eed"))->addActions(group->actions());
    toolBar.addWidget(box);
}

void PlayControls::refresh() {
    const Player::State state = m_player.state();
    m_play->setChecked(state == Player::State::Playing);
    m_pause->setChecked(state == Player::State::Paused);
    m_pause->setEnabled(state != Player::State::Stopped);
    m_stop->setEnabled(state != Player::State::Stopped);
    if (const auto& frame = m_player.frame()) {
        QString text = tr("%1 s  ·  tick %2").arg(frame->seconds, 0, 'f', 1).arg(frame->tick);
        m_meter.note(static_cast<double>(m_realTime.elapsed()) / 1000, frame->seconds);
        if (const std::optional<double> speed = m_meter.speed();
            speed && state == Player::State::Playing) {
            text += tr("  ·  %1×").arg(*speed, 0, 'f', *speed < 0.95 ? 2 : 1);
        }
        m_clock->setText(m_player.isFollowing() ? tr("Trace  ·  %1").arg(text) : text);
    } else {
        m_clock->setText(state == Player::State::Stopped ? QString() : tr("Baking…"));
    }
}

} // namespace sandtable
