#include "app/editor/WelcomeWiring.h"

#include "app/editor/FileActions.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/shell/RecentProjects.h"
#include "widgets/shell/WelcomePage.h"

#include <QMenu>
#include <QStackedWidget>

namespace sandtable {

WelcomeWiring::WelcomeWiring(QStackedWidget& pages, Workbench& bench, FileActions& files,
                             const QAction& findCommand)
    : QObject(&pages), m_pages(pages), m_bench(bench), m_files(files), m_findCommand(findCommand),
      m_recent(new RecentProjects(pages)) {
    const QList<QAction*> fileActions = bench.menus().file.actions();
    const auto open = std::ranges::find(fileActions, "open", &QObject::objectName);
    m_open = *open;
    bench.menus().file.insertMenu(*std::next(open), &m_recent->menu());
    bench.menus().help.addAction(
        makeAction(this,
                   {"welcome", tr("&Welcome Page"), tr("Templates, samples and recent projects."),
                    icon("home")},
                   [this] {
                       if (!isShown()) {
                           m_bench.session().settle();
                           show(WayBack::Offered);
                       }
                   }));

    connect(m_recent, &RecentProjects::chosen, &files, &FileActions::openAsking);
    connect(&files, &FileActions::folderChosen, this,
            [this] { m_recent->remember(m_files.folder()); });
    connect(&bench.session(), &Session::projectChanged, this, &WelcomeWiring::leave);
    connect(&bench.session(), &Session::selectionChanged, this, &WelcomeWiring::leave);
    connect(&bench.session(), &Session::runningChanged, this, &WelcomeWiring::leave);
}

void WelcomeWiring::show(WayBack wayBack) {
    if (m_page == nullptr) {
        makePage();
    }
    m_page->offerReturnTo(wayBack == WayBack::Offered
                              ? std::optional(toQt(m_bench.session().project().settings->name))
                              : std::nullopt);
    turnTo(*m_page);
    m_page->setFocus();
}

bool WelcomeWiring::isShown() const {
    return m_pages.currentWidget() != &m_bench;
}

void WelcomeWiring::makePage() {
    m_page = new WelcomePage(*m_recent, m_findCommand);
    m_pages.addWidget(m_page);
    connect(m_page, &WelcomePage::startWanted, this, [this](const Project& project) {
        if (m_files.mayClose()) {
            m_files.startFrom(project);
        }
    });
    connect(m_page, &WelcomePage::openWanted, m_open, &QAction::trigger);
    connect(m_page, &WelcomePage::returnWanted, this, &WelcomeWiring::leave);
}

void WelcomeWiring::leave() {
    if (isShown()) {
        turnTo(m_bench);
        m_bench.documents().focusFront();
    }
}

void WelcomeWiring::turnTo(QWidget& page) {
    m_pages.setCurrentWidget(&page);
    // No key may change a project that cannot be seen.
    const Menus& menus = m_bench.menus();
    for (const QMenu* menu : {&menus.edit, &menus.view, &menus.project, &menus.level, &menus.graph,
                              &menus.run, &menus.window}) {
        menu->menuAction()->setEnabled(!isShown());
    }
    Q_EMIT shownOrLeft();
}

} // namespace sandtable
