#include "widgets/level/LevelInput.h"

#include "base/Limits.h"
#include "widgets/common/QtText.h"
#include "widgets/level/LevelView.h"

#include <QDropEvent>
#include <QMimeData>
#include <QMouseEvent>

namespace sandtable {

LevelInput::LevelInput(LevelView& view, ToolContext& context)
    : m_view(view), m_context(context), m_tool(makeSelectTool(context)) {}

std::optional<Pointer> LevelInput::hoverOfTool() const {
    return m_spaceIsHeld || m_context.session.shownLevel().empty() ? std::nullopt : m_hover;
}

void LevelInput::setTool(std::unique_ptr<LevelTool> tool) {
    finishTool();
    cancelGesture();
    m_context.choices.selection.reset();
    m_tool = std::move(tool);
}

void LevelInput::finishTool() {
    std::shared_ptr(m_tool)->finish();
}

void LevelInput::pickReference(const ObjectRef& from, ObjectKind kind,
                               const Session::Picked& picked) {
    m_standIn = makeReferenceTool(m_context, from, kind, [this, picked](const Id& id) {
        Q_EMIT m_context.session.reported({});
        picked(id);
    });
    m_view.setCursor(Qt::CrossCursor);
    m_view.setFocus();
    Q_EMIT m_context.session.reported(
        tr("Click the %1 in the level. Esc cancels.").arg(toQt(nameOf(kind))));
}

void LevelInput::cancelGesture() {
    m_context.session.cancelGesture();
    abandonGesture();
}

void LevelInput::abandonGesture() {
    m_dragButton = Qt::NoButton;
    m_standIn.reset();
    m_tool->abandon();
    holdSpace(m_spaceIsHeld);
    m_view.redraw();
}

void LevelInput::followStorey() {
    if (m_hover) {
        m_hover->snapped.y = roundTo(m_context.scene.floorAt(onGround(m_hover->snapped)), 1000);
    }
}

Pointer LevelInput::pointerAt(const QPointF& pixel, Qt::KeyboardModifiers modifiers) const {
    const Vec2 place = glm::clamp(m_context.view.toGround(pixel), -maxCoordinate, maxCoordinate);
    const Vec2 snapped = m_context.snapped(place, modifiers);
    // A shape that is dragged far outside must not cost more than one that covers the level.
    const auto nearby = [](int index) {
        return std::clamp(index, -limits::levelSide, 2 * limits::levelSide);
    };
    const Cell cell = m_context.scene.level().terrain.cellAt(place);
    return {pixel,
            place,
            {nearby(cell.column), nearby(cell.row)},
            atHeight(snapped, roundTo(m_view.standingAt(snapped).y, 1000)),
            modifiers,
            m_view.standingAt(place).y};
}

Pointer LevelInput::pointerAt(const QMouseEvent& event) const {
    return pointerAt(event.position(), event.modifiers());
}

void LevelInput::press(const QMouseEvent& event) {
    const bool isLeft = event.button() == Qt::LeftButton && !m_spaceIsHeld;
    const bool isRight = event.button() == Qt::RightButton;
    if (isRight && (m_standIn || isDragging())) {
        cancelGesture();
    } else if (!isLeft && !(isRight && m_tool->paintsCells())) {
        if (!isRight || !std::shared_ptr(m_tool)->finish()) {
            m_panFrom = event.position();
            m_menuFrom = isRight ? m_panFrom : std::nullopt;
        }
    } else if (!m_context.session.shownLevel().empty() && !isDragging()) {
        if (isRight) {
            m_standIn = makePickerTool(m_context);
        }
        const Pointer pointer = pointerAt(event);
        m_hover = pointer;
        m_dragButton = event.button();
        std::shared_ptr(m_standIn ? m_standIn : m_tool)->press(pointer);
    }
    m_view.redraw();
}

void LevelInput::move(const QMouseEvent& event) {
    if (m_panFrom) {
        const Viewport& view = m_context.view;
        m_view.centreOn(view.centre + view.toGround(*m_panFrom) - view.toGround(event.position()));
        m_panFrom = event.position();
    }
    const Pointer pointer = pointerAt(event);
    m_hover = pointer;
    if (isDragging()) {
        std::shared_ptr(m_standIn ? m_standIn : m_tool)->drag(pointer);
    }
    const Vec3& place = pointer.snapped;
    Q_EMIT m_view.pointerMoved(
        place.y == 0 ? tr("x %1 m, z %2 m").arg(place.x).arg(place.z)
                     : tr("x %1 m, y %2 m, z %3 m").arg(place.x).arg(place.y).arg(place.z));
    m_view.update();
}

void LevelInput::release(const QMouseEvent& event) {
    if (event.button() != m_dragButton) {
        m_panFrom.reset();
        const std::optional<QPointF> pressed = std::exchange(m_menuFrom, std::nullopt);
        if (pressed && (event.position() - *pressed).manhattanLength() < 4) {
            Q_EMIT m_view.menuWanted(event.pos());
        }
        return;
    }
    const std::shared_ptr<LevelTool> held = m_standIn ? std::exchange(m_standIn, nullptr) : m_tool;
    held->drag(pointerAt(event));
    m_dragButton = Qt::NoButton;
    held->release();
    holdSpace(m_spaceIsHeld);
    m_view.redraw();
}

void LevelInput::doubleClick(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton || m_standIn ||
        !std::shared_ptr(m_tool)->doubleClick(pointerAt(event))) {
        press(event);
    }
}

void LevelInput::leave() {
    m_hover.reset();
    Q_EMIT m_view.pointerMoved({});
    m_view.update();
}

// Choosing a storey or a layer to paint also selects it, but Delete here cannot have meant that.
bool LevelInput::isStrayDelete(const QKeyEvent& event) const {
    const std::optional<ObjectRef>& selected = m_context.session.selection();
    return event.key() == Qt::Key_Delete && selected && !isPlaced(selected->kind);
}

bool LevelInput::wantsKey(const QKeyEvent& event) const {
    return m_tool->wantsKey(event) || isStrayDelete(event);
}

bool LevelInput::pressKey(const QKeyEvent& event) {
    if (!isDragging() && m_tool->wantsKey(event)) {
        std::shared_ptr(m_tool)->pressKey(event);
        m_view.redraw();
    } else if (isStrayDelete(event)) {
        Q_EMIT m_context.session.reported(tr("Select cells or objects to delete. For a whole "
                                             "layer, storey or level, use Edit > Delete."));
    } else if (event.key() == Qt::Key_Escape) {
        cancelGesture();
    } else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        finishTool();
        m_view.redraw();
    } else if (event.key() == Qt::Key_Space) {
        holdSpace(true);
    } else {
        return false;
    }
    return true;
}

void LevelInput::releaseKey(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Space && !event.isAutoRepeat()) {
        holdSpace(false);
    }
}

void LevelInput::loseFocus() {
    m_spaceIsHeld = false;
    if (!m_standIn) {
        holdSpace(false);
    }
}

void LevelInput::holdSpace(bool isHeld) {
    m_spaceIsHeld = isHeld;
    m_view.setCursor(isHeld ? Qt::OpenHandCursor : Qt::ArrowCursor);
    m_view.update();
}

void LevelInput::drop(const QDropEvent& event) {
    finishTool();
    ToolChoices& choices = m_context.choices;
    const ObjectKind kind = std::exchange(choices.placed, ObjectKind::Actor);
    const Id source =
        std::exchange(choices.source, Id(event.mimeData()->data(archetypeMime).toStdString()));
    const std::unique_ptr<LevelTool> place = makePlaceTool(m_context);
    place->press(pointerAt(event.position(), event.modifiers()));
    place->release();
    // The tool in hand may be one that places something else.
    if (kind != ObjectKind::Actor) {
        choices.placed = kind;
        choices.source = source;
    }
    Q_EMIT choices.changed();
}

} // namespace sandtable
