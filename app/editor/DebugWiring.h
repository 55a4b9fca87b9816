#pragma once

#include "app/editor/Workbench.h"
#include "widgets/common/Actions.h"
#include "widgets/debug/Study.h"

namespace sandtable {

class ActorPanel;
class GraphView;
class LevelWiring;
class ScenariosPanel;

/// The debugger's panels, its commands, and what it draws on the two canvases.
class DebugWiring : public QObject {
    Q_OBJECT

public:
    DebugWiring(Workbench& bench, const LevelWiring& level, GraphView& graph);

private:
    /// In the Run menu. It can be chosen while `isPossible` holds.
    QAction* addCommand(const ActionSpec& spec, std::function<bool()> isPossible,
                        const std::function<void()>& run);
    void addTimeline();
    void addQuestions(GraphView& graph);
    void addBreakpoints(GraphView& graph);
    void addMeddling(const LevelWiring& level);
    void addScenarios();
    void addPlans();
    void addBudget();
    void addPictures(const LevelWiring& level, GraphView& graph);
    void ask(std::function<Answer(const History&, const WorkContext&)> question);
    std::optional<ActorReport> report() const;

    Workbench& m_bench;
    Session& m_session;
    Player& m_player;
    Study* m_study;
    ActorPanel* m_actor;
    ScenariosPanel* m_scenarios;
    std::int64_t m_askedAt = 0; ///< The tick that the latest question was about.
};

} // namespace sandtable
