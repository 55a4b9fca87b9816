#include "tests/bench/Comparison.h"
#include "tests/support/LargeTree.h"
#include "widgets/graph/GraphView.h"

#include <QApplication>
#include <QMouseEvent>
#include <fmt/format.h>

namespace sandtable {
namespace {

/// A canvas on which a node in the middle of a tree is being dragged.
class Dragger : public QObject {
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
        m_view.viewport()->installEventFilter(this);
        m_start = m_view.mapFromScene(m_held->pos());
        send(QEvent::MouseButtonPress, m_start);
        m_held = m_view.graphScene().node(
            m_session.selectedNodes().at(0)); // When framed, nodes share pixels.
        drag();
    }

    /// One move of the mouse, and the repaint that it causes.
    void drag() {
        const double angle = 0.5 * ++m_moves;
        const int paints = m_paints;
        send(QEvent::MouseMove, m_start + (QPointF(std::cos(angle), std::sin(angle)) * 60));
        for (int tries = 0; m_paints == paints; ++tries) {
            QApplication::processEvents();
            if (tries == 100) {
                throw std::runtime_error("graph_view: a drag caused no repaint");
            }
        }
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

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

private:
    void send(QEvent::Type type, const QPointF& position) {
        QMouseEvent event(type, position, m_view.mapToGlobal(position),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, Qt::LeftButton,
                          {});
        QApplication::sendEvent(m_view.viewport(), &event);
    }

    Jobs m_jobs;
    Session m_session;
    LiveCompiler m_compiler{m_session, m_jobs};
    Player m_player{m_session, m_compiler, m_jobs};
    GraphView m_view{m_session, m_compiler, m_player};
    const NodeItem* m_held = nullptr;
    QPointF m_start;
    int m_moves = 0;
    int m_paints = 0;
};

/// The canvases are made only if their comparison is run, and must go before the application.
struct Canvases {
    std::shared_ptr<QApplication> application;
    std::unique_ptr<Dragger> large;
    std::unique_ptr<Dragger> small;
};

} // namespace

std::vector<Comparison> graphViewComparisons() {
    static int argumentCount = 3;
    static std::array<char*, 3> arguments{const_cast<char*>("sandtable-bench"),
                                          const_cast<char*>("-platform"),
                                          const_cast<char*>("offscreen")};
    const auto application = std::make_shared<QApplication>(argumentCount, arguments.data());
    std::vector<Comparison> comparisons;
    for (const bool framed : {false, true}) {
        const auto canvases = std::make_shared<Canvases>(application);
        comparisons.push_back({.name = framed ? "graph_view_framed" : "graph_view",
                               .ours = [canvases] { canvases->large->drag(); },
                               .baseline = [canvases] { canvases->small->drag(); },
                               .check =
                                   [canvases, framed] {
                                       canvases->large = std::make_unique<Dragger>(2000, framed);
                                       canvases->small = std::make_unique<Dragger>(100, framed);
                                       return canvases->large->check() + " against " +
                                              canvases->small->check();
                                   }});
    }
    return comparisons;
}

} // namespace sandtable
