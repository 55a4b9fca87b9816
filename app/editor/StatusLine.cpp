#include "app/editor/StatusLine.h"

#include "widgets/common/Actions.h"
#include "widgets/common/QtText.h"

#include <QToolButton>

namespace sandtable {

StatusLine::StatusLine(const Session& session, LiveCompiler& compiler, const LevelView& level,
                       const LevelTools& tools, const QAction& addNode)
    : m_session(session), m_level(level), m_tools(tools), m_addNode(addNode),
      m_hint(plainLabel({}, "hint")), m_bake(plainLabel()), m_cancel(new QToolButton) {
    QLabel* place = plainLabel();
    setSizeGripEnabled(false);
    setFixedHeight(26);
    m_hint->setMinimumWidth(1);
    m_hint->setIndent(8);
    m_bake->setContentsMargins(16, 0, 8, 0);
    m_cancel->setText(tr("Cancel"));
    m_cancel->setToolTip(tr("Stop baking. The last navmesh stays until the next change."));
    addWidget(m_hint, 1);
    addPermanentWidget(place);
    addPermanentWidget(m_bake);
    addPermanentWidget(m_cancel);
    m_cancel->hide();
    m_newsTimer.setSingleShot(true);
    m_newsTimer.setInterval(5000);
    // Most bakes end in milliseconds, and showing their progress would only flicker.
    m_slowBakeTimer.setSingleShot(true);
    m_slowBakeTimer.setInterval(300);

    connect(&m_newsTimer, &QTimer::timeout, this, &StatusLine::showHint);
    connect(&m_slowBakeTimer, &QTimer::timeout, m_cancel, &QWidget::show);
    connect(&tools, &LevelTools::changed, this, &StatusLine::showHint);
    connect(&addNode, &QAction::changed, this, [this] {
        if (!m_newsTimer.isActive()) {
            showHint();
        }
    });
    connect(&level, &LevelView::pointerMoved, place, &QLabel::setText);
    connect(m_cancel, &QToolButton::clicked, &compiler, &LiveCompiler::cancel);
    connect(&compiler, &LiveCompiler::compiled, this, &StatusLine::endProgress);
    connect(&level, &LevelView::sceneChanged, this, &StatusLine::showNavMesh);
    connect(&compiler, &LiveCompiler::settled, this, &StatusLine::endProgress);
    connect(&compiler, &LiveCompiler::progressed, this, [this](int percent) {
        if (m_cancel->isVisible()) {
            m_bake->setText(tr("Baking the navmesh: %1%").arg(percent));
        } else if (!m_slowBakeTimer.isActive()) {
            m_slowBakeTimer.start();
        }
    });
    showHint();
}

void StatusLine::announce(const QString& message) {
    if (message.isEmpty()) {
        m_newsTimer.stop();
        showHint();
    } else {
        m_hint->setText(message);
        m_newsTimer.start();
    }
}

void StatusLine::hintAtGraph(bool atGraph) {
    changeHint(m_hintsAtGraph, atGraph);
}

void StatusLine::hintAtViewer(bool atViewer) {
    changeHint(m_hintsAtViewer, atViewer);
}

void StatusLine::hintAtTrace(bool atTrace) {
    changeHint(m_hintsAtTrace, atTrace);
}

void StatusLine::changeHint(bool& subject, bool isAbout) {
    if (std::exchange(subject, isAbout) != isAbout && !m_newsTimer.isActive()) {
        showHint();
    }
}

void StatusLine::showHint() {
    if (m_hintsAtViewer) {
        m_hint->setText(tr("Drag the picture to look round, and use the wheel to come nearer. A "
                           "tab goes back to its level or graph."));
    } else if (m_hintsAtTrace && m_tools.isSelecting()) {
        m_hint->setText(
            tr("This is a game's trace. Click an actor to watch it. An edit reaches the game "
               "once that reloads its export."));
    } else if (m_session.isRunning() && m_tools.isSelecting()) {
        m_hint->setText(tr("Click an actor to watch it, or drag it. The inspector shows starting "
                           "values, and any edit applies to the run."));
    } else if (m_level.isHidden() && !m_hintsAtGraph && m_tools.isSelecting()) {
        m_hint->setText(tr(
            "Click to select, and drag it or its handles. Any other drag looks round, the middle "
            "button pans, and a double click goes there."));
    } else {
        m_hint->setText(m_hintsAtGraph ? graphHint() : m_tools.hint());
    }
}

QString StatusLine::graphHint() const {
    const QString keys = shortcutText(m_addNode);
    return tr("%1 adds a node. Drag to select, or from a dot to wire. The right button pans, and "
              "on a node has more.")
        .arg(keys.isEmpty() ? tr("A double click") : keys);
}

void StatusLine::endProgress() {
    m_slowBakeTimer.stop();
    m_cancel->hide();
    showNavMesh();
}

void StatusLine::showNavMesh() {
    if (m_cancel->isVisible()) {
        return;
    }
    if (m_level.scene().isNavMeshStale()) {
        m_bake->setText(tr("The bake was refused: this is the last navmesh"));
        return;
    }
    const NavMeshPointer mesh = m_level.scene().bakedNavMesh();
    m_bake->setText(mesh != nullptr ? tr("Navmesh: %1 polygons").arg(mesh->polygons().size())
                                    : tr("No navmesh"));
}

} // namespace sandtable
