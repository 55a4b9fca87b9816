#include "widgets/common/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontInfo>
#include <QPalette>

namespace sandtable {
namespace {

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.raised, theme.panel);
    palette.setColor(QPalette::Base, theme.field);
    palette.setColor(QPalette::AlternateBase, theme.raised);
    palette.setColor(QPalette::Highlight, theme.selection);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QFile file(":/themes/editor.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [token, colour] : {std::pair{"@panel", theme.panel},
                                        {"@canvas", theme.canvas},
                                        {"@raised", theme.raised},
                                        {"@field", theme.field},
                                        {"@border", theme.border},
                                        {"@text", theme.text},
                                        {"@muted", theme.muted},
                                        {"@accent", theme.accent},
                                        {"@error", theme.error},
                                        {"@warning", theme.warning},
                                        {"@selection", theme.selection}}) {
        sheet.replace(token, colour.name());
    }
    return sheet;
}

} // namespace

const Theme& Theme::dark() {
    static const Theme theme{.canvas = 0x14171c,
                             .panel = 0x1e222a,
                             .raised = 0x2a303b,
                             .field = 0x171a20,
                             .border = 0x343b48,
                             .text = 0xe3e7ee,
                             .muted = 0x929cad,
                             .accent = 0x5aa2ff,
                             .selection = 0x2b4a75,
                             .error = 0xff6b6b,
                             .warning = 0xf0b44c,
                             .success = 0x5fd38d,
                             .running = 0xffc83d,
                             .composite = 0x7fb2ff,
                             .decorator = 0xf08fc8,
                             .condition = 0x56d4c4,
                             .action = 0xb79cff,
                             .state = 0x9ccf6a,
                             .wire = 0x68707d};
    return theme;
}

const Theme& Theme::light() {
    static const Theme theme{.canvas = 0xe6e9ee,
                             .panel = 0xf6f7f9,
                             .raised = 0xffffff,
                             .field = 0xffffff,
                             .border = 0xc9cfd9,
                             .text = 0x1d232d,
                             .muted = 0x626c7c,
                             .accent = 0x1d6fe0,
                             .selection = 0xcbdffb,
                             .error = 0xcf2e2e,
                             .warning = 0xa86a00,
                             .success = 0x188a48,
                             .running = 0xd98a00,
                             .composite = 0x2467cc,
                             .decorator = 0xb8357f,
                             .condition = 0x0d8a7c,
                             .action = 0x6f46d6,
                             .state = 0x4a8212,
                             .wire = 0x8a93a1};
    return theme;
}

const Theme& Theme::current() {
    return QApplication::palette().color(QPalette::Window) == light().panel ? light() : dark();
}

void Theme::apply() const {
    // DejaVu is what a desktop without a font of its own falls back to, and is too wide for panels.
    if (QFontInfo(QApplication::font()).family().startsWith("DejaVu") &&
        QFontDatabase::hasFamily("Inter")) {
        QApplication::setFont(QFont("Inter", 9));
    }
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(*this));
    qApp->setStyleSheet(styleSheetOf(*this));
}

} // namespace sandtable
