#include "widgets/level/play/StudyPainter.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace sandtable {
namespace {

/// From a faint violet through red to a solid yellow.
QColor colourOfHeat(float share) {
    return QColor::fromHsvF(std::fmod(0.76F + (0.39F * share), 1.0F), 0.85F, 0.7F + (0.3F * share),
                            0.35F + (0.55F * share));
}

} // namespace

void paintHeat(QPainter& painter, const Viewport& view, const HeatGrid& grid, Heat heat,
               Legend& legend) {
    const float most = grid.values.empty() ? 0 : std::ranges::max(grid.values);
    if (most <= 0) {
        legend.insert(legend.begin(),
                      {colourOfHeat(0), QObject::tr("Nothing for the heat map yet")});
        return;
    }
    QImage image(grid.columns, grid.rows, QImage::Format_ARGB32);
    auto value = grid.values.begin();
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column, ++value) {
            // By the root, since one place where someone stood long would wash out all the rest.
            image.setPixel(column, row,
                           *value > 0 ? colourOfHeat(std::sqrt(*value / most)).rgba() : 0);
        }
    }
    painter.drawImage(
        QRectF(view.toScreen(grid.corner),
               view.toScreen(grid.corner + (Vec2(grid.columns, grid.rows) * grid.side))),
        image);
    const QStringList units{QObject::tr("%1 s there"), QObject::tr("%1 s in sight"),
                            QObject::tr("%1 died"), QObject::tr("%1 s lost")};
    const auto entryFor = [&](float amount) -> Legend::value_type {
        return {colourOfHeat(std::sqrt(amount / most)),
                units[static_cast<int>(heat)].arg(amount, 0, 'g', 3)};
    };
    legend.insert(legend.begin(), entryFor(most));
    if (const float some = heat == Heat::Deaths ? std::ceil(most / 4) : most / 4; some < most) {
        legend.insert(legend.begin(), entryFor(some));
    }
}

void paintFork(DebugDraw& draw, const ForkReport& fork, std::int64_t tick, Legend& legend) {
    if (fork.trails.empty()) {
        return;
    }
    const QColor before = Theme::current().door;
    const QColor after = Theme::current().trigger;
    legend.insert(legend.begin(),
                  {{before, QObject::tr("Before the fork")}, {after, QObject::tr("After it")}});
    QPainter& painter = draw.painter();
    for (const Trail& trail : fork.trails) {
        for (const auto& [points, pen] : {std::pair{&trail.after, QPen(after, 2)},
                                          {&trail.before, QPen(before, 2, Qt::DashLine)}}) {
            painter.setPen(pen);
            draw.polyline(*points);
        }
        if (const std::int64_t point = (tick - fork.from) / ForkReport::stride;
            tick >= fork.from && point < std::ssize(trail.before)) {
            painter.setPen(QPen(before, 1.5));
            painter.setBrush(withAlpha(before, 90));
            draw.dot(trail.before[point], 6);
        }
    }
}

void paintSightMark(DebugDraw& draw, const SightMark& mark) {
    const QPointF end = draw.toScreen(mark.endsAt);
    const QColor alert = Theme::current().alert;
    QPainter& painter = draw.painter();
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Qt::white, 2));
    draw.line(mark.eye, mark.endsAt);
    painter.setPen(QPen(alert, 2, Qt::DotLine));
    draw.line(mark.endsAt, mark.target);
    draw.dot(mark.target, 12);
    for (const QPen& pen : {QPen(Qt::black, 6), QPen(alert, 3)}) {
        painter.setPen(pen);
        if (mark.isBlocked) {
            painter.drawLine(end + QPointF(-6, -6), end + QPointF(6, 6));
            painter.drawLine(end + QPointF(-6, 6), end + QPointF(6, -6));
        }
    }
}

} // namespace sandtable
