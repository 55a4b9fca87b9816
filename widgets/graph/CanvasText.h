#pragma once

#include <QFont>
#include <QStringList>

namespace sandtable {

QFont canvasFont(int pixels, QFont::Weight weight = QFont::Normal);

/// Broken between words where it can be. Only a text of more than a dozen lines is cut short.
QStringList wrapLines(const QString& text, const QFont& font, double width);

/// Below this zoom, text is too small to read and is left out.
inline constexpr double readableZoom = 0.3;

} // namespace sandtable
