#pragma once

#include "app/editor/Workbench.h"

namespace sandtable {

class ManualWindow;

/// The manual's entries in the Help menu.
class HelpActions : public QObject {
    Q_OBJECT

public:
    explicit HelpActions(Workbench& bench);

private:
    void open(const QString& topic);

    Workbench& m_bench;
    ManualWindow* m_manual = nullptr; ///< Made when it is first wanted.
};

} // namespace sandtable
