#include "widgets/level/commands/BrushCommands.h"

#include "project/edits/ObjectEdits.h"
#include "project/painting/Stamps.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QInputDialog>
#include <QMenu>

namespace sandtable {

BrushCommands::BrushCommands(LevelView& view, QMenu& menu) : LevelCommands(view) {
    const auto growing = [this](int cells) {
        return [this, cells] {
            choices().size = std::clamp(choices().size + cells, 1, ToolChoices::largestBrush);
            Q_EMIT choices().changed();
        };
    };
    addOnCanvas(
        menu,
        {"brushLarger", tr("&Larger Brush"), tr("Paint one cell wider."), {}, Qt::Key_BracketRight},
        growing(1));
    addOnCanvas(menu,
                {"brushSmaller",
                 tr("S&maller Brush"),
                 tr("Paint one cell narrower."),
                 {},
                 Qt::Key_BracketLeft},
                growing(-1));
    menu.addSeparator();
    addMirrors(menu);
    menu.addSeparator();
    add(
        menu,
        {"saveStamp", tr("&Save Stamp…"),
         tr("Keep the selected cells, or the stamp in hand, in the palette."),
         iconOf(ObjectKind::Stamp)},
        [this] {
            const std::string free =
                unusedName(session().project(), ObjectKind::Stamp, {}, tr("Stamp").toStdString());
            saveAs(QInputDialog::getText(this->view().window(), tr("Save Stamp"), tr("Name:"),
                                         QLineEdit::Normal, toQt(free))
                       .trimmed());
        },
        [this] { return hasStamp(); });
    addSlots(*menu.addMenu(tr("&Numbered Stamps")));
}

void BrushCommands::addMirrors(QMenu& menu) {
    for (const auto& [mirror, name, text] :
         {std::tuple{Mirror::None, "mirrorNone", tr("No Mirror")},
          {Mirror::LeftRight, "mirrorLeftRight", tr("Mirror Left and Right")},
          {Mirror::TopBottom, "mirrorTopBottom", tr("Mirror Top and Bottom")},
          {Mirror::FourWays, "mirrorFourWays", tr("Mirror Four Ways")},
          {Mirror::HalfTurn, "mirrorHalfTurn", tr("Mirror by a Half Turn")}}) {
        QAction* action =
            add(menu, {name, text, tr("How painting is repeated about the middle of the level.")},
                [this, chosen = mirror] {
                    choices().mirror = chosen;
                    Q_EMIT choices().changed();
                });
        action->setCheckable(true);
        action->setChecked(choices().mirror == mirror);
        connect(&choices(), &ToolChoices::changed, action,
                [this, action, own = mirror] { action->setChecked(choices().mirror == own); });
    }
}

void BrushCommands::addSlots(QMenu& menu) {
    for (int number = 1; number <= 9; ++number) {
        const auto key = static_cast<Qt::Key>(Qt::Key_0 + number);
        // Not translated: the name in the project is what a number finds.
        const QString name = QString("Stamp %1").arg(number);
        const auto saved = [this, text = name.toStdString()] {
            return std::ranges::find(session().project().settings->stamps, text,
                                     [](const auto& entry) { return entry.second.name; });
        };
        addOnCanvas(
            menu,
            {QString("storeStamp%1").arg(number),
             tr("Save as Stamp %1").arg(number),
             tr("Keep the selected cells, or the stamp in hand, under this number."),
             {},
             Qt::CTRL | key},
            [this, name] { saveAs(name); }, [this] { return hasStamp(); });
        addOnCanvas(
            menu,
            {QString("recallStamp%1").arg(number),
             tr("Paint with Stamp %1").arg(number),
             tr("Take up the stamp that was saved under this number."),
             {},
             key},
            [this, saved] { choices().chooseStamp(saved()->second.stamp, saved()->first); },
            [this, saved] { return saved() != session().project().settings->stamps.end(); });
    }
}

bool BrushCommands::hasStamp() const {
    return choices().selectedCells() || choices().stampInUse() != nullptr;
}

void BrushCommands::saveAs(const QString& name) {
    if (name.isEmpty() || !hasStamp()) {
        return;
    }
    const std::optional<CellRect> cells = choices().selectedCells();
    const Stamp stamp = cells ? captureStamp(session().project(), context().canvas(), *cells)
                              : *choices().stampInUse();
    session().apply(tr("Save Stamp"),
                    [&](Project& project) { saveStamp(project, name.toStdString(), stamp); });
    report(tr("\"%1\" is in the palette, under Stamps.").arg(name));
}

} // namespace sandtable
