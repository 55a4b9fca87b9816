#include "widgets/graph/CanvasText.h"

#include <QApplication>
#include <QFontMetricsF>
#include <QRegularExpression>
#include <QTextLayout>

namespace sandtable {

QFont canvasFont(int pixels, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Hinted letters keep their pixel widths, and so space unevenly when zoomed.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QStringList wrapLines(const QString& text, const QFont& font, double width) {
    constexpr int mostLines = 12;
    // So that a long name such as ComputePathToPose breaks between its words.
    static const QRegularExpression hump("(?<=\\p{Ll})(?=\\p{Lu})");
    const QChar mayBreak(0x200b);
    const QString plain = text.simplified().replace(hump, mayBreak);
    QTextLayout layout(plain, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        if (lines.size() + 1 == mostLines) {
            return lines << QFontMetricsF(font).elidedText(
                       plain.mid(line.textStart()).remove(mayBreak), Qt::ElideRight, width);
        }
        lines << plain.mid(line.textStart(), line.textLength()).remove(mayBreak).trimmed();
    }
    return lines;
}

} // namespace sandtable
