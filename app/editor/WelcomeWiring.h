#pragma once

#include "app/editor/Workbench.h"

class QStackedWidget;

namespace sandtable {

class FileActions;
class RecentProjects;
class WelcomePage;

/// Puts the welcome page in the workbench's place and back, and keeps the recent projects.
class WelcomeWiring : public QObject {
    Q_OBJECT

public:
    WelcomeWiring(QStackedWidget& pages, Workbench& bench, FileActions& files,
                  const QAction& findCommand);

    enum class WayBack : std::uint8_t { Offered, None };
    void show(WayBack wayBack);
    void leave();
    bool isShown() const;

Q_SIGNALS:
    void shownOrLeft();

private:
    void makePage();
    void turnTo(QWidget& page);

    QStackedWidget& m_pages;
    Workbench& m_bench;
    FileActions& m_files;
    const QAction& m_findCommand;
    RecentProjects* m_recent;
    QAction* m_open = nullptr;
    WelcomePage* m_page = nullptr; ///< Null until it is first shown.
};

} // namespace sandtable
