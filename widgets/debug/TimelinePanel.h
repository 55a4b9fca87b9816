#pragma once

#include "widgets/debug/AnswerLabel.h"
#include "widgets/debug/Study.h"

class QComboBox;
class QToolButton;

namespace sandtable {

/// The timeline, and the choice of what the study looks at.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    TimelinePanel(Session& session, Player& player, Study& study);

    /// For the dock's header.
    QWidget* choices() const { return m_choices; }
    AnswerLabel& verdict() const { return *m_verdict; }
    /// Lanes are worked out only while they can be seen.
    void setInSight(bool isInSight);

Q_SIGNALS:
    /// More lanes have been asked for.
    void grew();

private:
    void addChoices();
    void listTeams();
    void followActors();
    void showVerdict();

    Session& m_session;
    Player& m_player;
    Study& m_study;
    QWidget* m_choices;
    QComboBox* m_team = nullptr;
    QToolButton* m_keep = nullptr;
    AnswerLabel* m_verdict;
    QToolButton* m_dismiss;
    std::vector<ActorIndex> m_kept;
    std::optional<ActorIndex> m_followed;
    bool m_isInSight = false;
};

} // namespace sandtable
