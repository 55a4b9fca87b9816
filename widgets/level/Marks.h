#pragma once

#include "base/Shapes.h"
#include "bundle/looks/Appearance.h"
#include "widgets/level/Viewport.h"

#include <QColor>
#include <QPolygonF>

class QPainter;

namespace sandtable {

// Small things that several painters and tools draw. Each leaves the painter as it found it.

/// Of a marker, a spawner or a timer, in pixels.
inline constexpr double pinRadius = 8;
inline constexpr double emblemRadius = 10;

/// What stands for a light, the sky or particles.
void paintEmblem(QPainter& painter, const QPointF& centre, Form form, const QColor& colour);

/// Text on a dark plate, which reads on any floor. `top` is the middle of its upper edge.
void paintPlate(QPainter& painter, const QPointF& top, const QString& text, bool emphasised = true);
QSizeF plateSize(const QPainter& painter, const QString& text);
void paintArrowTip(QPainter& painter, const QPointF& from, const QPointF& tip,
                   const QColor& colour);
/// An arrow between two objects, which bows so that it does not hide one coming back.
void paintReference(QPainter& painter, const QPointF& from, const QPointF& to,
                    const QString& label);
/// A dashed line round a selection, in two colours so that it shows in either theme.
void paintMarquee(QPainter& painter, const QPolygonF& outline);

QPolygonF outlineOf(const Viewport& view, const Block& block);

} // namespace sandtable
