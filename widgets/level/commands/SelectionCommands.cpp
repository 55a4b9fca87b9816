#include "widgets/level/commands/SelectionCommands.h"

#include "project/edits/Arranging.h"
#include "project/edits/LevelClipboard.h"
#include "project/edits/ObjectEdits.h"
#include "project/painting/Stamps.h"
#include "widgets/common/QtText.h"
#include "widgets/level/Parenting.h"
#include "widgets/level/Selecting.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace sandtable {
namespace {

constexpr const char* levelObjectsMime = "application/x-sandtable-objects";
constexpr const char* levelCellsMime = "application/x-sandtable-cells";

} // namespace

SelectionCommands::SelectionCommands(LevelView& view, LevelTools& tools, QMenu& menu)
    : LevelCommands(view), m_tools(tools) {
    menu.addSeparator();
    addClipboardCommands(menu);
    menu.addSeparator();
    addTurningCommands(menu);
    addOnCanvas(
        menu,
        {"parentToLatest",
         tr("Parent to Last Selected"),
         tr("Make the other selected actors children of the one selected last."),
         {},
         Qt::CTRL | Qt::Key_P},
        [this] { parentToLatest(); },
        [this] {
            return std::ranges::count(selectedObjects(), ObjectKind::Actor, &ObjectRef::kind) > 1;
        });
}

void SelectionCommands::addClipboardCommands(QMenu& menu) {
    const Condition hasObjects = [this] { return !selectedObjects().empty(); };
    const Condition hasEither = [this, hasObjects] {
        return choices().selectedCells() || hasObjects();
    };
    addOnCanvas(
        menu,
        {"levelCut",
         tr("Cu&t"),
         tr("Copy the selected cells or objects, and delete them."),
         {},
         QKeySequence::Cut},
        [this] { cut(); }, hasEither);
    addOnCanvas(
        menu,
        {"levelCopy",
         tr("&Copy"),
         tr("Copy the selected cells or objects."),
         {},
         QKeySequence::Copy},
        [this] { copy(); }, hasEither);
    addOnCanvas(menu,
                {"levelPaste",
                 tr("&Paste"),
                 tr("Paste objects at the pointer, or take copied cells as a stamp."),
                 {},
                 QKeySequence::Paste},
                [this] { paste(); });
    addOnCanvas(
        menu,
        {"levelDuplicate",
         tr("Dup&licate"),
         tr("Put copies of the selected objects beside them."),
         {},
         Qt::CTRL | Qt::Key_D},
        [this] {
            pasteAndSelect(tr("Duplicate"), clipObjects(session().project(), selectedObjects()),
                           [this](const Vec2&) { return Vec2(context().cellSize()); });
        },
        hasObjects);
    addOnCanvas(menu,
                {"levelSelectAll",
                 tr("Select &All"),
                 tr("Select every object of the storey; or with a tool for cells, every cell."),
                 {},
                 QKeySequence::SelectAll},
                [this] { selectAll(); });
    addOnCanvas(
        menu,
        {"levelSelectNone",
         tr("Select N&one"),
         tr("Let go of the selected cells and objects."),
         {},
         Qt::CTRL | Qt::SHIFT | Qt::Key_A},
        [this] {
            choices().selection.reset();
            session().select(std::nullopt);
            Q_EMIT choices().changed();
        },
        hasEither);
}

void SelectionCommands::addTurningCommands(QMenu& menu) {
    const auto offer = [&](const char* name, const QString& text, QKeyCombination key,
                           Orientation how) {
        addOnCanvas(
            menu, {name, text, tr("Of the selected cells or objects, or of the stamp."), {}, key},
            [this, label = QString(text).remove('&'), how] { turn(label, how); },
            [this] {
                return choices().selectedCells() || stampInHand() != nullptr ||
                       !selectedObjects().empty();
            });
    };
    offer("flipAcross", tr("Flip &Horizontally"), Qt::Key_X, Orientation::leftToRight());
    offer("flipDown", tr("Flip &Vertically"), Qt::Key_Y, Orientation::topToBottom());
    offer("rotateRight", tr("Rotate R&ight"), Qt::Key_Z, Orientation::clockwise());
    offer("rotateLeft", tr("Rotate L&eft"), Qt::SHIFT | Qt::Key_Z, Orientation::anticlockwise());
}

std::vector<ObjectRef> SelectionCommands::selectedObjects() const {
    return selectedInLevel(session());
}

Stamp* SelectionCommands::stampInHand() const {
    return m_tools.uses().paint ? choices().stampInUse() : nullptr;
}

void SelectionCommands::copy() const {
    auto* mime = new QMimeData;
    if (const std::optional<CellRect> cells = choices().selectedCells()) {
        mime->setData(levelCellsMime, QByteArray::fromStdString(writeStampClipping(captureStamp(
                                          session().project(), context().canvas(), *cells))));
    } else {
        mime->setData(levelObjectsMime, QByteArray::fromStdString(writeLevelClipping(
                                            clipObjects(session().project(), selectedObjects()))));
    }
    QGuiApplication::clipboard()->setMimeData(mime);
}

void SelectionCommands::cut() {
    copy();
    if (choices().selection) {
        context().editSelectedCells(tr("Cut"), [this](CellSelection& cells, Project& project) {
            cells.clear(project, context().canvas());
        });
    } else if (context().mayEdit({Layer::Kind::Objects})) {
        session().apply(tr("Cut"), [this](Project& project) {
            removeObjects(project, withDescendants(project, selectedObjects()));
        });
    }
}

void SelectionCommands::paste() {
    const QMimeData* mime = QGuiApplication::clipboard()->mimeData();
    const auto refuse = [this](const Problem& problem) { report(toQt(problem.toString())); };
    if (mime != nullptr && mime->hasFormat(levelCellsMime)) {
        readStampClipping(mime->data(levelCellsMime).toStdString())
            .map([this](const Stamp& stamp) { choices().chooseStamp(stamp); })
            .or_else(refuse);
    } else if (mime != nullptr && mime->hasFormat(levelObjectsMime)) {
        readLevelClipping(mime->data(levelObjectsMime).toStdString())
            .map([this](const Level& clipping) {
                // By whole cells, so that the copies sit on the grid as the originals did.
                pasteAndSelect(tr("Paste"), clipping, [this](const Vec2& middle) {
                    const double cell = context().cellSize();
                    return glm::round((view().placeOfInterest() - middle) / cell) * cell;
                });
            })
            .or_else(refuse);
    } else {
        report(tr("The clipboard has no cells or objects of a level."));
    }
}

void SelectionCommands::pasteAndSelect(const QString& label, const Level& clipping,
                                       const std::function<Vec2(const Vec2&)>& offsetFrom) {
    if (!context().mayEdit({Layer::Kind::Objects})) {
        return;
    }
    m_tools.chooseSelect();
    std::vector<ObjectRef> copies;
    session().preview([&](Project& project) {
        copies = pasteObjects(project, session().shownLevel(), clipping);
    });
    if (const Box bounds = boundsOf(context().scene, copies); !bounds.isEmpty()) {
        // What was copied on another storey comes to the one shown.
        const double lift = context().scene.storey().elevation() -
                            context().scene.storeyAt(bounds.min.y).elevation();
        session().preview([&](Project& project) {
            arrange(project, copies, {.offset = {0, lift, 0}});
            arrange(project, copies,
                    {.offset = atHeight(offsetFrom(onGround(bounds.min + bounds.max) / 2.0), 0),
                     .heightAt = lift == 0 ? context().floorFollowing(copies) : nullptr});
        });
    }
    session().commitGesture(label);
    session().selectObjects(copies);
}

void SelectionCommands::selectAll() {
    if (m_tools.uses().layer) {
        m_tools.chooseCellSelect();
        session().select(std::nullopt);
        choices().selection.emplace(session().project(), context().canvas(),
                                    context().scene.level().terrain.cells().bounds());
        Q_EMIT choices().changed();
    } else {
        m_tools.chooseSelect();
        session().selectObjects(
            objectsWithin(context().scene, {Vec3(-2 * maxCoordinate), Vec3(2 * maxCoordinate)}));
    }
}

void SelectionCommands::turn(const QString& label, const Orientation& orientation) {
    if (choices().selection) {
        context().editSelectedCells(label, [&](CellSelection& cells, Project& project) {
            cells.turn(project, context().canvas(), orientation);
        });
    } else if (Stamp* stamp = stampInHand()) {
        *stamp = turnedStamp(*stamp, orientation);
    } else if (context().mayEdit({Layer::Kind::Objects})) {
        const std::vector<ObjectRef> objects = selectedObjects();
        const Box bounds = boundsOf(context().scene, objects);
        if (bounds.isEmpty()) {
            report(tr("The run does not have that yet. Go forward, or stop the run."));
            return;
        }
        const double quarter = orientation.flipsColumns ? -90.0 : 90.0;
        session().apply(label, [&](Project& project) {
            arrange(project, objects,
                    {.pivot = onGround(bounds.min + bounds.max) / 2.0,
                     .flipsX = orientation == Orientation::leftToRight(),
                     .flipsZ = orientation == Orientation::topToBottom(),
                     .turn = orientation.swapsAxes ? quarter : 0.0,
                     .heightAt = context().floorFollowing(objects)});
        });
    }
    Q_EMIT choices().changed();
}

void SelectionCommands::parentToLatest() {
    std::vector<ObjectRef> actors = selectedObjects();
    std::erase_if(actors, [](const ObjectRef& object) { return object.kind != ObjectKind::Actor; });
    const Id parent = actors.back().id;
    actors.pop_back();
    setParents(session(), actors, parent);
}

} // namespace sandtable
