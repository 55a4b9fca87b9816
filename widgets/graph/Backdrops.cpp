#include "widgets/graph/Backdrops.h"

#include "project/GraphWalk.h"
#include "project/NodeTypes.h"
#include "project/Sections.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/CanvasText.h"

#include <QPainter>

namespace sandtable {
namespace {

/// True for no node at all.
bool isBelow(const std::vector<NodeVisit>& visits, const std::size_t* node, std::size_t ancestor) {
    std::optional<std::size_t> above = node != nullptr ? visits[*node].parent : ancestor;
    while (above && *above > ancestor) {
        above = visits[*above].parent;
    }
    return above == ancestor;
}

} // namespace

CommentFrame::CommentFrame(Id comment, const Comment& source)
    : id(std::move(comment)),
      area(QRectF(source.position.x, source.position.y, source.size.x, source.size.y).normalized()),
      title(toQt(source.name)) {
    const Fields fields = withDefaults(commentDescriptor(), source.properties);
    note = toQt(fields.get<std::string>("note"));
    colour = colourValue(fields.get<std::string>("colour"));
}

QRectF CommentFrame::titleBar() const {
    // It grows upwards, so that a long text covers no node of its own.
    const qsizetype titleLines =
        wrapLines(title, canvasFont(12, QFont::DemiBold), area.width() - 20).size();
    const qsizetype noteLines =
        note.isEmpty() ? 0 : wrapLines(note, canvasFont(11), area.width() - 20).size();
    const double height = 10 + (16.0 * static_cast<double>(titleLines + noteLines));
    return {area.left(), area.top() + 26 - height, area.width(), height};
}

void CommentFrame::paintFrame(QPainter& painter, bool selected) const {
    const Theme& theme = Theme::current();
    const QRectF bar = titleBar();
    painter.setPen(selected ? QPen(theme.accent, 2) : QPen(withAlpha(colour, 140), 1));
    painter.setBrush(withAlpha(colour, 20));
    painter.drawRoundedRect(area | bar, 6, 6);
    painter.drawLine(grip().bottomLeft() + QPointF(5, -3), grip().topRight() + QPointF(-3, 5));
}

void CommentFrame::paintTitle(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QRectF bar = titleBar();
    painter.setPen(Qt::NoPen);
    for (const QColor& layer : {theme.canvas, withAlpha(colour, 70)}) {
        painter.setBrush(layer);
        painter.drawRoundedRect(bar.adjusted(1, 1, -1, 0), 5, 5);
    }
    QPointF pen = bar.topLeft() + QPointF(10, 1.5);
    painter.setPen(theme.text);
    for (const auto& [text, font] :
         {std::pair{title, canvasFont(12, QFont::DemiBold)}, {note, canvasFont(11)}}) {
        painter.setFont(font);
        for (const QString& line : wrapLines(text, font, area.width() - 20)) {
            painter.drawText(pen += QPointF(0, 16), line);
        }
    }
}

QRectF RegionFrame::measure() const {
    QRectF bounds = owner->body();
    for (const NodeItem* member : members) {
        bounds |= member->body();
    }
    const double margin = 12 + (8.0 * innerLevels);
    // Its top runs through its owner, unless something inside lies higher.
    const double top =
        bounds.top() < owner->body().top() ? bounds.top() - margin : owner->pos().y();
    return {QPointF(bounds.left() - margin, top), bounds.bottomRight() + QPointF(margin, margin)};
}

void RegionFrame::paint(QPainter& painter) const {
    const Theme& theme = Theme::current();
    painter.setPen(QPen(withAlpha(theme.state, 70), 1));
    painter.setBrush(withAlpha(theme.state, 10));
    painter.drawRoundedRect(area, 16, 16);
}

std::vector<RegionFrame> regionsOf(const Graph& graph,
                                   const std::function<const NodeItem*(const Id&)>& shownItem) {
    const std::vector<NodeVisit> visits = walkAll(graph);
    std::map<std::size_t, RegionFrame> regions;
    std::map<Id, std::size_t> indices;
    for (const NodeVisit& visit : visits) {
        indices.emplace(visit.id, indices.size());
        const NodeItem* item = shownItem(visit.id);
        const NodeItem* owner = visit.parent ? shownItem(visits[*visit.parent].id) : nullptr;
        if (visit.parent && owner != nullptr && item != nullptr && item->isKind(NodeKind::State)) {
            regions[*visit.parent].owner = owner;
        }
    }
    for (std::size_t index = 0; index < visits.size() && !regions.empty(); ++index) {
        const NodeItem* item = shownItem(visits[index].id);
        int levels = regions.contains(index) ? 1 : 0;
        Id target; // Of the transition that it is, or hangs below.
        for (std::size_t below = index; item != nullptr && visits[below].parent;
             below = visits[below].parent.value_or(0)) {
            const std::size_t above = visits[below].parent.value_or(0);
            const bool isTransition = graph.nodes.at(visits[below].id).type == "transition";
            target = isTransition ? targetState(graph.nodes.at(visits[below].id)) : target;
            // A transition lies in a frame only if both its ends do.
            if (regions.contains(above) && !isTransition &&
                isBelow(visits, findIn(indices, target), above)) {
                RegionFrame& region = regions.at(above);
                region.members.push_back(item);
                region.innerLevels = std::max(region.innerLevels, levels++);
            }
        }
    }
    std::vector<RegionFrame> frames;
    for (auto& [index, region] : regions) {
        region.area = region.measure();
        frames.push_back(std::move(region));
    }
    return frames;
}

void paintDotGrid(QPainter& painter, const QRectF& area) {
    constexpr int pitch = 24;
    if (painter.transform().m11() <= 0.5) {
        return;
    }
    QPolygonF dots;
    const QRect cells = QRectF(area.topLeft() / pitch, area.size() / pitch).toAlignedRect();
    for (int y = cells.top(); y <= cells.bottom() + 1; ++y) {
        for (int x = cells.left(); x <= cells.right() + 1; ++x) {
            dots << QPointF(x, y) * pitch;
        }
    }
    painter.setPen(QPen(Theme::current().border, 1.6));
    painter.drawPoints(dots);
}

} // namespace sandtable
