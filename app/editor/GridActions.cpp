#include "app/editor/GridActions.h"

#include "base/Limits.h"
#include "import/grids/GridLevels.h"
#include "project/compile/Resolve.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QSpinBox>

namespace sandtable {

GridActions::GridActions(QWidget& window, Session& session, FileActions& files)
    : QObject(&window), m_window(window), m_session(session), m_files(files),
      m_export(makeAction(
          this,
          {"exportGrid", tr("Export &Grid…"),
           tr("Write the ground of the level shown as the Vienna library's navmesh.txt.")},
          [this] { askToExport(); })),
      m_random(
          makeAction(this,
                     {"randomLevel", tr("Add Random Level…"),
                      tr("Add a level with walls scattered at random."), iconOf(ObjectKind::Level)},
                     [this] { askForRandomLevel(); })) {
    const auto refresh = [this] {
        m_random->setEnabled(!m_session.isRunning());
        m_export->setEnabled(!m_session.shownLevel().empty());
    };
    connect(&session, &Session::runningChanged, this, refresh);
    connect(&session, &Session::selectionChanged, this, refresh);
}

void GridActions::askForRandomLevel() {
    QDialog dialog(&m_window);
    dialog.setWindowTitle(tr("Add Random Level"));
    auto* form = new QFormLayout(&dialog);
    const auto ask = [&](const QString& label, const QString& unit, int value, int min, int max) {
        auto* box = new QSpinBox;
        box->setRange(min, max);
        box->setValue(value);
        box->setSuffix(unit);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setAccessibleName(label);
        form->addRow(label, box);
        return box;
    };
    const QSpinBox* width = ask(tr("Width"), tr(" cells"), 64, 1, limits::levelSide);
    const QSpinBox* height = ask(tr("Height"), tr(" cells"), 64, 1, limits::levelSide);
    const QSpinBox* walls = ask(tr("Walls"), tr(" %"), 25, 0, 100);
    const QSpinBox* seed = ask(tr("Seed"), {}, 0, 0, INT32_MAX);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() == QDialog::Accepted) {
        m_session.settle();
        m_worker.start([this, make = std::bind_front(
                                  randomGrid,
                                  unusedName(m_session.project(), ObjectKind::Level, {},
                                             tr("Random").toStdString()),
                                  width->value(), height->value(), walls->value(), seed->value())] {
            QMetaObject::invokeMethod(this, [this, grid = make()] { put(grid); });
        });
    }
}

void GridActions::put(const ForeignGrid& grid) {
    Result<ObjectRef> level = ObjectRef();
    m_session.apply(tr("Add Random Level"),
                    [&](Project& project) { level = putGridLevel(project, grid); });
    if (!level) {
        m_files.showProblem(tr("Cannot Add the Level"), level.error());
    } else if (level->kind == ObjectKind::Level) {
        m_session.select(*level);
        Q_EMIT reported(tr("Added the level \"%1\".").arg(toQt(grid.name)));
    }
}

void GridActions::askToExport() {
    const QString chosen = QFileDialog::getSaveFileName(
        &m_window, tr("Export Grid"), toQt(toUtf8(m_files.folder() / "navmesh.txt")),
        tr("Text files (*.txt)"));
    if (chosen.isEmpty()) {
        return;
    }
    const Result<void> written =
        writeExport(toPath(chosen),
                    writeViennaGrid(resolveTerrain(m_session.project(), m_session.shownLevel())),
                    m_files.folder());
    if (written) {
        Q_EMIT reported(tr("Exported %1.").arg(chosen));
    } else {
        m_files.showProblem(tr("Cannot Export"), written.error());
    }
}

} // namespace sandtable
