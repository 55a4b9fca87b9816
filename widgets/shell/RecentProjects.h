#pragma once

#include "base/Files.h"

#include <QObject>

class QMenu;
class QWidget;

namespace sandtable {

/// The projects that were opened or saved last, which are kept in the settings.
class RecentProjects : public QObject {
    Q_OBJECT

public:
    struct Item {
        QString folder;
        QString name;
        bool isMissing = false;
    };

    explicit RecentProjects(QWidget& window);

    /// The latest first.
    std::vector<Item> items() const;
    QMenu& menu() const { return *m_menu; }
    void remember(const FilePath& folder);
    void forget(const QString& folder);
    /// For one that is missing, it offers to forget it instead.
    void choose(const QString& folder);

Q_SIGNALS:
    void chosen(const sandtable::FilePath& folder);
    void changed();

private:
    void store(const QStringList& folders);
    void fillMenu();

    QWidget& m_window;
    QMenu* m_menu;
};

} // namespace sandtable
