#include "widgets/common/ObjectList.h"

#include "widgets/common/Advice.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

namespace sandtable {

ObjectList::ObjectList(Session& session, const QString& name) : m_session(session) {
    setAccessibleName(name);
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(40);
    const auto reveal = [this](QTreeWidgetItem* item) {
        m_session.select(ObjectRef(m_rows[indexOfTopLevelItem(item)].object));
        Q_EMIT revealed();
    };
    connect(this, &QTreeWidget::itemPressed, this, reveal);
    connect(this, &QTreeWidget::itemActivated, this, reveal);
    connect(&session, &Session::selectionChanged, this, &ObjectList::showSelection);
}

void ObjectList::setRows(std::vector<Row> rows) {
    if (rows == m_rows) {
        return;
    }
    // Rows are changed in place, so that values can follow a run without the list jumping.
    m_rows = std::move(rows);
    while (topLevelItemCount() > std::ssize(m_rows)) {
        delete takeTopLevelItem(topLevelItemCount() - 1);
    }
    for (int index = 0; index < std::ssize(m_rows); ++index) {
        const Row& row = m_rows[index];
        QTreeWidgetItem* item =
            index < topLevelItemCount() ? topLevelItem(index) : new QTreeWidgetItem(this);
        item->setIcon(0, iconOf(row.object.kind));
        item->setText(0, row.name);
        item->setText(1, row.detail);
        for (const int column : {0, 1}) {
            item->setToolTip(
                column,
                plainTip(QString("%1: %2\n%3").arg(row.name, row.detail, row.tip).trimmed()));
        }
    }
    shareWidth();
    showSelection();
}

void ObjectList::setAdvice(const QString& advice) {
    m_advice = advice;
    viewport()->update();
}

void ObjectList::showSelection() {
    const int current = indexOfTopLevelItem(currentItem());
    const auto isSelected = [this](const Row& row) { return m_session.selection() == row.object; };
    if (current < 0 || !isSelected(m_rows[current])) {
        setCurrentItem(topLevelItem(
            static_cast<int>(std::ranges::find_if(m_rows, isSelected) - m_rows.begin())));
    }
}

void ObjectList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_rows.empty()) {
        paintAdvice(*this, m_advice);
    }
}

void ObjectList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    shareWidth();
}

void ObjectList::shareWidth() {
    setColumnWidth(0, std::clamp(sizeHintForColumn(0) + 8, viewport()->width() * 2 / 5,
                                 viewport()->width() * 3 / 5));
    setColumnWidth(1, 1); // The last column stretches.
}

} // namespace sandtable
