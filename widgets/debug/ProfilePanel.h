#pragma once

#include "widgets/debug/Player.h"

#include <QWidget>

namespace sandtable {

/// The time that each system takes of a tick, and the memory that the timeline takes.
class ProfilePanel : public QWidget {
    Q_OBJECT

public:
    explicit ProfilePanel(const Player& player);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Player& m_player;
};

} // namespace sandtable
