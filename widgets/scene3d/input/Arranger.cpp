#include "widgets/scene3d/input/Arranger.h"

#include "project/edits/Arranging.h"
#include "project/edits/LevelEdits.h"
#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"
#include "widgets/level/Selecting.h"

namespace sandtable {

std::optional<Id> Arranger::runnerAt(const CanvasHit& hit) const {
    const Frame* frame = m_context.scene.frame();
    if (frame == nullptr || (!hit.spawned && hit.object.kind != ObjectKind::Actor)) {
        return std::nullopt;
    }
    const ActorFrame* actor = hit.spawned ? frame->find(*hit.spawned) : frame->find(hit.object.id);
    return actor != nullptr ? std::optional(actor->id) : std::nullopt;
}

std::optional<Gizmo::Handle> Arranger::handleAt(const QPointF& pixel, const Camera& camera,
                                                const Cutaway& cutaway) const {
    const Gizmo gizmo(m_context, camera, cutaway);
    const std::optional<Gizmo::Handle> handle = gizmo.handleAt(pixel);
    const std::optional<CanvasHit> hit = handle && gizmo.yieldsToBody(*handle, pixel)
                                             ? Probe(m_context.scene, camera, cutaway).hitAt(pixel)
                                             : std::nullopt;
    return hit && session().isSelected(hit->object) ? std::nullopt : handle;
}

bool Arranger::press(const QMouseEvent& event, const Camera& camera, const Cutaway& cutaway) {
    Grip& grip =
        m_grip.emplace(Grip{event.position(), event.modifiers().testFlag(Qt::ShiftModifier), camera,
                            cutaway, Gizmo(m_context, camera, cutaway)});
    grip.handle = grip.adds ? std::nullopt : handleAt(grip.pixel, camera, cutaway);
    const std::optional<CanvasHit> hit = Probe(m_context.scene, camera, cutaway).hitAt(grip.pixel);
    grip.hit = hit;
    if (!hit) {
        return grip.handle.has_value();
    }
    grip.clicked = objectMeantBy(*hit, m_context.scene, session());
    grip.runner = runnerAt(*hit);
    if (grip.handle) {
        return true;
    }
    const bool wasSelected = m_context.scene.selection().contains(hit->object);
    const bool isSmall = hit->part == CanvasHit::Part::Body || hit->part == CanvasHit::Part::Point;
    // A mesh may be the whole floor, and then a drag on it is for looking round.
    const bool slides = isSmall || (wasSelected && hit->object.kind != ObjectKind::PlacedMesh);
    if (grip.adds || !slides) {
        return false;
    }
    if (const ObjectRef meant = grip.clicked.value_or(hit->object);
        !isAmongSeveral(session(), hit->object) && !isAmongSeveral(session(), meant)) {
        session().pickActor(hit->spawned);
        session().select(meant);
    }
    // A run that is rewound shows things that the project may no longer have.
    return grip.runner ? m_player.simulates()
                       : findName(session().project(), hit->object).has_value();
}

void Arranger::drag(const QMouseEvent& event) {
    if (!m_grip) {
        return;
    }
    Grip& grip = *m_grip;
    if (const std::optional<Gizmo::Handle> handle = grip.handle) {
        if (const auto amount =
                grip.gizmo.amountOf(*handle, grip.pixel, event.position(), event.modifiers())) {
            grip.reading = (Gizmo::turns(*handle) ? tr("%L1°") : tr("%L1 m")).arg(*amount);
            session().previewAfresh(
                [&](Project& project) { grip.gizmo.apply(project, *handle, *amount); });
        }
    } else if (const std::optional<CanvasHit> hit = grip.hit) {
        slide(grip, *hit, event);
    }
}

void Arranger::slide(Grip& grip, const CanvasHit& hit, const QMouseEvent& event) {
    const std::vector<ObjectRef> objects = session().selectedObjects();
    const Probe probe(m_context.scene, grip.camera, grip.cutaway,
                      withDescendants(session().project(), objects));
    // Its feet follow the pointer, wherever it was taken hold of.
    const std::optional<Vec3> under =
        probe.standingAt(event.position() - grip.pixel + grip.camera.toScreen(hit.position));
    if (!under) {
        return;
    }
    if (grip.runner) {
        grip.landing = glm::clamp(*under, -maxCoordinate, maxCoordinate);
        return;
    }
    Vec2 place = m_context.snapped(onGround(*under), event.modifiers());
    if (findBlock(session().project(), hit.object)) {
        // A box moves by whole steps, and so stays in line.
        place +=
            onGround(hit.position) - m_context.snapped(onGround(hit.position), event.modifiers());
    }
    const Vec3 landing = atHeight(place, roundTo(probe.settled(atHeight(place, under->y)).y, 1000));
    session().previewAfresh([&](Project& project) {
        if (hit.part == CanvasHit::Part::Point && objects.size() == 1) {
            movePoint(project, hit.object, hit.index, landing);
        } else {
            arrange(project, objects, {.offset = landing - hit.position});
        }
    });
}

void Arranger::click() {
    if (const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt)) {
        session().pickActor(grip->hit ? grip->hit->spawned : std::nullopt);
        selectByClick(session(), grip->clicked, grip->adds);
    }
}

void Arranger::drop() {
    const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt);
    if (!grip) {
        return;
    }
    if (grip->runner && grip->landing) {
        m_player.give(RunInput{
            .kind = RunInput::Kind::Move, .actor = *grip->runner, .place = *grip->landing});
    }
    session().commitGesture(grip->handle && Gizmo::turns(*grip->handle) ? tr("Turn") : tr("Move"));
}

void Arranger::selectUnlessSelected(const std::optional<CanvasHit>& hit) {
    if (hit && !m_context.scene.selection().contains(hit->object)) {
        session().pickActor(hit->spawned);
        session().select(hit->object);
    }
}

bool Arranger::hover(const std::optional<QPointF>& pixel, const Camera& camera,
                     const Cutaway& cutaway) {
    const auto handle = pixel ? handleAt(*pixel, camera, cutaway) : std::nullopt;
    return std::exchange(m_hovered, handle) != handle;
}

void Arranger::draw(DebugDraw& draw, const Camera& camera, const Cutaway& cutaway) const {
    QPainter& painter = draw.painter();
    painter.setOpacity(1);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Qt::white, 1.5, Qt::DashLine));
    for (const ObjectRef& object : m_context.scene.selection()) {
        if (const auto block = object.kind == ObjectKind::PlacedMesh
                                   ? findBlock(session().project(), object)
                                   : std::nullopt) {
            draw.block(*block);
        }
    }
    Gizmo(m_context, camera, cutaway).paint(painter, m_grip ? m_grip->handle : m_hovered);
    if (!m_grip) {
        return;
    }
    if (const std::optional<Vec3> landing = m_grip->landing) {
        draw.circle(*landing, 9 / draw.scaleAt(*landing));
        draw.line(m_grip->hit.value_or(CanvasHit()).position, *landing);
        paintPlate(painter, draw.toScreen(*landing) + QPointF(0, 16),
                   tr("Move it here, in the run only"));
    } else if (!m_grip->reading.isEmpty()) {
        paintPlate(painter, m_grip->pixel + QPointF(0, 18), m_grip->reading);
    }
}

} // namespace sandtable
