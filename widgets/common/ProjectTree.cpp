#include "widgets/common/ProjectTree.h"

#include "project/ComponentTypes.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

namespace sandtable {
namespace {

/// What is listed under it: a level's storeys and waypoints, a graph's keys, a custom node's ports,
/// a component's fields, a scenario's tables.
std::vector<ObjectRef> partsOf(const Project& project, const ObjectRef& object) {
    if (object.kind == ObjectKind::Level) {
        std::vector<ObjectRef> parts = listObjects(project, ObjectKind::Storey, object.id);
        std::ranges::move(listObjects(project, ObjectKind::WaypointGraph, object.id),
                          std::back_inserter(parts));
        return parts;
    }
    if (object.kind == ObjectKind::Scenario) {
        std::vector<ObjectRef> parts;
        for (const ScenarioTableKind& table : scenarioTableKinds()) {
            std::ranges::move(listObjects(project, table.kind, object.id),
                              std::back_inserter(parts));
        }
        return parts;
    }
    if (object.kind == ObjectKind::ComponentType) {
        return fieldsOfComponent(project, object.id);
    }
    if (object.kind != ObjectKind::Graph && object.kind != ObjectKind::CustomNode) {
        return {};
    }
    return listObjects(project,
                       object.kind == ObjectKind::Graph ? ObjectKind::LocalKey : ObjectKind::Port,
                       object.id);
}

/// What it is listed under, unless that is a group.
std::optional<ObjectRef> listedUnder(const Project& project, const ObjectRef& object) {
    if (object.kind == ObjectKind::ComponentField) {
        return ObjectRef{ObjectKind::ComponentType, componentOfField(project, object.id)};
    }
    if (object.document.empty()) {
        return std::nullopt;
    }
    if (isOfScenario(object.kind)) {
        return ObjectRef{ObjectKind::Scenario, object.document};
    }
    const ObjectKind ofDocument = liesInLevel(object.kind) ? ObjectKind::Level : ObjectKind::Graph;
    return ObjectRef{object.kind == ObjectKind::Port ? ObjectKind::CustomNode : ofDocument,
                     object.document};
}

} // namespace

ProjectTree::ProjectTree(Session& session)
    : m_session(session), m_settingsItem(new QTreeWidgetItem({tr("Settings")})) {
    setAccessibleName(tr("Project"));
    setHeaderHidden(true);
    setIndentation(14);
    for (const auto& [kind, title] : {std::pair{ObjectKind::Level, tr("Levels")},
                                      {ObjectKind::Graph, tr("Graphs")},
                                      {ObjectKind::Archetype, tr("Archetypes")},
                                      {ObjectKind::Scenario, tr("Scenarios")},
                                      {ObjectKind::Mesh, tr("Meshes")},
                                      {ObjectKind::Skeleton, tr("Skeletons")},
                                      {ObjectKind::Clip, tr("Clips")},
                                      {ObjectKind::Material, tr("Materials")},
                                      {ObjectKind::RenderMaterial, tr("Render materials")},
                                      {ObjectKind::DataLayer, tr("Data layers")},
                                      {ObjectKind::Tileset, tr("Tilesets")},
                                      {ObjectKind::Stamp, tr("Stamps")},
                                      {ObjectKind::MarkerType, tr("Marker types")},
                                      {ObjectKind::MarkerProperty, tr("Marker properties")},
                                      {ObjectKind::ComponentType, tr("Components")},
                                      {ObjectKind::PhysicsMaterial, tr("Physics materials")},
                                      {ObjectKind::Density, tr("Densities")},
                                      {ObjectKind::CollisionGroup, tr("Collision groups")},
                                      {ObjectKind::Team, tr("Teams")},
                                      {ObjectKind::Flock, tr("Flocks")},
                                      {ObjectKind::Tag, tr("Tags")},
                                      {ObjectKind::Weapon, tr("Weapons")},
                                      {ObjectKind::Control, tr("Controls")},
                                      {ObjectKind::AgentType, tr("Agent types")},
                                      {ObjectKind::Key, tr("Keys")},
                                      {ObjectKind::Enum, tr("Enums")},
                                      {ObjectKind::Event, tr("Events")},
                                      {ObjectKind::CustomNode, tr("Custom nodes")}}) {
        QTreeWidgetItem* group = m_groups[kind] = new QTreeWidgetItem(this, {title});
        group->setFlags(Qt::ItemIsEnabled);
        group->setExpanded(kind == ObjectKind::Level || kind == ObjectKind::Graph);
    }
    addTopLevelItem(m_settingsItem);
    setExpandsOnDoubleClick(false);

    connect(this, &QTreeWidget::itemClicked, this, [](QTreeWidgetItem* item) {
        item->setExpanded(item->parent() != nullptr || !item->isExpanded());
    });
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
            for (const ObjectRef& part : partsOf(m_session.project(), object)) {
                rows.emplace_back(part, findName(m_session.project(), part).value_or(""));
            }
        }
    }
    // Parts last, so that the rows that they go under exist by then.
    std::ranges::stable_sort(rows, {}, [this](const Row& row) {
        return std::pair(listedUnder(m_session.project(), row.first).has_value(),
                         std::string_view(row.second));
    });
    if (rows == m_rows) {
        return;
    }
    m_rows = std::move(rows);
    std::set<ObjectRef> expanded;
    for (const auto& [item, object] : m_objects) {
        if (item->isExpanded()) {
            expanded.insert(object);
        }
    }
    m_objects.clear();
    for (const auto& [kind, group] : m_groups) {
        qDeleteAll(group->takeChildren());
    }
    m_objects[m_settingsItem] = {};
    std::map<ObjectRef, QTreeWidgetItem*> items;
    for (const auto& [object, name] : m_rows) {
        const std::optional<ObjectRef> owner = listedUnder(m_session.project(), object);
        auto* item =
            new QTreeWidgetItem(owner ? items.at(*owner) : m_groups.at(object.kind), {toQt(name)});
        items[object] = item;
        item->setIcon(0, iconOf(object.kind));
        item->setExpanded(expanded.contains(object));
        m_objects[item] = object;
    }
    using enum ObjectKind;
    for (const ObjectKind rare :
         {Mesh, Skeleton, Clip, RenderMaterial, Tileset, Stamp, MarkerType, MarkerProperty,
          ComponentType, CollisionGroup, Flock, Tag, Weapon, Control, Scenario}) {
        m_groups.at(rare)->setHidden(m_groups.at(rare)->childCount() == 0);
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
