#include "widgets/level/commands/LayerCommands.h"

#include "base/Limits.h"
#include "project/edits/LayerEdits.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/level/panels/LayersPanel.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace sandtable {
namespace {

/// The usual size that fits the picture, for the designer to correct.
int likelyTileSide(const QSize& picture) {
    for (const int side : {picture.width() > 512 ? 32 : 16, 16, 24, 8}) {
        if (picture.width() % side == 0 && picture.height() % side == 0) {
            return side;
        }
    }
    return std::min({16, picture.width(), picture.height()});
}

} // namespace

LayerCommands::LayerCommands(LevelView& view, LayersPanel& panel, QMenu& menu)
    : LevelCommands(view), m_panel(panel) {
    addAdditions(menu);
    menu.addSeparator();
    add(menu,
        {"layerAbove",
         tr("Layer A&bove"),
         tr("Work on the layer above in the list."),
         {},
         Qt::CTRL | Qt::Key_PageUp},
        [&panel] { panel.step(-1); });
    add(menu,
        {"layerBelow",
         tr("Layer Belo&w"),
         tr("Work on the layer below in the list."),
         {},
         Qt::CTRL | Qt::Key_PageDown},
        [&panel] { panel.step(1); });
    const Condition isArt = [&panel] { return panel.currentLayer().kind == Layer::Kind::Art; };
    m_movers = {
        add(
            menu,
            {"raiseLayer", tr("Ra&ise Layer"), tr("Draw the art layer over the one above it."),
             icon("up"), Qt::CTRL | Qt::SHIFT | Qt::Key_Up},
            [this] { raiseCurrent(1); }, isArt),
        add(
            menu,
            {"lowerLayer", tr("L&ower Layer"), tr("Draw the art layer under the one below it."),
             icon("down"), Qt::CTRL | Qt::SHIFT | Qt::Key_Down},
            [this] { raiseCurrent(-1); }, isArt)};
    add(menu,
        {"hideLayer", tr("&Hide or Show Layer"), tr("A hidden layer is still exported."),
         icon("shown"), Qt::CTRL | Qt::Key_H},
        [&panel] { panel.toggleHidden(panel.currentLayer()); });
    addOnCanvas(menu,
                {"lockLayer", tr("&Lock or Unlock Layer"), tr("No tool changes a locked layer."),
                 icon("locked"), Qt::CTRL | Qt::Key_L},
                [&panel] { panel.toggleLocked(panel.currentLayer()); });
}

void LayerCommands::addAdditions(QMenu& menu) {
    m_additions = {
        add(menu,
            {"addArtLayer", tr("Add &Art Layer"), tr("A layer of tiles over the storey shown."),
             iconOf(ObjectKind::ArtLayer)},
            [this] { addArt(); }),
        add(menu,
            {"addDataLayer", tr("Add &Data Layer"),
             tr("A value to paint in every level, which expressions can read."),
             iconOf(ObjectKind::DataLayer)},
            [this] { addData(); }),
        add(menu,
            {"addTileset", tr("Add &Tileset…"), tr("Copy a picture of tiles into the project."),
             iconOf(ObjectKind::Tileset)},
            [this] { askForPicture(PictureUse::Tileset); }),
        add(menu,
            {"addReferenceImage", tr("Add &Reference Image…"),
             tr("Lay a picture over the level, to trace."), iconOf(ObjectKind::ReferenceImage)},
            [this] { askForPicture(PictureUse::Reference); })};
    m_addTileset = m_additions[2];
}

void LayerCommands::addArt() {
    session().settle();
    std::optional<ObjectRef> layer;
    session().apply(tr("Add Art Layer"), [&](Project& project) {
        layer = addArtLayer(project, session().shownLevel(), context().scene.storey().id(),
                            tr("Art").toStdString());
    });
    if (!layer) {
        report(tr("A level has at most %1 layers, and %L2 cells on them all.")
                   .arg(limits::layers)
                   .arg(limits::layerCells));
        return;
    }
    session().select(layer);
    choices().chooseLayer({Layer::Kind::Art, layer->id});
}

void LayerCommands::addData() {
    ObjectRef layer;
    session().apply(tr("Add Data Layer"), [&](Project& project) {
        layer = addObject(project, ObjectKind::DataLayer, "layer");
    });
    session().select(layer);
    choices().chooseLayer({Layer::Kind::Data, layer.id});
    Q_EMIT nameWanted();
}

void LayerCommands::raiseCurrent(int steps) {
    session().apply(steps > 0 ? tr("Raise Layer") : tr("Lower Layer"), [&](Project& project) {
        raiseArtLayer(project, {ObjectKind::ArtLayer, choices().layer.id, session().shownLevel()},
                      steps);
    });
}

void LayerCommands::askForPicture(PictureUse use) {
    if (const auto file = askForAsset(view().window(), ObjectKind::Picture,
                                      use == PictureUse::Tileset ? tr("Add Tileset")
                                                                 : tr("Add Reference Image"))) {
        addPictureFile(*file, use);
    }
}

void LayerCommands::takePicture(const FilePath& file) {
    if (!m_addTileset->isEnabled()) {
        report(tr("A picture needs a level to go in."));
        return;
    }
    QMessageBox box(QMessageBox::Question, tr("Add Picture"), {}, QMessageBox::Cancel,
                    view().window());
    box.setTextFormat(Qt::PlainText);
    box.setText(tr("What is %1 for?").arg(toQt(toUtf8(file.filename()))));
    const QAbstractButton* tiles =
        box.addButton(tr("&Tiles to Paint With"), QMessageBox::AcceptRole);
    const QAbstractButton* trace =
        box.addButton(tr("A &Picture to Trace"), QMessageBox::AcceptRole);
    box.exec();
    const bool isWanted = box.clickedButton() == tiles || box.clickedButton() == trace;
    if (const auto picture =
            isWanted ? readAsset(view().window(), ObjectKind::Picture, file) : std::nullopt) {
        addPictureFile(*picture,
                       box.clickedButton() == tiles ? PictureUse::Tileset : PictureUse::Reference);
    }
}

void LayerCommands::addPictureFile(const AssetFile& file, PictureUse use) {
    const QSize pixels = QImage::fromData(QByteArrayView(file.bytes)).size();
    const Id level = session().shownLevel();
    const Id storey = context().scene.storey().id();
    ObjectRef added;
    session().apply(
        use == PictureUse::Tileset ? tr("Add Tileset") : tr("Add Reference Image"),
        [&](Project& project) {
            const Id picture = addAsset(project, file.name, file.bytes);
            if (use == PictureUse::Reference) {
                added =
                    addReferenceImage(project, level, picture, {pixels.width(), pixels.height()});
                return;
            }
            added = addTileset(project, picture, {likelyTileSide(pixels), likelyTileSide(pixels)});
            if (artLayersUpwards(*project.levels.at(level), storey).empty()) {
                addArtLayer(project, level, storey, tr("Art").toStdString());
            }
        });
    session().select(added);
    if (const std::vector<Id> art = artLayersUpwards(*session().project().levels.at(level), storey);
        use == PictureUse::Tileset && !art.empty()) {
        choices().chooseLayer(choices().layer.kind == Layer::Kind::Art
                                  ? Layer(choices().layer)
                                  : Layer{Layer::Kind::Art, art.back()});
        report(tr("Check the tile size in the Inspector, and choose tiles in the palette."));
    }
}

} // namespace sandtable
