#pragma once

#include "app/editor/Workbench.h"

class QTabWidget;

namespace sandtable {

class EditActions;
class Inspector;
class ProblemsPanel;
class ProjectTree;
class SearchPanel;

/// Puts the panels that serve both canvases in the workbench, with the Edit and Project menus.
class PanelWiring : public QObject {
    Q_OBJECT

public:
    /// `addRandomLevel` goes among the project's additions.
    PanelWiring(Workbench& bench, QAction& addRandomLevel);

    Inspector& inspector() const { return *m_inspector; }
    EditActions& edit() const { return *m_edit; }
    /// Turns to the first problem, and says why.
    void refuse(const QString& message);

private:
    void addProjectTree();
    void addInspector();
    void addBlackboard();
    void addSearchCommands(QTabWidget& tabs, SearchPanel& search);
    void addProblems();
    void addLog();

    Workbench& m_bench;
    Session& m_session;
    Inspector* m_inspector;
    EditActions* m_edit;
    ProjectTree* m_tree;
    ProblemsPanel* m_problems;
    QAction* m_findUses = nullptr;
    bool m_logOpenedItself = false;
};

} // namespace sandtable
