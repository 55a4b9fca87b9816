#pragma once

#include "sim/debug/Answer.h"
#include "widgets/debug/Player.h"

#include <QLabel>

namespace sandtable {

/// Selects an actor of the run, and so shows its brain.
void selectRunningActor(Session& session, const Frame& frame, ActorIndex actor);

/// One of the debugger's answers, whose links lead to nodes, actors and ticks. It hides while it
/// has none.
class AnswerLabel : public QLabel {
    Q_OBJECT

public:
    AnswerLabel(Session& session, Player& player);

    void setAnswer(const Answer& answer);
    const Answer& answer() const { return m_answer; }

Q_SIGNALS:
    void answered();
    /// The canvases should bring the selection into view.
    void revealed();

private:
    void followLink(const QString& link);

    Session& m_session;
    Player& m_player;
    Answer m_answer;
};

} // namespace sandtable
