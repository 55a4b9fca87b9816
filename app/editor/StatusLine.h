#pragma once

#include "widgets/level/LevelTools.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QToolButton;

namespace sandtable {

/// How to use the present tool, news, where the pointer is, and how the bake is going.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(const Session& session, LiveCompiler& compiler, const LevelView& level,
               const LevelTools& tools, const QAction& addNode);

    /// The hint is about whichever canvas was used last.
    void hintAtGraph(bool atGraph);
    void hintAtViewer(bool atViewer);
    /// Whether the run is a game's trace.
    void hintAtTrace(bool atTrace);
    /// Replaces the hint for a few seconds.
    void announce(const QString& message);

private:
    void changeHint(bool& subject, bool isAbout);
    void showHint();
    QString graphHint() const;
    void endProgress();
    void showNavMesh();

    const Session& m_session;
    const LevelView& m_level;
    const LevelTools& m_tools;
    const QAction& m_addNode;
    QLabel* m_hint;
    QLabel* m_bake;
    QToolButton* m_cancel;
    bool m_hintsAtGraph = false;
    bool m_hintsAtTrace = false;
    bool m_hintsAtViewer = false;
    QTimer m_newsTimer;
    QTimer m_slowBakeTimer;
};

} // namespace sandtable
