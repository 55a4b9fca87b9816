#include "widgets/level/panels/Outliner.h"

#include "project/edits/Arranging.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/level/Parenting.h"

#include <QCollator>
#include <QDropEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTimer>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sandtable {

Outliner::Outliner(Session& session)
    : m_session(session), m_search(new QLineEdit), m_advice(plainLabel({}, "muted")),
      m_tree(new QTreeWidget) {
    m_search->setAccessibleName(tr("Search the level"));
    m_search->setPlaceholderText(tr("Search the level"));
    m_search->setToolTip(tr("By name, archetype or kind. Enter selects all that match."));
    m_search->setClearButtonEnabled(true);
    m_advice->setWordWrap(true);
    m_tree->setAccessibleName(tr("Outliner"));
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(12);
    m_tree->setUniformRowHeights(true);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setDragDropMode(QAbstractItemView::DragDrop);
    m_tree->viewport()->installEventFilter(this);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(8, 6, 8, 2);
    top->addWidget(m_search);
    top->addWidget(m_advice);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(m_tree, 1);

    connect(m_search, &QLineEdit::textChanged, this, &Outliner::refresh);
    connect(m_search, &QLineEdit::returnPressed, m_tree, &QTreeWidget::selectAll);
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &Outliner::takeSelection);
    connect(&session, &Session::projectChanged, this, &Outliner::refresh);
    connect(&session, &Session::selectionChanged, this, &Outliner::refresh);
}

void Outliner::startSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

void Outliner::showEvent(QShowEvent* /*event*/) {
    refresh();
}

std::vector<Outliner::Row> Outliner::listRows() const {
    const Project& project = m_session.project();
    const QString wanted = m_search->text().trimmed();
    std::vector<Row> rows;
    for (const ObjectRef& object : listPlaced(project, m_session.shownLevel())) {
        Row row{object, toQt(findName(project, object).value_or("")), toQt(nameOf(object.kind))};
        if (object.kind == ObjectKind::Actor) {
            const PlacedActor& actor = project.levels.at(object.document)->actors->at(object.id);
            const Id* parent = std::get_if<Id>(findIn(actor.placement.values, "parent"));
            row.what =
                toQt(findName(project, {ObjectKind::Archetype, actor.archetype}).value_or(""));
            row.parent = parent != nullptr ? *parent : Id();
        }
        if (row.name.contains(wanted, Qt::CaseInsensitive) ||
            row.what.contains(wanted, Qt::CaseInsensitive)) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

void Outliner::refresh() {
    if (!isVisible() || m_isFollowing) {
        return;
    }
    const QScopedValueRollback following(m_isFollowing, true);
    if (std::vector<Row> rows = listRows(); rows != m_rows) {
        m_rows = std::move(rows);
        rebuild();
    }
    m_advice->setVisible(m_rows.empty());
    m_advice->setText(
        m_search->text().isEmpty()
            ? tr("Nothing is placed yet. Choose something in the palette, and click the level.")
            : tr("Nothing here matches."));
    showSelection();
}

void Outliner::rebuild() {
    m_tree->clear();
    m_objects.clear();
    m_items.clear();
    QCollator natural(QLocale::English);
    natural.setNumericMode(true);
    std::vector<Row> rows = m_rows;
    std::ranges::stable_sort(rows, [&](const Row& one, const Row& other) {
        return one.object.kind != other.object.kind ? one.object.kind < other.object.kind
                                                    : natural(one.name, other.name);
    });
    for (const Row& row : rows) {
        auto* item = m_items[row.object] = new QTreeWidgetItem({row.name});
        item->setIcon(0, iconOf(row.object.kind));
        item->setToolTip(0, plainTip(tr("%1 (%2)").arg(row.name, row.what)));
        if (row.object.kind != ObjectKind::Actor) {
            item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        }
        m_objects[item] = row.object;
    }
    QList<QTreeWidgetItem*> top;
    for (const auto& [object, name, what, parent] : rows) {
        QTreeWidgetItem* const* above =
            findIn(m_items, ObjectRef{ObjectKind::Actor, parent, object.document});
        if (above != nullptr &&
            !isAncestor(*m_session.project().levels.at(object.document), object.id, object.id)) {
            (*above)->addChild(m_items.at(object));
        } else {
            top << m_items.at(object);
        }
    }
    m_tree->addTopLevelItems(top);
    m_tree->expandAll();
}

void Outliner::showSelection() {
    std::set<QTreeWidgetItem*> wanted;
    QTreeWidgetItem* latest = nullptr;
    for (const ObjectRef& object : m_session.selectedObjects()) {
        if (QTreeWidgetItem* const* item =
                findIn(m_items, PointRef::of(object).value_or(PointRef{object}).owner)) {
            wanted.insert(latest = *item);
        }
    }
    if (const QList<QTreeWidgetItem*> shown = m_tree->selectedItems();
        wanted == std::set(shown.begin(), shown.end())) {
        return;
    }
    // In runs and all at once: Qt compares each range that it is given with all the others.
    QItemSelection rows;
    for (QTreeWidgetItemIterator item(m_tree); *item != nullptr; ++item) {
        if (!wanted.contains(*item)) {
            continue;
        }
        const QModelIndex index = m_tree->indexFromItem(*item);
        if (!rows.isEmpty() && rows.back().bottomRight() == index.siblingAtRow(index.row() - 1)) {
            rows.back() = {rows.back().topLeft(), index};
        } else {
            rows.append(QItemSelectionRange(index));
        }
    }
    m_tree->setCurrentItem(latest, 0, QItemSelectionModel::Clear);
    m_tree->selectionModel()->select(rows, QItemSelectionModel::Select);
}

void Outliner::takeSelection() {
    if (m_isFollowing) {
        return;
    }
    const QScopedValueRollback following(m_isFollowing, true);
    std::vector<ObjectRef> objects;
    for (const QTreeWidgetItem* item : m_tree->selectedItems()) {
        objects.push_back(m_objects.at(item));
    }
    if (objects.size() == 1) {
        m_session.select(objects.front());
    } else {
        m_session.selectObjects(std::move(objects));
    }
    Q_EMIT revealed();
}

bool Outliner::eventFilter(QObject* watched, QEvent* event) {
    auto* drop = event->type() == QEvent::Drop ? static_cast<QDropEvent*>(event) : nullptr;
    if (drop == nullptr) {
        return QWidget::eventFilter(watched, event);
    }
    const ObjectRef* target = findIn(m_objects, m_tree->itemAt(drop->position().toPoint()));
    // Later, since the tree is still using the rows that this replaces.
    QTimer::singleShot(0, this,
                       [this, parent = target != nullptr && target->kind == ObjectKind::Actor
                                           ? target->id
                                           : Id()] {
                           setParents(m_session, m_session.selectedObjects(), parent);
                       });
    drop->setDropAction(Qt::IgnoreAction);
    QDragLeaveEvent leave;
    QCoreApplication::sendEvent(watched, &leave);
    return true;
}

} // namespace sandtable
