#include "app/editor/ExportActions.h"

#include "base/Hash.h"
#include "project/export/Export.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Dialogs.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QSettings>

namespace sandtable {
namespace {

QString exportNews(const ExportFiles& written, const QString& path, bool isAfterSave) {
    QStringList news{(isAfterSave ? ExportActions::tr("Saved, and exported %1.")
                                  : ExportActions::tr("Exported %1."))
                         .arg(path)};
    if (written.files.size() > 1) {
        news << ExportActions::tr("Files beside it: %1.").arg(written.files.size() - 1);
    }
    for (const Problem& warning : written.warnings) {
        news << toQt(warning.message);
    }
    return news.join(' ');
}

} // namespace

ExportActions::ExportActions(QWidget& window, Session& session, const LiveCompiler& compiler,
                             FileActions& files, const Jobs& jobs)
    : m_window(window), m_session(session), m_compiler(compiler), m_files(files), m_jobs(jobs),
      m_export(makeAction(this,
                          {"export", tr("&Export…"), tr("Write the JSON file that a game runs."),
                           icon("export"), Qt::CTRL | Qt::Key_E},
                          [this] { askToExport(); })),
      m_settings(makeAction(
          this,
          {"exportSettings", tr("Export Se&ttings"),
           tr("Choose the game's axes, the levels, and what is written beside the export.")},
          [this] {
              m_session.select(ObjectRef());
              Q_EMIT settingsWanted();
          })),
      m_onSave(makeAction(this,
                          {"exportOnSave", tr("Export on E&very Save"),
                           tr("Keep the game's copy up to date, where you last exported it.")},
                          [this] {
                              m_onSave->setChecked(m_onSave->isChecked() &&
                                                   (!m_path.isEmpty() || askToExport()));
                              remember();
                          })) {
    m_onSave->setCheckable(true);
    // Two exports to one file must land in the order in which they were asked for.
    m_worker.setMaxThreadCount(1);
    connect(&session, &Session::opened, this, &ExportActions::recall);
    connect(&files, &FileActions::folderChosen, this, &ExportActions::remember);
    connect(&files, &FileActions::saved, this, [this] {
        if (m_onSave->isChecked()) {
            exportNow(true);
        }
    });
}

QString ExportActions::group() const {
    return m_files.folder().empty()
               ? QString()
               : QString("exports/%1").arg(hashOf(toUtf8(fullPathOf(m_files.folder()))), 0, 16);
}

void ExportActions::recall() {
    const QSettings stored;
    m_path = group().isEmpty() ? QString() : stored.value(group() + "/file").toString();
    m_onSave->setChecked(!m_path.isEmpty() && stored.value(group() + "/onSave").toBool());
}

void ExportActions::remember() const {
    if (!group().isEmpty() && !m_path.isEmpty()) {
        QSettings().setValue(group() + "/file", m_path);
        QSettings().setValue(group() + "/onSave", m_onSave->isChecked());
    }
}

bool ExportActions::askToExport() {
    m_session.settle();
    if (!m_compiler.isBusy() && hasErrors(m_compiler.latest().problems)) {
        Q_EMIT refused();
        return false;
    }
    const FilePath usual =
        m_files.folder() / pathFromUtf8(m_session.project().fileName).replace_extension(".json");
    const QString chosen =
        askWhereToSave(&m_window, tr("Export"), m_path.isEmpty() ? toQt(toUtf8(usual)) : m_path,
                       tr("JSON files (*.json)"), "json");
    if (chosen.isEmpty()) {
        return false;
    }
    m_path = chosen;
    remember();
    Q_EMIT reported(tr("Exporting…"));
    exportNow(false);
    return true;
}

void ExportActions::exportNow(bool isAfterSave) {
    m_worker.start([this, isAfterSave, path = m_path, folder = m_files.folder(),
                    project = m_session.project(),
                    options = CompileOptions{.previous = m_compiler.latest()}] {
        const Compilation compilation = compile(project, {m_jobs, m_cancel.get_token()}, options);
        const auto bundle = compilation.bundle();
        const Result<ExportFiles> written =
            bundle ? writeExportFiles(*bundle, exportSettingsOf(project), toPath(path), folder)
                   : failure(compilation.problems.front());
        const bool isDraft = isAfterSave && !bundle;
        QMetaObject::invokeMethod(this, [this, path, written, isDraft, isAfterSave] {
            if (isDraft) {
                Q_EMIT reported(tr(
                    "Saved. The export is as it was, until the errors under Problems are mended."));
            } else if (!written) {
                Q_EMIT reported({});
                m_files.showProblem(tr("Cannot Export"), written.error());
            } else {
                Q_EMIT reported(exportNews(*written, path, isAfterSave));
            }
        });
    });
}

} // namespace sandtable
