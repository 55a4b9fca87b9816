#pragma once

#include "widgets/level/LevelView.h"

class QComboBox;
class QLabel;

namespace sandtable {

class TileSheet;

/// A tileset's tiles, to choose one or a block of them. It stands in for the palette while an art
/// layer is painted.
class TilePalette : public QWidget {
    Q_OBJECT

public:
    TilePalette(LevelView& view, QAction& addTileset);

private:
    void refresh();
    void followSelection();

    Session& m_session;
    QComboBox* m_tilesets;
    QLabel* m_advice;
    TileSheet* m_sheet;
    Table m_listed;
};

} // namespace sandtable
