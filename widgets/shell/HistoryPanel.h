#pragma once

#include <QUndoView>

namespace sandtable {

class Session;

/// Every undo step. A click goes back, or forward, to just after one.
class HistoryPanel : public QUndoView {
    Q_OBJECT

public:
    explicit HistoryPanel(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace sandtable
