#pragma once

#include "widgets/debug/Player.h"

#include <QWidget>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace sandtable {

/// The search trees of the selected actor's Plan nodes, with their visits and values.
class PlansPanel : public QWidget {
    Q_OBJECT

public:
    PlansPanel(Session& session, const Player& player);

Q_SIGNALS:
    /// It has selected a node.
    void revealed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void fill();
    void fillBelow(QTreeWidgetItem& item, const std::vector<PlanReport::Branch>& branches,
                   const PlanReport& plan);

    const Player& m_player;
    QLabel* m_hint;
    QTreeWidget* m_tree;
    std::vector<PlanReport> m_shown;
};

} // namespace sandtable
