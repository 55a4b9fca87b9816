#include "widgets/common/ProjectTree.h"

#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

namespace sandtable {

ProjectTree::ProjectTree(Session& session)
    : m_session(session), m_settingsItem(new QTreeWidgetItem({tr("Settings")})) {
    setAccessibleName(tr("Project"));
    setHeaderHidden(true);
    setIndentation(14);
    for (const auto& [kind, title] : {std::pair{ObjectKind::Level, tr("Levels")},
                                      {ObjectKind::Graph, tr("Graphs")},
                                      {ObjectKind::Archetype, tr("Archetypes")},
                                      {ObjectKind::Material, tr("Materials")},
                                      {ObjectKind::Team, tr("Teams")},
                                      {ObjectKind::AgentType, tr("Agent types")},
                                      {ObjectKind::Key, tr("Keys")}}) {
        QTreeWidgetItem* group = m_groups[kind] = new QTreeWidgetItem(this, {title});
        group->setFlags(Qt::ItemIsEnabled);
        group->setExpanded(kind == ObjectKind::Level || kind == ObjectKind::Graph);
    }
    addTopLevelItem(m_settingsItem);
    setExpandsOnDoubleClick(false);

    connect(this, &QTreeWidget::itemClicked, this,
            [](QTreeWidgetItem* item) { item->setExpanded(!item->isExpanded()); });
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const ObjectRef* object = findIn(m_objects, selectedItems().value(0))) {
            m_session.select(ObjectRef(*object));
        }
    });
    connect(&session, &Session::projectChanged, this, &ProjectTree::refresh);
    connect(&session, &Session::selectionChanged, this, &ProjectTree::showSelection);
}

void ProjectTree::refresh() {
    std::vector<Row> rows;
    for (const auto& [kind, group] : m_groups) {
        for (const ObjectRef& object : listObjects(m_session.project(), kind)) {
            rows.emplace_back(object, findName(m_session.project(), object).value_or(""));
        }
    }
    std::ranges::stable_sort(rows, {}, &Row::second);
    if (rows == m_rows) {
        return;
    }
    m_rows = std::move(rows);
    m_objects.clear();
    for (const auto& [kind, group] : m_groups) {
        qDeleteAll(group->takeChildren());
    }
    m_objects[m_settingsItem] = {};
    for (const auto& [object, name] : m_rows) {
        auto* item = new QTreeWidgetItem(m_groups.at(object.kind), {toQt(name)});
        item->setIcon(0, iconOf(object.kind));
        m_objects[item] = object;
    }
    showSelection();
}

void ProjectTree::showSelection() {
    for (QTreeWidgetItemIterator item(this); *item != nullptr; ++item) {
        const ObjectRef* object = findIn(m_objects, *item);
        if (object != nullptr && m_session.isSelected(*object)) {
            setCurrentItem(*item, 0, QItemSelectionModel::ClearAndSelect);
            scrollToItem(*item);
            return;
        }
    }
    clearSelection();
}

} // namespace sandtable
