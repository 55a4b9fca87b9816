#include "agents/Components.h"
#include "project/compile/Resolve.h"
#include "project/edits/LevelEdits.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Picking.h"
#include "widgets/level/RoutePainter.h"

namespace sandtable {
namespace {

class RouteTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(RouteTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        std::vector<Vec3>& points = m_draft.points;
        m_pressed = pointer.pixel;
        if (points.size() > 1 && (pointer.snapped == points.front() ||
                                  !hasLeft(view().toScreen(points.front()), pointer))) {
            finish();
        } else if ((points.empty() || points.back() != pointer.snapped) &&
                   context().mayEdit({Layer::Kind::Objects})) {
            if (points.empty()) {
                selectWalkerAt(pointer);
            }
            points.push_back(pointer.snapped);
            m_draft.stops.emplace_back();
        }
    }

    void drag(const Pointer& pointer) override {
        // Without a wait, the actor would have no time to turn.
        constexpr double glance = 2.0;
        if (!m_draft.points.empty() && QLineF(m_pressed, pointer.pixel).length() > 14) {
            m_draft.stops.back() = {glance, facingTowards(m_draft.points.back(), pointer)};
        }
    }

    bool finish() override {
        if (m_draft.points.empty()) {
            return false;
        }
        const std::optional<ObjectRef> selection = session().selection();
        const Id walker = selection && takesRoutes(selection->kind) ? selection->id : Id();
        const ObjectRef route = inLevel(ObjectKind::Route, Id::random());
        const Route drawn = std::exchange(m_draft, {});
        session().apply(tr("Draw Route"), [&](Project& project) {
            addRoute(project, route, drawn.points, walker, drawn.stops);
        });
        // Selecting the route shows it, and keeps the next one from taking the same actor.
        session().select(route);
        return true;
    }

    bool wantsKey(const QKeyEvent& event) const override {
        return !m_draft.points.empty() &&
               (event.matches(QKeySequence::Undo) || event.key() == Qt::Key_Backspace ||
                event.key() == Qt::Key_Delete);
    }

    void pressKey(const QKeyEvent& /*event*/) override {
        m_draft.points.pop_back();
        m_draft.stops.pop_back();
    }

    void abandon() override { m_draft = {}; }

    void draw(DebugDraw& draw, const std::optional<Pointer>& hover) const override {
        Route shown = m_draft;
        if (hover && (shown.points.empty() || shown.points.back() != hover->snapped)) {
            shown.points.push_back(hover->snapped);
        }
        paintRoute(draw, shown, false, true);
    }

private:
    static bool takesRoutes(ObjectKind kind) {
        return kind == ObjectKind::Actor || kind == ObjectKind::Spawner;
    }

    /// A route that begins on one is meant for it, whatever was selected.
    void selectWalkerAt(const Pointer& pointer) {
        for (const CanvasHit& hit : hitsAt(scene(), view(), pointer.pixel)) {
            const bool patrols =
                hit.object.kind == ObjectKind::Actor &&
                resolveActor(session().project(), hit.object).component(patrolComponent()) !=
                    nullptr;
            if (patrols || hit.object.kind == ObjectKind::Spawner) {
                session().select(hit.object, Session::Brain::Ignore);
                return;
            }
        }
    }

    Route m_draft;
    QPointF m_pressed;
};

} // namespace

std::unique_ptr<LevelTool> makeRouteTool(ToolContext& context) {
    return std::make_unique<RouteTool>(context);
}

} // namespace sandtable
