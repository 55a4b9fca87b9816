#pragma once

#include "widgets/debug/AnswerLabel.h"

class QTreeWidget;
class QTreeWidgetItem;

namespace sandtable {

/// What the selected actor of a run does, scores, senses and holds. Its keys can be set here.
class ActorPanel : public QWidget {
    Q_OBJECT

public:
    ActorPanel(Session& session, Player& player);

    /// Above the list.
    AnswerLabel& answer() const { return *m_answer; }

Q_SIGNALS:
    void plansAskedFor();

private:
    void refresh();
    void useRow(const QTreeWidgetItem& item);
    void askToSetKey(const ActorReport::Line& line, const Id& actor);

    Session& m_session;
    Player& m_player;
    AnswerLabel* m_answer;
    QLabel* m_name;
    QTreeWidget* m_tree;
};

} // namespace sandtable
