#include "agents/Components.h"
#include "project/edits/Arranging.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/edits/PointEdits.h"
#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"
#include "widgets/level/Selecting.h"
#include "widgets/level/tools/Handles.h"

#include <QPainter>

namespace sandtable {
namespace {

class SelectTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        m_pressed = m_latest = pointer;
        m_moved = false;
        m_hit.reset();
        const Handles& handles = m_handles.emplace(context());
        const std::optional<Vec2> resizer = handles.resizesAt(pointer.pixel);
        if (resizer || handles.turnsAt(pointer.pixel)) {
            m_gesture = resizer ? Gesture::Resize : Gesture::Turn;
            m_resizer = resizer.value_or(Vec2(0.0));
            return;
        }
        m_hit = hitAt(pointer);
        session().pickActor(m_hit ? m_hit->spawned : std::nullopt);
        const bool wasSelected = m_hit && scene().selection().contains(m_hit->object);
        m_clicked = m_hit ? std::optional(objectMeantBy(*m_hit, scene(), session())) : std::nullopt;
        const bool moves = m_hit && !pointer.holds(Qt::ShiftModifier) &&
                           (wasSelected || m_hit->part == CanvasHit::Part::Body ||
                            m_hit->part == CanvasHit::Part::Point);
        m_gesture = moves ? Gesture::Move : Gesture::Band;
        if (moves && !isAmongSeveral(session(), m_hit->object) &&
            !isAmongSeveral(session(), m_clicked.value_or(m_hit->object))) {
            session().select(m_clicked);
        }
    }

    void drag(const Pointer& pointer) override {
        m_latest = pointer;
        m_moved = m_moved || hasLeft(m_pressed.pixel, pointer);
        if (m_moved && m_gesture != Gesture::Band) {
            session().previewAfresh([&](Project& project) { applyDrag(project, pointer); });
        }
    }

    void release() override {
        const Gesture gesture = std::exchange(m_gesture, Gesture::None);
        if (gesture == Gesture::Band && m_moved) {
            selectBand();
        } else if (!m_moved && (gesture == Gesture::Band || gesture == Gesture::Move)) {
            selectByClick(session(), m_clicked, m_pressed.holds(Qt::ShiftModifier));
        }
        const std::map<Gesture, QString> labels{{Gesture::Turn, tr("Turn")},
                                                {Gesture::Resize, tr("Resize")}};
        session().commitGesture(labels.contains(gesture) ? labels.at(gesture) : tr("Move"));
    }

    /// On a route's line, it adds a point.
    bool doubleClick(const Pointer& pointer) override {
        const std::optional<CanvasHit> hit = hitAt(pointer);
        if (!hit || hit->part != CanvasHit::Part::Line) {
            return false;
        }
        const PointRef point{hit->object, hit->index + 1};
        session().apply(tr("Add Route Point"), [&](Project& project) {
            insertRoutePoint(project, point, pointer.snapped);
        });
        session().select(point.object());
        return true;
    }

    void abandon() override { m_gesture = Gesture::None; }

    bool wantsKey(const QKeyEvent& event) const override {
        return arrowOf(event) && isPlaced(session().selection().value_or(ObjectRef()).kind);
    }

    void pressKey(const QKeyEvent& event) override {
        const Cell arrow = arrowOf(event).value_or(Cell());
        const bool isFar = event.modifiers().testFlag(Qt::ShiftModifier);
        const double step = context().cellSize() * (isFar ? 4.0 : std::max(choices().snap, 0.05));
        const std::vector<ObjectRef> objects = session().selectedObjects();
        if (context().mayEdit({Layer::Kind::Objects})) {
            session().apply(
                tr("Move"),
                [&](Project& project) {
                    arrange(project, objects,
                            {.offset = Vec3(arrow.column, 0, arrow.row) * step,
                             .heightAt = context().floorFollowing(objects)});
                },
                "nudge " + QString::fromStdString(objects.back().id.text()));
        }
    }

    void paint(QPainter& painter, const std::optional<Pointer>& /*hover*/) const override {
        if (m_gesture == Gesture::Band && m_moved) {
            const QRectF band = QRectF(m_pressed.pixel, m_latest.pixel).normalized();
            painter.fillRect(band, withAlpha(Theme::current().accent, 40));
            paintMarquee(painter, band);
        } else {
            Handles(context()).paint(painter);
        }
    }

private:
    enum class Gesture : std::uint8_t { None, Band, Move, Turn, Resize };

    /// Alt goes on to what lies under the selection.
    std::optional<CanvasHit> hitAt(const Pointer& pointer) const {
        std::vector<CanvasHit> hits = hitsAt(scene(), view(), pointer.pixel);
        if (pointer.holds(Qt::AltModifier) && !hits.empty()) {
            std::ranges::stable_sort(hits, {}, &CanvasHit::object);
            const auto next = std::ranges::upper_bound(
                hits, session().selection().value_or(ObjectRef()), {}, &CanvasHit::object);
            return next != hits.end() ? *next : hits.front();
        }
        return hits.empty() ? std::nullopt : std::optional(hits.front());
    }

    void selectBand() {
        Box band;
        band.include(atHeight(m_pressed.ground, 0));
        band.include(atHeight(m_latest.ground, 0));
        std::vector<ObjectRef> objects = m_pressed.holds(Qt::ShiftModifier)
                                             ? selectedInLevel(session())
                                             : std::vector<ObjectRef>();
        const std::set<ObjectRef> had(objects.begin(), objects.end());
        std::ranges::copy_if(objectsWithin(scene(), band), std::back_inserter(objects),
                             [&](const ObjectRef& object) { return !had.contains(object); });
        session().selectObjects(std::move(objects));
    }

    void applyDrag(Project& project, const Pointer& pointer) const {
        // A press on a spawned actor selects its archetype, which has no place.
        const std::vector<ObjectRef> objects = selectedInLevel(session());
        if (objects.empty() || !m_handles) {
            return;
        }
        if (m_gesture == Gesture::Turn) {
            turn(project, objects, *m_handles, pointer);
        } else if (const std::optional<Block> block = m_handles->block();
                   m_gesture == Gesture::Resize && block) {
            const ObjectKind kind = objects.front().kind;
            const bool isCorner = m_resizer.x != 0 && m_resizer.y != 0;
            const bool keepsProportions = kind == ObjectKind::PlacedMesh ||
                                          (isCorner && (kind == ObjectKind::ReferenceImage) !=
                                                           pointer.holds(Qt::ShiftModifier));
            setBlock(project, objects.front(),
                     withHandleAt(*block, m_resizer, onGround(pointer.snapped), keepsProportions));
        } else if (m_hit) {
            move(project, objects, *m_hit, pointer);
        }
    }

    static void turn(Project& project, const std::vector<ObjectRef>& objects,
                     const Handles& handles, const Pointer& pointer) {
        const double facing = facingTowards(handles.pivot(), pointer);
        if (objects.size() == 1 && objects.front().kind == ObjectKind::RoutePoint) {
            setField(project, objects.front(), routePointDescriptor(), "turns", true);
            setField(project, objects.front(), routePointDescriptor(), "facing", facing);
        } else {
            arrange(project, objects,
                    {.pivot = onGround(handles.pivot()), .turn = facing - handles.facing()});
        }
    }

    void move(Project& project, const std::vector<ObjectRef>& objects, const CanvasHit& hit,
              const Pointer& pointer) const {
        if (hit.part == CanvasHit::Part::Point && objects.size() == 1) {
            // On the storey shown, which is how a link gets to join two.
            movePoint(project, hit.object, hit.index, pointer.snapped);
            return;
        }
        // What stands on a point lands on the grid. A box moves by whole steps, and so stays in
        // line.
        const Vec2 from = onGround(hit.position);
        const bool keepsAlignment =
            hit.part == CanvasHit::Part::Line || findBlock(project, hit.object);
        const Vec2 offset =
            context().snapped(from + pointer.ground - m_pressed.ground, pointer.modifiers) -
            (keepsAlignment ? context().snapped(from, pointer.modifiers) : from);
        arrange(project, objects,
                {.offset = atHeight(offset, 0), .heightAt = context().floorFollowing(objects)});
    }

    Gesture m_gesture = Gesture::None;
    Pointer m_pressed;
    Pointer m_latest;
    bool m_moved = false;
    std::optional<Handles> m_handles; ///< As the press found them.
    Vec2 m_resizer{};
    std::optional<CanvasHit> m_hit;
    std::optional<ObjectRef> m_clicked;
};

} // namespace

std::unique_ptr<LevelTool> makeSelectTool(ToolContext& context) {
    return std::make_unique<SelectTool>(context);
}

} // namespace sandtable
