#pragma once

#include "widgets/common/LiveCompiler.h"

#include <QTreeWidget>

namespace sandtable {

/// The project's problems. A click selects the object that one is about, and a button
/// applies its remedy where it has one.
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
    /// After that, for a problem at a place in the level.
    void located(const Vec3& place);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void list(const Problems& problems);
    void reveal(QTreeWidgetItem* item);
    QWidget* remedyButton(const Id& agentType, const Remedy& remedy);

    Session& m_session;
    Problems m_problems;
};

} // namespace sandtable
