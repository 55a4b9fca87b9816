#pragma once

#include "widgets/debug/Player.h"

#include <QTreeWidget>

namespace sandtable {

/// What brains have logged since Play was pressed. A click selects the node that wrote a line.
class LogPanel : public QTreeWidget {
    Q_OBJECT

public:
    LogPanel(Session& session, const Player& player);

Q_SIGNALS:
    void firstLineAdded();
    /// After selecting it, so that a canvas can bring it into view.
    void revealed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void append(const std::vector<LogLine>& lines);
};

} // namespace sandtable
