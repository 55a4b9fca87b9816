#include "tests/bench/Canvases.h"
#include "tests/bench/Comparison.h"
#include "tests/support/LargeTree.h"
#include "widgets/graph/GraphView.h"

#include <QApplication>
#include <QMouseEvent>
#include <fmt/format.h>

namespace sandtable {
namespace {

/// A canvas on which a node in the middle of a tree is being dragged.
class Dragger {
public:
    Dragger(int nodes, bool framed) {
        Project project;
        project.graphs.emplace(Id("tree"), largeTree(nodes));
        m_session.open(project);
        m_view.resize(1000, 700);
        m_view.show();
        m_view.editGraph({}, [&](Graph& graph) {
            graph.layout = tidyLayout(graph, m_view.graphScene().nodeSizes());
        });
        m_view.frameAll();
        m_held = m_view.graphScene().node(Id(std::to_string(nodes / 2)));
        if (!framed) {
            m_view.zoomBy(1 / m_view.zoom(), {});
            m_view.panTo(m_held->pos());
        }
        do {
            QApplication::processEvents();
        } while (m_compiler.isBusy());
        m_mouse.useOn(*m_view.viewport());
        m_start = m_view.mapFromScene(m_held->pos());
        m_mouse.send(QEvent::MouseButtonPress, m_start);
        m_held = m_view.graphScene().node(
            m_session.selectedNodes().at(0)); // When framed, nodes share pixels.
        drag();
    }

    /// One move of the mouse, and the repaint that it causes.
    void drag() {
        const double angle = 0.5 * ++m_moves;
        m_mouse.moveAndAwaitRepaint(m_start + (QPointF(std::cos(angle), std::sin(angle)) * 60));
    }

    std::string check() {
        const QPointF before = m_held->pos();
        drag();
        if (m_held->pos() == before) {
            throw std::runtime_error("graph_view: the node did not follow the mouse");
        }
        return fmt::format("{} nodes at {:.1f}%", m_view.graphScene().shownNodes().size(),
                           m_view.zoom() * 100);
    }

private:
    Jobs m_jobs;
    Session m_session;
    LiveCompiler m_compiler{m_session, m_jobs};
    Player m_player{m_session, m_compiler, m_jobs};
    GraphView m_view{m_session, m_compiler, m_player};
    const NodeItem* m_held = nullptr;
    QPointF m_start;
    int m_moves = 0;
    HeldMouse m_mouse;
};

} // namespace

std::vector<Comparison> graphViewComparisons() {
    return {compareCanvases<Dragger>("graph_view", 2000, 100, false),
            compareCanvases<Dragger>("graph_view_framed", 2000, 100, true)};
}

} // namespace sandtable
