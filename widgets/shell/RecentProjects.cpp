#include "widgets/shell/RecentProjects.h"

#include "project/files/ProjectFolder.h"
#include "widgets/common/Actions.h"
#include "widgets/common/QtText.h"
#include "widgets/shell/MenuCommands.h"

#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace sandtable {
namespace {

constexpr const char* recentKey = "recentProjects";
constexpr int mostRecentKept = 10;

// Read afresh each time, since another editor may have added to it.
QStringList storedFolders() {
    return QSettings().value(recentKey).toStringList();
}

} // namespace

RecentProjects::RecentProjects(QWidget& window)
    : QObject(&window), m_window(window), m_menu(new QMenu(tr("Open &Recent"), &window)) {
    m_menu->setProperty(transientMenu, true);
    m_menu->setToolTipsVisible(true);
    connect(m_menu, &QMenu::aboutToShow, this, &RecentProjects::fillMenu);
}

std::vector<RecentProjects::Item> RecentProjects::items() const {
    std::vector<Item> recent;
    for (const QString& folder : storedFolders()) {
        recent.push_back({folder, QDir(folder).dirName(), !holdsProject(toPath(folder))});
    }
    return recent;
}

void RecentProjects::remember(const FilePath& folder) {
    const QString path = QDir(toQt(toUtf8(folder))).canonicalPath();
    if (path.isEmpty()) {
        return;
    }
    QStringList folders = storedFolders();
    folders.removeAll(path);
    folders.prepend(path);
    store(folders.mid(0, mostRecentKept));
}

void RecentProjects::forget(const QString& folder) {
    QStringList folders = storedFolders();
    folders.removeAll(folder);
    store(folders);
}

void RecentProjects::choose(const QString& folder) {
    if (holdsProject(toPath(folder))) {
        Q_EMIT chosen(toPath(folder));
        return;
    }
    // Never forgotten unasked: it may be on a drive that is only unplugged.
    QMessageBox box(QMessageBox::Warning, tr("The Project Is Missing"), {}, {}, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.setText(tr("There is no project in %1 any more. If it has moved, use File > Open.")
                    .arg(QDir::toNativeSeparators(folder)));
    QPushButton* remove = box.addButton(tr("Remove from the List"), QMessageBox::AcceptRole);
    box.addButton(tr("Keep"), QMessageBox::RejectRole);
    box.setDefaultButton(remove);
    box.exec();
    if (box.clickedButton() == remove) {
        forget(folder);
    }
}

void RecentProjects::store(const QStringList& folders) {
    QSettings().setValue(recentKey, folders);
    Q_EMIT changed();
}

void RecentProjects::fillMenu() {
    m_menu->clear();
    const std::vector<Item> recent = items();
    for (const Item& item : recent) {
        // Two of one name are told apart by their folders.
        const bool isAmbiguous = std::ranges::count(recent, item.name, &Item::name) > 1;
        const QString path = QDir::toNativeSeparators(item.folder);
        const QString name = withPlainAmpersands(isAmbiguous ? path : item.name);
        m_menu
            ->addAction(item.isMissing ? tr("%1 (missing)").arg(name) : name, this,
                        [this, folder = item.folder] { choose(folder); })
            ->setToolTip(plainTip(path));
    }
    if (recent.empty()) {
        m_menu->addAction(tr("Projects that you open or save are listed here"))->setEnabled(false);
    } else {
        m_menu->addSeparator();
        m_menu->addAction(tr("&Clear the List"), this, [this] { store({}); });
    }
}

} // namespace sandtable
