#pragma once

#include "widgets/level/Viewport.h"

#include <QCoreApplication>
#include <QWidget>

namespace sandtable {

class LevelView;

/// The whole storey in a corner of the view, with the part that is in sight. A drag on it pans.
class LevelMinimap : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LevelMinimap)

public:
    explicit LevelMinimap(LevelView& view);

    /// It shows only if it is wanted, and some of the level is out of sight.
    void follow(bool isWanted);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* /*event*/) override {}

private:
    Viewport ownViewport() const;

    LevelView& m_view;
};

} // namespace sandtable
