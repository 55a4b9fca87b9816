#pragma once

#include "widgets/level/LevelView.h"
#include "widgets/scene3d/input/Gizmo.h"
#include "widgets/scene3d/input/Probe.h"

namespace sandtable {

/// The Select tool in 3D. A click selects, a handle of the gizmo moves or turns the selection, and
/// a drag of the thing itself slides it over whatever is under the pointer.
class Arranger {
    Q_DECLARE_TR_FUNCTIONS(Arranger)

public:
    Arranger(LevelView& level, Player& player) : m_context(level.toolContext()), m_player(player) {}

    /// False if there is nothing there to drag.
    bool press(const QMouseEvent& event, const Camera& camera, const Cutaway& cutaway);
    void drag(const QMouseEvent& event);
    /// After a press that did not move.
    void click();
    void drop();
    /// The session has already taken back its previews.
    void abandon() { m_grip.reset(); }
    /// For the right button, which acts on what it points at.
    void selectUnlessSelected(const std::optional<CanvasHit>& hit);

    /// True if it now looks otherwise.
    bool hover(const std::optional<QPointF>& pixel, const Camera& camera, const Cutaway& cutaway);
    void draw(DebugDraw& draw, const Camera& camera, const Cutaway& cutaway) const;

private:
    /// As the press found things.
    struct Grip {
        QPointF pixel;
        bool adds = false;
        Camera camera;
        Cutaway cutaway;
        Gizmo gizmo;
        std::optional<Gizmo::Handle> handle;
        std::optional<CanvasHit> hit;
        std::optional<ObjectRef> clicked;
        std::optional<Id> runner; ///< An actor of the run, which moves there alone.
        std::optional<Vec3> landing;
        QString reading;
    };

    Session& session() const { return m_context.session; }
    std::optional<Gizmo::Handle> handleAt(const QPointF& pixel, const Camera& camera,
                                          const Cutaway& cutaway) const;
    std::optional<Id> runnerAt(const CanvasHit& hit) const;
    void slide(Grip& grip, const CanvasHit& hit, const QMouseEvent& event);

    ToolContext& m_context;
    Player& m_player;
    std::optional<Grip> m_grip;
    std::optional<Gizmo::Handle> m_hovered;
};

} // namespace sandtable
