#pragma once

#include "widgets/level/LevelTools.h"

#include <QTreeWidget>

namespace sandtable {

/// The layers of the storey shown, from the top down, to choose, hide and lock.
class LayersPanel : public QTreeWidget {
    Q_OBJECT

public:
    LayersPanel(LevelView& view, LevelTools& tools);

    /// The one being painted; or with any other tool, the objects or the selected reference image.
    Layer currentLayer() const;
    /// The layer that many rows further down becomes the current one.
    void step(int rows);
    void toggleHidden(const Layer& layer);
    void toggleLocked(const Layer& layer);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }

private:
    struct Row {
        Layer layer;
        QString name;
        bool isHidden = false;
        bool isLocked = false;

        bool operator==(const Row&) const = default;
    };

    std::optional<ObjectRef> objectOf(const Layer& layer) const;
    void choose(const Layer& layer);
    void refresh();
    void showCurrent();

    LevelView& m_view;
    LevelTools& m_tools;
    Session& m_session;
    std::vector<Row> m_rows;
};

} // namespace sandtable
