#pragma once

#include "base/Files.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace sandtable {

/// Says when a project's files may have changed: once they have been quiet for a moment, and when
/// the designer comes back to the window, since network drives tell nothing.
class FolderWatch : public QObject {
    Q_OBJECT

public:
    explicit FolderWatch(QWidget& window);

    /// Empty for none.
    void watch(const FilePath& folder);
    /// Gives the signal again in a moment.
    void remind() { m_quiet.start(); }

Q_SIGNALS:
    void stirred();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void renewWatches();

    FilePath m_folder;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
};

} // namespace sandtable
