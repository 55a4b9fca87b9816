#pragma once

#include "widgets/common/Session.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace sandtable {

/// All that is placed in the level shown, to search and select. Actors sit under their parents, and
/// can be dragged to another.
class Outliner : public QWidget {
    Q_OBJECT

public:
    explicit Outliner(Session& session);

    QTreeWidget& tree() const { return *m_tree; }
    void startSearch();

Q_SIGNALS:
    /// After selecting, so that the canvas can bring it into view.
    void revealed();

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Row {
        ObjectRef object;
        QString name;
        QString what; ///< Its archetype or kind, by which it is found too.
        Id parent;

        bool operator==(const Row&) const = default;
    };

    std::vector<Row> listRows() const;
    void refresh();
    void rebuild();
    void showSelection();
    void takeSelection();

    Session& m_session;
    QLineEdit* m_search;
    QLabel* m_advice;
    QTreeWidget* m_tree;
    std::vector<Row> m_rows;
    std::map<const QTreeWidgetItem*, ObjectRef> m_objects;
    std::map<ObjectRef, QTreeWidgetItem*> m_items;
    bool m_isFollowing = false;
};

} // namespace sandtable
