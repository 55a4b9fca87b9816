#include "app/editor/RecordingActions.h"

#include "project/edits/ScenarioEdits.h"
#include "sim/debug/GameTrace.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Dialogs.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QFile>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>

namespace sandtable {
namespace {

QString recordingFilter() {
    return RecordingActions::tr("Sandtable recordings (*%1)").arg(toQt(recordingExtension));
}

} // namespace

RecordingActions::RecordingActions(Workbench& bench, FileActions& files)
    : QObject(&bench), m_bench(bench), m_files(files), m_player(bench.player()) {
    const QList<QAction*> savers{
        makeAction(this,
                   {"saveScenario", tr("Save Run as Scenario…"),
                    tr("Keep this run's inputs in the project, as a test."), icon("scenario")},
                   [this] { askToKeepAsScenario(); }),
        makeAction(this,
                   {"saveRecording", tr("Save Recording…"),
                    tr("Write this run to a file that repeats it without the project.")},
                   [this] { askToSave(); })};
    QMenu& menu = bench.menus().run;
    menu.addSeparator();
    menu.addActions(savers);
    menu.addAction(
        makeAction(this, {"openRecording", tr("Open Recording…"), tr("Repeat a run from a file.")},
                   [this] { askToOpen(); }));
    menu.addAction(
        makeAction(this,
                   {"followTrace", tr("Follow a Game's Trace…"),
                    tr("Watch the graphs of a running game, from the file that it writes.")},
                   [this] { askToFollow(); }));
    for (QAction* action : savers) {
        action->setEnabled(false);
        connect(&m_player, &Player::frameChanged, action,
                [this, action] { action->setEnabled(m_player.simulates()); });
    }
}

DroppableKind RecordingActions::droppable() {
    return {.description = tr("a recording: a %1 file").arg(toQt(recordingExtension)),
            .suffixes = {toQt(recordingExtension.substr(1))},
            .take = [this](const FilePath& path) { open(path); },
            .comesAlone = true};
}

DroppableKind RecordingActions::droppableTraces() {
    return {.description = tr("a game's trace: a %1 file").arg(toQt(traceExtension)),
            .suffixes = {toQt(traceExtension.substr(1))},
            .take = [this](const FilePath& path) { follow(path); },
            .comesAlone = true};
}

void RecordingActions::askToFollow() {
    if (const QString file =
            QFileDialog::getOpenFileName(&m_bench, tr("Follow a Game's Trace"), {},
                                         tr("Sandtable traces (*%1)").arg(toQt(traceExtension)));
        !file.isEmpty()) {
        follow(toPath(file));
    }
}

void RecordingActions::follow(const FilePath& path) {
    constexpr qint64 longestHeader = 4096;
    GameTrace header(toUtf8(path));
    QFile file(toQt(toUtf8(path)));
    const Result<void> read =
        file.open(QIODevice::ReadOnly)
            ? header.append(file.readLine(longestHeader).toStdString() + '\n')
            : failure({.code = "file.unreadable",
                       .message = "It cannot be read: " + file.errorString().toStdString() + '.',
                       .file = toUtf8(path)});
    if (!read) {
        m_files.showProblem(tr("Cannot Follow the Trace"), read.error());
        return;
    }
    m_player.stop();
    Session& session = m_bench.session();
    const bool isElsewhere = !header.level().empty() && header.level() != session.shownLevel();
    if (isElsewhere && session.project().levels.contains(header.level())) {
        session.select(ObjectRef{ObjectKind::Level, header.level()});
    } else if (isElsewhere) {
        Q_EMIT m_bench.reported(
            tr("The trace is of a level that this project lacks, so it is shown on this one."));
    }
    m_player.follow(path);
}

void RecordingActions::askToOpen() {
    if (const QString file =
            QFileDialog::getOpenFileName(&m_bench, tr("Open Recording"), {}, recordingFilter());
        !file.isEmpty()) {
        open(toPath(file));
    }
}

void RecordingActions::open(const FilePath& path) {
    m_worker.start([this, path] {
        const Result<Recording> read = readFile(path).and_then(
            [&](const std::string& bytes) { return unpackRecording(bytes, toUtf8(path)); });
        QMetaObject::invokeMethod(this, [this, read] {
            if (read) {
                m_player.open(*read, 0);
            } else {
                m_files.showProblem(tr("Cannot Open the Recording"), read.error());
            }
        });
    });
}

void RecordingActions::askToSave() {
    m_player.pause();
    const QString file =
        askWhereToSave(&m_bench, tr("Save Recording"), tr("run") + toQt(recordingExtension),
                       recordingFilter(), toQt(recordingExtension.substr(1)));
    if (file.isEmpty()) {
        return;
    }
    m_player.consult([this, file](const Timeline& timeline, const WorkContext& /*work*/) {
        return
            [this, file, written = writeFile(toPath(file), packRecording(timeline.recording()))] {
                if (written) {
                    Q_EMIT m_bench.reported(tr("Saved the recording as %1.").arg(file));
                } else {
                    m_files.showProblem(tr("Cannot Save the Recording"), written.error());
                }
            };
    });
}

void RecordingActions::askToKeepAsScenario() {
    m_player.pause();
    Recording run = m_player.status().script->recording;
    run.ticks = m_player.status().end;
    const QString name = QInputDialog::getText(&m_bench, tr("Save Run as Scenario"), tr("Name:"),
                                               QLineEdit::Normal, tr("Scenario"))
                             .trimmed();
    if (!name.isEmpty()) {
        ObjectRef added;
        m_bench.session().apply(tr("Add Scenario"), [&](Project& project) {
            added = addScenario(project, name.toStdString(), run);
        });
        m_bench.session().select(added);
    }
}

} // namespace sandtable
