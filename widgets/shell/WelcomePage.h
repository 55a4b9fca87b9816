#pragma once

#include "widgets/shell/StartingPoints.h"

#include <QScrollArea>

class QLabel;
class QListWidget;
class QPushButton;

namespace sandtable {

class RecentProjects;

/// Templates, samples and recent projects.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    /// The page mentions the shortcut of `findCommand`.
    WelcomePage(RecentProjects& recent, const QAction& findCommand);

    /// The name of the project that the page covers, or nothing if there is none to go back to.
    void offerReturnTo(const std::optional<QString>& project);

Q_SIGNALS:
    void startWanted(const sandtable::Project& project);
    void openWanted();
    void returnWanted();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeBanner();
    QLayout* makeCards(const QString& title, const QString& note,
                       const std::vector<StartingPoint>& starts);
    QLayout* makeRecent();
    void listRecent();

    RecentProjects& m_recent;
    QPushButton* m_return;
    QListWidget* m_list;
    QLabel* m_noRecent;
    QLabel* m_tip;
};

} // namespace sandtable
