#pragma once

#include "widgets/common/ObjectList.h"
#include "widgets/debug/Player.h"

namespace sandtable {

/// The keys that the graph shown can use. While playing, it shows the watched actor's values.
class BlackboardPanel : public ObjectList {
    Q_OBJECT

public:
    BlackboardPanel(Session& session, const Player& player);

private:
    void listKeys();
    void showValues();

    const Player& m_player;
    std::vector<Row> m_keys;
};

} // namespace sandtable
