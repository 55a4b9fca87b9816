#pragma once

#include "base/Files.h"
#include "widgets/common/AssetFiles.h"
#include "widgets/level/commands/LevelCommands.h"

namespace sandtable {

class LayersPanel;

/// Adds, chooses, hides, locks and reorders layers, and brings in the pictures that they show.
class LayerCommands : public LevelCommands {
    Q_OBJECT

public:
    LayerCommands(LevelView& view, LayersPanel& panel, QMenu& menu);

    const QList<QAction*>& additions() const { return m_additions; }
    const QList<QAction*>& movers() const { return m_movers; }
    QAction& addTilesetAction() const { return *m_addTileset; }
    /// Asks whether it is a tileset, or a picture to trace.
    void takePicture(const FilePath& file);

Q_SIGNALS:
    /// For the layer that has just been selected.
    void nameWanted();

private:
    enum class PictureUse : std::uint8_t { Tileset, Reference };

    void addAdditions(QMenu& menu);
    void addArt();
    void addData();
    void askForPicture(PictureUse use);
    void addPictureFile(const AssetFile& file, PictureUse use);
    void raiseCurrent(int steps);

    LayersPanel& m_panel;
    QList<QAction*> m_additions;
    QList<QAction*> m_movers;
    QAction* m_addTileset = nullptr;
};

} // namespace sandtable
