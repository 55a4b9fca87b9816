#include "app/editor/safety/FolderWatch.h"

#include "project/Objects.h"
#include "project/files/ProjectText.h"
#include "widgets/common/QtText.h"

#include <QDirIterator>
#include <QEvent>

namespace sandtable {
namespace {

/// A folder's watch misses a file that is written in place, and a file's one that is replaced.
QSet<QString> pathsToWatch(const QDir& project) {
    QSet<QString> paths{project.path()};
    for (const QString& name : project.entryList({'*' + toQt(projectExtension)}, QDir::Files)) {
        paths << project.filePath(name);
    }
    std::vector folders = jsonFolders();
    folders.push_back(assetsFolder);
    for (const std::string_view name : folders) {
        const QString top = project.filePath(toQt(name));
        if (QFileInfo::exists(top)) {
            paths << top;
        }
        for (QDirIterator below(top, QDir::AllEntries | QDir::NoDotAndDotDot,
                                QDirIterator::Subdirectories);
             below.hasNext();) {
            const QString path = below.next();
            if (below.fileInfo().isDir() || path.endsWith(".json") ||
                isAssetFile(project.relativeFilePath(path).toStdString())) {
                paths << path;
            }
        }
    }
    return paths;
}

} // namespace

FolderWatch::FolderWatch(QWidget& window) {
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(std::chrono::milliseconds(400));
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &FolderWatch::remind);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &FolderWatch::remind);
    connect(&m_quiet, &QTimer::timeout, this, [this] {
        renewWatches();
        Q_EMIT stirred();
    });
    window.installEventFilter(this);
}

void FolderWatch::watch(const FilePath& folder) {
    m_folder = folder;
    renewWatches();
}

bool FolderWatch::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::WindowActivate) {
        remind();
    }
    return false;
}

void FolderWatch::renewWatches() {
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty()) {
        m_watcher.removePaths(old);
    }
    if (const QDir project(toQt(toUtf8(m_folder))); !m_folder.empty() && project.exists()) {
        m_watcher.addPaths(pathsToWatch(project).values());
    }
}

} // namespace sandtable
