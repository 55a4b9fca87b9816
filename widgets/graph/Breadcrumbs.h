#pragma once

#include "widgets/graph/GraphScene.h"

#include <QFrame>

namespace sandtable {

/// The way into the subgraph or the state that the canvas shows. It is hidden at the top level.
class Breadcrumbs final : public QFrame {
    Q_OBJECT

public:
    Breadcrumbs(Session& session, GraphScene& scene, QWidget* parent);

    /// Opens a Subgraph's graph, or shows only the branch of any other node that has one.
    void enter(const Id& node);
    void goUp();
    bool canGoUp() const { return m_trail.size() > 1; }

Q_SIGNALS:
    void moved();

private:
    struct Stop {
        Id graph;
        Id branch;
        Id enteredBy; ///< The node of the stop before.

        ObjectRef object() const {
            return branch.empty() ? ObjectRef{ObjectKind::Graph, graph}
                                  : ObjectRef{ObjectKind::Node, branch, graph};
        }
    };

    void goTo(std::size_t stop);
    void followScene();
    void listStops();

    Session& m_session;
    GraphScene& m_scene;
    std::vector<Stop> m_trail;
    QStringList m_names;
    bool m_isMoving = false;
};

} // namespace sandtable
