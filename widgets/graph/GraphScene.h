#pragma once

#include "widgets/debug/Player.h"
#include "widgets/graph/Wires.h"

#include <QGraphicsScene>

namespace sandtable {

/// Mirrors the graph shown as items, with its problems and, while playing, its activity.
class GraphScene : public QGraphicsScene {
    Q_OBJECT

public:
    GraphScene(const Session& session, const LiveCompiler& compiler, const Player& player,
               QObject* parent);

    /// Null if the project has no graphs.
    const Graph* graph() const;
    const NodeItem* node(const Id& id) const;
    /// The topmost node whose body, grown by `margin`, holds the point.
    const NodeItem* nodeAt(const QPointF& point, double margin) const;
    /// The actor whose activity is shown; empty if none is.
    QString watchedName() const;

Q_SIGNALS:
    void otherGraphShown();

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;

private:
    void refresh();
    void refreshFaces();
    void refreshWires();
    void showActivity();
    const ActorDefinition* watchedActor() const;

    const Session& m_session;
    const LiveCompiler& m_compiler;
    const Player& m_player;
    Id m_graph;
    std::map<Id, NodeItem*> m_items;
    std::vector<CanvasWire> m_wires;
};

} // namespace sandtable
