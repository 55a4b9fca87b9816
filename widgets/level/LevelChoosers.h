#pragma once

#include "widgets/common/Pane.h"
#include "widgets/level/LevelView.h"

class QComboBox;
class QMenu;

namespace sandtable {

/// Which storey the level view shows, and whose navmesh. Each box is there only if there is a
/// choice.
class LevelChoosers : public QObject {
    Q_OBJECT

public:
    LevelChoosers(const Session& session, LevelView& view, PaneHeader& header, QMenu& menu);

private:
    using Choices = std::vector<std::pair<Id, QString>>;

    void refresh();
    static void offer(QComboBox& box, const Choices& choices, const Id& chosen);

    const Session& m_session;
    LevelView& m_view;
    QComboBox* m_storeys;
    QComboBox* m_agentTypes;
};

} // namespace sandtable
