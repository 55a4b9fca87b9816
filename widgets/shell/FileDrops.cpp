#include "widgets/shell/FileDrops.h"

#include "widgets/common/Dialogs.h"
#include "widgets/common/QtText.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QUrl>

namespace sandtable {

FileDrops::FileDrops(QWidget& window, std::vector<DroppableKind> kinds)
    : QObject(&window), m_window(window), m_kinds(std::move(kinds)) {
    window.setAcceptDrops(true);
    window.installEventFilter(this);
}

bool FileDrops::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove &&
        event->type() != QEvent::Drop) {
        return QObject::eventFilter(watched, event);
    }
    auto& drop = *static_cast<QDropEvent*>(event);
    if (!drop.mimeData()->hasUrls()) {
        return false;
    }
    // Never a move, after which the file manager would delete the file.
    drop.setDropAction(Qt::CopyAction);
    drop.accept();
    if (event->type() == QEvent::Drop) {
        // Later, or the file manager would hang for as long as a question is open here.
        QMetaObject::invokeMethod(
            this, [this, urls = drop.mimeData()->urls()] { takeAll(urls); }, Qt::QueuedConnection);
    }
    return true;
}

const DroppableKind* FileDrops::kindOf(const QUrl& url) const {
    const QFileInfo file(url.toLocalFile());
    const auto found = std::ranges::find_if(m_kinds, [&](const DroppableKind& kind) {
        return file.isDir() ? kind.takesFolders : kind.suffixes.contains(file.suffix().toLower());
    });
    return url.isLocalFile() && found != m_kinds.end() ? &*found : nullptr;
}

void FileDrops::takeAll(const QList<QUrl>& urls) {
    if (urls.size() > 1 && std::ranges::any_of(urls, [this](const QUrl& url) {
            return kindOf(url) != nullptr && kindOf(url)->comesAlone;
        })) {
        refuse(tr("Nothing was opened. Drop a project by itself, without other files."));
        return;
    }
    QStringList unknown;
    for (const QUrl& url : urls) {
        if (const DroppableKind* kind = kindOf(url)) {
            kind->take(toPath(url.toLocalFile()));
        } else {
            unknown << (url.isLocalFile() ? url.fileName() : url.toDisplayString());
        }
    }
    if (unknown.isEmpty()) {
        return;
    }
    constexpr int mostNamed = 5;
    const QString names = unknown.mid(0, mostNamed).join(", ");
    QString message =
        tr("Sandtable cannot use %1.\n\nFrom this computer, you can drop:")
            .arg(unknown.size() > mostNamed
                     ? tr("%1 and %2 more").arg(names, QString::number(unknown.size() - mostNamed))
                     : names);
    for (const DroppableKind& kind : m_kinds) {
        message += "\n  •  " + kind.description;
    }
    refuse(message);
}

void FileDrops::refuse(const QString& message) {
    showPlainMessage(&m_window, QMessageBox::Information, tr("Cannot Use What Was Dropped"),
                     message);
}

} // namespace sandtable
