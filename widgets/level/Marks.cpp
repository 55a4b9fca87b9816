#include "widgets/level/Marks.h"

#include "widgets/common/Icons.h"

#include <QPainter>
#include <QPainterPath>

namespace sandtable {
namespace {

constexpr int widestPlateText = 300;

QFont plateFont(const QPainter& painter) {
    QFont small = painter.font();
    small.setPixelSize(10);
    return small;
}

QIcon emblemOf(Form form) {
    const std::map<Form, QString> names{{Form::DirectionalLight, "sun"},
                                        {Form::PointLight, "lamp"},
                                        {Form::SpotLight, "spot"},
                                        {Form::Sky, "sky"},
                                        {Form::Particles, "particles"}};
    return icon(names.at(form), &Theme::path);
}

} // namespace

QSizeF plateSize(const QPainter& painter, const QString& text) {
    const int width = QFontMetrics(plateFont(painter)).horizontalAdvance(text);
    return {std::min(width, widestPlateText) + 8.0, 14.0};
}

void paintPlate(QPainter& painter, const QPointF& top, const QString& text, bool emphasised) {
    painter.save();
    painter.setFont(plateFont(painter));
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideMiddle, widestPlateText);
    const QSizeF size = plateSize(painter, shown);
    const QRectF box(top - QPointF(size.width() / 2, 0), size);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(Theme::dark().canvas, emphasised ? 230 : 170));
    painter.drawRoundedRect(box, 3, 3);
    painter.setPen(Theme::dark().text);
    painter.drawText(box, Qt::AlignCenter, shown);
    painter.restore();
}

void paintEmblem(QPainter& painter, const QPointF& centre, Form form, const QColor& colour) {
    painter.save();
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(Theme::dark().panel);
    painter.drawEllipse(centre, emblemRadius, emblemRadius);
    emblemOf(form).paint(&painter, QRect(centre.toPoint() - QPoint(7, 7), QSize(14, 14)));
    painter.restore();
}

void paintArrowTip(QPainter& painter, const QPointF& from, const QPointF& tip,
                   const QColor& colour) {
    const QPointF back = (from - tip) * (7 / std::max(QLineF(from, tip).length(), 1e-6));
    const QPointF aside = QPointF(back.y(), -back.x()) / 2;
    QPainterPath head;
    head.addPolygon(QPolygonF{tip, tip + back + aside, tip + back - aside});
    painter.fillPath(head, colour);
}

void paintReference(QPainter& painter, const QPointF& from, const QPointF& to,
                    const QString& label) {
    constexpr double clearance = 11;
    const QPointF along = to - from;
    const double length = QLineF(from, to).length();
    if (length < 3 * clearance) {
        return;
    }
    const QPointF bend = ((from + to) / 2) + (QPointF(along.y(), -along.x()) * 0.12);
    const auto drawnBack = [&](const QPointF& end) {
        return end + ((bend - end) * (clearance / QLineF(end, bend).length()));
    };
    QPainterPath curve(drawnBack(from));
    curve.quadTo(bend, drawnBack(to));
    const QColor colour = Theme::current().reference;
    painter.strokePath(curve, QPen(colour, 1.3));
    paintArrowTip(painter, bend, drawnBack(to), colour);
    if (!label.isEmpty() && length > 80) {
        paintPlate(painter, curve.pointAtPercent(0.5) - QPointF(0, 7), label);
    }
}

void paintMarquee(QPainter& painter, const QPolygonF& outline) {
    painter.save();
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Theme::dark().canvas, 1), QPen(Qt::white, 1, Qt::DashLine)}) {
        painter.setPen(pen);
        painter.drawPolygon(outline);
    }
    painter.restore();
}

QPolygonF outlineOf(const Viewport& view, const Block& block) {
    QPolygonF outline;
    for (const Vec3& corner : block.footprint()) {
        outline << view.toScreen(corner);
    }
    return outline;
}

} // namespace sandtable
