#pragma once

#include "sim/QueryProbe.h"
#include "widgets/level/LevelView.h"

namespace sandtable {

/// Draws the candidates of the selected Query node over the level, coloured by their scores. While
/// editing it works them out off the UI thread, with the pointer standing for unknown places.
class QueryPreview : public QObject {
    Q_OBJECT

public:
    QueryPreview(Session& session, const LiveCompiler& compiler, LevelView& view);

    /// Null while there is nothing to show.
    const Survey* survey() const;

private:
    struct Question {
        std::shared_ptr<const Bundle> bundle;
        Id level;
        Id graph;
        Id node;
        Id asker;

        bool operator==(const Question&) const = default;
    };

    void follow();
    void ask();
    void paint(DebugDraw& draw, Legend& legend) const;
    QString explanation() const;

    Session& m_session;
    const LiveCompiler& m_compiler;
    LevelView& m_view;
    Question m_question;
    std::optional<Vec3> m_probe;
    bool m_isAsking = false;
    bool m_isStale = false;
    std::optional<Survey> m_survey;
    std::string m_askerName;
    // The worker's alone.
    Question m_prepared;
    std::unique_ptr<QueryProbe> m_prober;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
