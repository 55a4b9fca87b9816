#pragma once

#include "project/scenarios/TestRunner.h"
#include "widgets/debug/Player.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QMenu;
class QPushButton;

namespace sandtable {

class DistributionView;

/// Adds to a scenario, runs it over its seeds and sweeps off the UI thread, and shows the runs.
class ScenariosPanel : public QWidget {
    Q_OBJECT

public:
    ScenariosPanel(Session& session, Player& player);
    ~ScenariosPanel() override;

    /// Of the latest test. They are empty until it has ended.
    const TestResults& results() const { return m_results; }
    /// Which of their heat maps the level should show.
    std::optional<Heat> heatShown() const;

Q_SIGNALS:
    void started();
    /// The results have changed, or what is shown of them.
    void tested();
    /// Something has been added and selected, to be set up in the inspector.
    void added();

private:
    Id chosen() const;
    void listScenarios();
    void fillAdditions(QMenu& menu);
    void add(const QString& label, const std::function<ObjectRef(Project&)>& addition);
    void testOrCancel();
    void finish(std::shared_ptr<const TestPlan> plan, TestResults results);
    void showState();
    void saveCsv();
    void replay(const RunResult& result);

    Session& m_session;
    Player& m_player;
    QComboBox* m_scenarios;
    QPushButton* m_test;
    QComboBox* m_measures;
    QComboBox* m_heat;
    QPushButton* m_csv;
    QLabel* m_state;
    DistributionView* m_runs;
    std::shared_ptr<const TestPlan> m_plan;
    TestResults m_results;
    bool m_isTesting = false;
    bool m_isTestOrphaned = false; ///< Another project was opened since it began.
    std::stop_source m_cancel;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
