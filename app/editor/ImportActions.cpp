#include "app/editor/ImportActions.h"

#include "import/trees/TreeWriter.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Dialogs.h"
#include "widgets/common/QtText.h"
#include "widgets/importing/ImportDialog.h"

#include <QFileDialog>
#include <QMenu>

namespace sandtable {
namespace {

QStringList importSuffixes() {
    QStringList suffixes;
    std::ranges::transform(importExtensions(), std::back_inserter(suffixes), toQt);
    return suffixes;
}

void showDifferences(QWidget& window, const Problems& warnings) {
    constexpr qsizetype mostShown = 4;
    QStringList lines;
    for (const Problem& warning : warnings) {
        lines << toQt(warning.message);
    }
    showPlainMessage(&window, QMessageBox::Warning, ImportActions::tr("Exported, With Differences"),
                     lines.mid(0, mostShown).join("\n\n"),
                     lines.size() > mostShown ? lines.join('\n') : QString());
}

} // namespace

ImportActions::ImportActions(QWidget& window, Session& session, FileActions& files,
                             const Jobs& jobs)
    : QObject(&window), m_window(window), m_session(session), m_files(files), m_jobs(jobs),
      m_import(makeAction(this,
                          {"import",
                           tr("&Import…"),
                           tr("Bring in a level, a tree, a mesh or actors from another tool."),
                           {},
                           Qt::CTRL | Qt::Key_I},
                          [this] { askToImport(); })),
      m_again(new QMenu(tr("Import A&gain"), &window)),
      m_exportTree(makeAction(
          this,
          {"exportTree", tr("Export &Tree as XML…"),
           tr("Write the graph shown, and those that it runs, for BehaviorTree.CPP and Groot.")},
          [this] { askToExportTree(); })) {
    m_again->setToolTipsVisible(true);
    connect(m_again, &QMenu::aboutToShow, this, &ImportActions::listEarlierImports);
    connect(&session, &Session::opened, this, &ImportActions::listEarlierImports);
    const auto refresh = [this] {
        // Before the menu is first shown, for the command palette.
        if (m_again->actions().size() != std::ssize(m_session.project().imports)) {
            listEarlierImports();
        }
        m_import->setEnabled(!m_session.isRunning());
        m_again->setEnabled(!m_session.isRunning() && !m_session.project().imports.empty());
        m_exportTree->setEnabled(!m_session.shownGraph().empty());
    };
    for (const auto signal :
         {&Session::runningChanged, &Session::selectionChanged, &Session::projectChanged}) {
        connect(&session, signal, this, refresh);
    }
}

QList<QAction*> ImportActions::fileActions() const {
    return {m_import, m_again->menuAction(), m_exportTree};
}

DroppableKind ImportActions::droppable() {
    return {.description =
                tr("a file to import: from Tiled, LDtk or Groot, a mesh, actor XML or a grid"),
            .suffixes = importSuffixes(),
            .take = [this](const FilePath& path) { importFile(path); }};
}

void ImportActions::askToImport() {
    const QStringList filters{
        tr("All that can be imported (*.%1)").arg(importSuffixes().join(" *.")),
        tr("Tiled maps (*.tmx *.tmj *.json)"),
        tr("LDtk projects (*.ldtk)"),
        tr("BehaviorTree.CPP and Groot (*.xml *.btproj)"),
        tr("Meshes (*.obj *.gltf *.glb *.fbx)"),
        tr("Characters and motion (*.bvh *.gltf *.glb *.fbx)"),
        tr("Actors, worlds and physics tables (*.xml)"),
        tr("Grids (*.map *.txt)"),
        tr("All files (*)")};
    if (const QString chosen =
            QFileDialog::getOpenFileName(&m_window, tr("Import"), {}, filters.join(";;"));
        !chosen.isEmpty()) {
        importFile(toPath(chosen));
    }
}

void ImportActions::importFile(const FilePath& file, const Id& record) {
    if (m_session.isRunning()) {
        Q_EMIT reported(tr("Stop the run to import a file."));
        return;
    }
    m_session.settle();
    const Project before = m_session.project();
    ImportDialog dialog(before,
                        {.file = file, .projectFolder = m_files.folder(), .updates = record},
                        m_jobs, &m_window);
    const Imported* imported = dialog.exec() == QDialog::Accepted ? dialog.imported() : nullptr;
    if (imported == nullptr) {
        return;
    }
    // Another program has changed the project's files meanwhile.
    if (m_session.project() != before) {
        importFile(file, record);
        return;
    }
    const QString name = toQt(toUtf8(file.filename()));
    m_session.apply(tr("Import %1").arg(name),
                    [&](Project& project) { project = imported->project; });
    if (!imported->documents.empty()) {
        m_session.select(imported->documents.front());
    }
    Q_EMIT reported(tr("Imported %1. Undo takes it back.").arg(name));
}

void ImportActions::listEarlierImports() {
    m_again->clear();
    for (const auto& [id, record] : m_session.project().imports) {
        const FilePath source = sourceOf(*record, m_files.folder());
        m_again
            ->addAction(withPlainAmpersands(toQt(toUtf8(source.filename()))), this,
                        [this, key = id] { importAgain(key); })
            ->setToolTip(plainTip(toQt(toUtf8(source))));
    }
}

void ImportActions::importAgain(const Id& record) {
    const ImportRecord* earlier = findDocument(m_session.project().imports, record);
    if (earlier == nullptr) {
        return;
    }
    QString file = toQt(toUtf8(sourceOf(*earlier, m_files.folder())));
    if (!QFileInfo::exists(file)) {
        file = QFileDialog::getOpenFileName(&m_window,
                                            tr("Where Is %1 Now?").arg(QFileInfo(file).fileName()));
    }
    if (!file.isEmpty()) {
        importFile(toPath(file), record);
    }
}

void ImportActions::askToExportTree() {
    m_session.settle();
    // Now, since a breakpoint may show another graph while the dialog is open.
    const TreeXml xml = writeTreeXml(m_session.project(), m_session.shownGraph());
    QString chosen = QFileDialog::getSaveFileName(
        &m_window, tr("Export Tree as XML"),
        toQt(toUtf8(m_files.folder() /
                    pathFromUtf8(m_session.shownGraph().text() + ".xml").filename())),
        tr("XML files (*.xml)"));
    if (chosen.isEmpty()) {
        return;
    }
    // Not if that is another file, which the dialog has not asked about replacing.
    if (QFileInfo(chosen).suffix().isEmpty() && !QFileInfo::exists(chosen + ".xml")) {
        chosen += ".xml";
    }
    if (const Result<void> written = writeExport(toPath(chosen), xml.text, m_files.folder());
        !written) {
        m_files.showProblem(tr("Cannot Export"), written.error());
        return;
    }
    Q_EMIT reported(tr("Exported %1.").arg(chosen));
    if (!xml.warnings.empty()) {
        showDifferences(m_window, xml.warnings);
    }
}

} // namespace sandtable
