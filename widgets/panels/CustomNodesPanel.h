#pragma once

#include "widgets/common/ObjectList.h"

namespace sandtable {

/// The nodes that the game must supply, each followed by its ports.
class CustomNodesPanel : public ObjectList {
    Q_OBJECT

public:
    explicit CustomNodesPanel(Session& session);

private:
    void listNodes();
    QString standInOf(const Fields& declaration) const;
};

} // namespace sandtable
