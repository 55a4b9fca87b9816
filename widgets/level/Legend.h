#pragma once

#include <QColor>
#include <QRect>
#include <QString>

#include <vector>

class QPainter;

namespace sandtable {

inline constexpr int legendHeight = 24;

/// What the colours on a canvas mean.
using Legend = std::vector<std::pair<QColor, QString>>;

/// Along the bottom of `canvas`. What does not fit is left out.
void paintLegend(QPainter& painter, const QRect& canvas, const Legend& legend);

} // namespace sandtable
