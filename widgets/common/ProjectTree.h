#pragma once

#include "widgets/common/Session.h"

#include <QTreeWidget>

namespace sandtable {

/// The project's settings, documents and tables. Choosing a row selects it.
class ProjectTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit ProjectTree(Session& session);

private:
    using Row = std::pair<ObjectRef, std::string>;

    void refresh();
    void showSelection();

    Session& m_session;
    std::map<ObjectKind, QTreeWidgetItem*> m_groups;
    QTreeWidgetItem* m_settingsItem;
    std::vector<Row> m_rows;
    std::map<const QTreeWidgetItem*, ObjectRef> m_objects;
};

} // namespace sandtable
