#include "widgets/shell/HistoryPanel.h"

#include "widgets/common/Advice.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Session.h"

#include <QStyledItemDelegate>

namespace sandtable {
namespace {

/// Greys the steps that are undone, and that the next edit would drop.
class StepDelegate final : public QStyledItemDelegate {
public:
    explicit StepDelegate(QUndoView& view) : QStyledItemDelegate(&view), m_view(view) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->decorationPosition = QStyleOptionViewItem::Right;
        if (index.row() > m_view.stack()->index()) {
            option->palette.setColor(QPalette::Text, Theme::current().muted);
            option->font.setItalic(true);
        }
    }

private:
    const QUndoView& m_view;
};

} // namespace

HistoryPanel::HistoryPanel(Session& session) : QUndoView(&session.undoStack()) {
    setAccessibleName(tr("History"));
    setEmptyLabel(tr("As opened"));
    setCleanIcon(icon("save", &Theme::muted));
    setItemDelegate(new StepDelegate(*this));
    setIconSize({14, 14});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(40);
    setToolTip(tr("Click a step to go back or forward to it. The disk marks the last save."));
}

void HistoryPanel::paintEvent(QPaintEvent* event) {
    QUndoView::paintEvent(event);
    if (stack() != nullptr && stack()->count() == 0) {
        paintAdvice(
            *this, tr("Each change that you make is listed here. Click one to go back to it."), 24);
    }
}

} // namespace sandtable
