#pragma once

#include "brain/NodeType.h"
#include "widgets/common/Session.h"

class QMenu;
class QToolBar;

namespace sandtable {

class Inspector;

/// Undo, redo, rename and delete, and adding things to the project.
class EditActions : public QObject {
    Q_OBJECT

public:
    EditActions(Session& session, Inspector& inspector, QObject* parent);

    void addTo(QMenu& editMenu, QMenu& projectMenu, QToolBar& toolBar);
    QAction* addition(ObjectKind kind) const { return m_additionByKind.at(kind); }
    QAction* duplicateAction() const { return m_duplicate; }
    /// For context menus.
    QList<QAction*> selectionActions() const { return {m_rename, m_delete}; }

Q_SIGNALS:
    void reported(const QString& message);

private:
    void removeSelection();
    void duplicateSelection();
    void offerAdditions();
    /// Empty if the designer cancels.
    QString askForName(const QString& title, const QString& suggestion);
    void add(ObjectKind kind, QString name, GraphKind graphKind);
    void refresh();

    Session& m_session;
    Inspector& m_inspector;
    QAction* m_undo;
    QAction* m_redo;
    QAction* m_rename;
    QAction* m_delete;
    QAction* m_duplicate;
    QList<QAction*> m_additions;
    std::map<ObjectKind, QAction*> m_additionByKind;
};

} // namespace sandtable
