#pragma once

#include "widgets/common/Session.h"

#include <QTreeWidget>

namespace sandtable {

/// Rows that stand for objects of the project. A click selects one.
class ObjectList : public QTreeWidget {
    Q_OBJECT

public:
    struct Row {
        ObjectRef object;
        QString name;
        QString detail;
        QString tip;
        bool operator==(const Row&) const = default;
    };

    ObjectList(Session& session, const QString& name);

    void setRows(std::vector<Row> rows);
    /// Shown while there are no rows.
    void setAdvice(const QString& advice);

Q_SIGNALS:
    /// After selecting it, so that a canvas can bring it into view.
    void revealed();

protected:
    Session& session() const { return m_session; }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showSelection();
    void shareWidth();

    Session& m_session;
    std::vector<Row> m_rows;
    QString m_advice;
};

} // namespace sandtable
