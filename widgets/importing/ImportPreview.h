#pragma once

#include "widgets/clips/ClipViewer.h"
#include "widgets/graph/GraphScene.h"
#include "widgets/level/LevelPicture.h"

#include <QWidget>

namespace sandtable {

/// A picture of one level or graph of a project that is not the open one.
class ImportPreview : public QWidget {
    Q_OBJECT

public:
    explicit ImportPreview(const Jobs& jobs);

    void showDocument(const Project& project, const ObjectRef& document);
    /// In place of a picture.
    void showText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintLevel(QPainter& painter);
    void paintWalls(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void paintGraph(QPainter& painter);

    Session m_session;
    LiveCompiler m_compiler;
    Player m_player;
    std::unique_ptr<ClipViewer> m_clips; ///< It must go before the session.
    GraphScene m_graph{m_session, m_compiler, m_player, nullptr};
    LevelScene m_level;
    Viewport m_view;
    LevelPicture m_picture{m_view, m_level};
    std::optional<ObjectKind> m_shown;
    QString m_text;
};

} // namespace sandtable
