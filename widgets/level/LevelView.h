#pragma once

#include "widgets/debug/Player.h"
#include "widgets/level/LevelPicture.h"
#include "widgets/level/LevelTool.h"

#include <QWidget>

class QHelpEvent;

namespace sandtable {

/// Drags from the palette carry an archetype's id under this MIME type.
inline constexpr const char* archetypeMime = "application/x-sandtable-archetype";

/// The level from above. It pans and zooms, and hands the left button to a tool.
class LevelView : public QWidget {
    Q_OBJECT

public:
    LevelView(Session& session, const LiveCompiler& compiler, const Player& player);

    ToolContext& toolContext() { return m_context; }
    /// What the old tool has drawn so far is kept.
    void setTool(std::unique_ptr<LevelTool> tool);
    void finishTool();
    void showOverlay(bool Overlays::* overlay, bool shown);
    void frameAll();
    void bringSelectionIntoView();
    /// Shows its storey, and rings it until the selection or the project changes.
    void pointOut(const Vec3& place);
    void showStorey(const Id& storey);
    void showAgentType(const Id& type);

    const Viewport& viewport() const { return m_view; }
    const LevelScene& scene() const { return m_scene; }

Q_SIGNALS:
    void pointerMoved(const QString& place);
    /// The level, its navmesh, or the storey or agent type shown.
    void sceneChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refresh();
    void abandonGesture();
    bool retractsDraft(const QKeyEvent& event) const;
    template <class Event>
    Pointer pointerAt(const Event& event) const;
    void followSelection();
    void bringIntoView(const Vec3& place);
    void explainAt(const QHelpEvent& event);

    Session& m_session;
    LevelScene m_scene;
    Viewport m_view;
    ToolContext m_context;
    std::unique_ptr<LevelTool> m_tool;
    LevelPicture m_picture{m_view, m_scene};
    Overlays m_overlays;
    std::optional<Vec3> m_pointedOut;
    std::optional<Pointer> m_hover;
    std::optional<QPointF> m_panFrom;
    bool m_dragging = false;
    bool m_framed = true; ///< Until the designer pans or zooms, the whole level stays in view.
};

} // namespace sandtable
