#pragma once

#include "widgets/common/LiveCompiler.h"

#include <QTreeWidget>

namespace sandtable {

/// The project's problems. A click selects the object that one is about.
class ProblemsPanel : public QTreeWidget {
    Q_OBJECT

public:
    ProblemsPanel(Session& session, const LiveCompiler& compiler);

    /// "2 errors, 1 warning"; empty if there are none.
    QString summary() const;

Q_SIGNALS:
    void summaryChanged();
    /// After selecting it, so that a canvas can bring it into view.
    void revealed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void list(const Problems& problems);
    void reveal(QTreeWidgetItem* item);

    Session& m_session;
    Problems m_problems;
};

} // namespace sandtable
