#pragma once

#include "project/GraphLayout.h"
#include "widgets/debug/Player.h"
#include "widgets/graph/Backdrops.h"
#include "widgets/graph/Wires.h"

#include <QGraphicsScene>

namespace sandtable {

/// Mirrors the graph shown, with its problems and, while playing, its activity. It paints its nodes
/// itself: as QGraphicsItems, each would add to the cost of every repaint, even when out of sight.
class GraphScene : public QGraphicsScene {
    Q_OBJECT

public:
    GraphScene(const Session& session, const LiveCompiler& compiler, const Player& player,
               QObject* parent);

    /// Null if the project has no graphs.
    const Graph* graph() const;
    const NodeItem* node(const Id& id) const;
    /// Those that are not folded away, or outside the branch shown.
    const std::vector<const NodeItem*>& shownNodes() const { return m_shown; }
    const std::vector<CanvasWire>& wires() const { return m_wires; }
    const std::vector<CommentFrame>& comments() const { return m_comments; }
    NodeSizes nodeSizes() const;
    /// Of all that is shown.
    QRectF contentBounds() const;
    /// The actor whose activity is shown; empty if none is.
    QString watchedName() const;

    /// The topmost node at the point, or else the nearest whose body is within `margin` of it.
    const NodeItem* nodeAt(const QPointF& point, double margin) const;
    /// The comment whose title or grip is there.
    const CommentFrame* commentAt(const QPointF& point) const;

    /// Shows only this node and what is below it; or everything, for an empty id.
    void showBranch(const Id& top);
    const Id& branchShown() const { return m_branch; }

    // A drag moves only what is drawn, and edits the project once, at its end.
    void displace(const std::vector<Id>& nodes, const QPointF& by);
    void reshapeComment(const Id& comment, const QRectF& area);
    /// Puts everything back where the project has it.
    void rebuild();

    /// `area` in scene coordinates, on a plain background and with nothing selected.
    void paintPicture(QPainter& painter, const QRectF& target, const QRectF& area);

Q_SIGNALS:
    void otherGraphShown();
    void contentChanged();

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;

private:
    void followSelection();
    void placeItems(const Graph& shown);
    void chooseWhatShows(const Graph& shown, std::map<Id, NodeItem::Face>& faces);
    void linkItems(const Graph& shown);
    void listComments(const Graph& shown);
    const NodeItem* shownNode(const Id& id) const;
    void showMarks();
    void showActivity();
    const ActorFrame* watchedActor() const;

    const Session& m_session;
    const LiveCompiler& m_compiler;
    const Player& m_player;
    Id m_graph;
    Id m_branch;
    std::set<Id> m_opened; ///< Folded nodes that are shown open, because the selection is inside.
    std::map<Id, NodeItem> m_items;
    std::vector<const NodeItem*> m_shown;
    std::vector<CanvasWire> m_wires;
    std::vector<RegionFrame> m_regions;
    std::vector<CommentFrame> m_comments;
    bool m_paintsPicture = false;
};

} // namespace sandtable
