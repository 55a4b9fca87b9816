#pragma once

#include "base/Files.h"

#include <QLabel>
#include <QString>
#include <QVariant>

namespace sandtable {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline FilePath toPath(const QString& path) {
    return pathFromUtf8(path.toStdString());
}

/// An id that an item of a list holds as text.
inline Id toId(const QVariant& text) {
    return Id(text.toString().toStdString());
}

/// Qt reads "[*]" in a window's title as the place for the mark of unsaved work. This keeps it
/// text.
inline QString plainTitle(QString text) {
    return text.replace("[*]", "[*][*]");
}

/// Qt takes a tooltip that looks like HTML for HTML. This keeps it text, and lets it wrap.
inline QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// A label that never reads its text as HTML. `style` is an object name from the style sheet.
inline QLabel* plainLabel(const QString& text = {}, const QString& style = {}) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(style);
    return label;
}

} // namespace sandtable
