#include "widgets/level/tools/Handles.h"

#include "project/Sections.h"
#include "project/edits/Arranging.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"
#include "widgets/level/Marks.h"
#include "widgets/level/Picking.h"

#include <QPainter>

namespace sandtable {

Handles::Handles(const ToolContext& context) : m_view(context.view) {
    const std::vector<ObjectRef> objects = context.session.selectedObjects();
    const Box bounds = boundsOf(context.scene, objects);
    // They would turn where an actor starts, but stand where it has got to.
    const bool hasRunningActor =
        context.scene.frame() != nullptr &&
        std::ranges::count(objects, ObjectKind::Actor, &ObjectRef::kind) > 0;
    if (bounds.isEmpty() || hasRunningActor) {
        return;
    }
    const bool isImage = objects.back().kind == ObjectKind::ReferenceImage;
    if (!context.scene.isPickable(
            {isImage ? Layer::Kind::Reference : Layer::Kind::Objects, objects.back().id})) {
        return;
    }
    if (objects.size() == 1) {
        fitToOne(context, objects.front());
        return;
    }
    constexpr double margin = 14;
    m_pivot = (bounds.min + bounds.max) / 2.0;
    m_frame = QRectF(m_view.toScreen(bounds.min), m_view.toScreen(bounds.max))
                  .adjusted(-margin, -margin, margin, margin);
    setArm(((bounds.max.x - m_pivot.x) * m_view.scale) + margin);
}

void Handles::fitToOne(const ToolContext& context, const ObjectRef& object) {
    const std::vector<Section> sections =
        sectionsOf(context.session.project(), object, Wanted::Stored);
    m_pivot = placeOfObject(context.scene, object).value_or(Vec3(0.0));
    if (PointRef::of(object)) {
        m_frame = QRectF(m_view.toScreen(m_pivot) - QPointF(10, 10), QSizeF(20, 20));
    }
    if (sections.empty() || sections.front().type().field("facing") == nullptr) {
        return;
    }
    m_facing = std::get<double>(sections.front()["facing"]);
    m_block = findBlock(context.session.project(), object);
    m_hasSides = object.kind != ObjectKind::PlacedMesh;
    if (m_block) {
        m_pivot = m_block->place.position;
        setArm(m_block->size.x / 2 * m_view.scale);
    } else if (const ActorDefinition* actor = findSorted(context.scene.level().actors, object.id)) {
        setArm(radiusOnScreen(m_view.scale, context.scene.lookOf(*actor)) + 4);
    } else {
        setArm(pinRadius + 4);
    }
}

void Handles::setArm(double reach) {
    const QPointF centre = m_view.toScreen(m_pivot);
    const QPointF ahead(directionOf(m_facing).x, directionOf(m_facing).z);
    m_arm = QLineF(centre + (ahead * reach), centre + (ahead * (reach + 18)));
}

std::vector<std::pair<Vec2, QPointF>> Handles::resizers() const {
    std::vector<std::pair<Vec2, QPointF>> resizers;
    if (!m_block) {
        return resizers;
    }
    const Vec2 half = onGround(m_block->size) / 2.0;
    const auto isRoomy = glm::greaterThan(half * m_view.scale, Vec2(9));
    for (const double along : {-1, 0, 1}) {
        for (const double across : {-1, 0, 1}) {
            const bool fits = (along == 0 || isRoomy.x) && (across == 0 || isRoomy.y);
            const bool isSide = along == 0 || across == 0;
            if (fits && (along != 0 || across != 0) && (m_hasSides || !isSide)) {
                const Vec2 handle(along, across);
                resizers.emplace_back(
                    handle, m_view.toScreen(m_block->place.toLevel(atHeight(handle * half, 0))));
            }
        }
    }
    return resizers;
}

bool Handles::turnsAt(const QPointF& pixel) const {
    return m_arm && QLineF(pixel, m_arm->p2()).length() < 8;
}

std::optional<Vec2> Handles::resizesAt(const QPointF& pixel) const {
    for (const auto& [handle, place] : resizers()) {
        if (QLineF(pixel, place).length() < 6) {
            return handle;
        }
    }
    return std::nullopt;
}

void Handles::paint(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarquee(painter, m_block ? outlineOf(m_view, *m_block) : m_frame);
    painter.setPen(QPen(Theme::current().accent, 1.2));
    if (m_arm) {
        painter.drawLine(*m_arm);
    }
    painter.setPen(QPen(Qt::white, 1.2));
    painter.setBrush(Theme::current().accent);
    if (m_arm) {
        painter.drawEllipse(m_arm->p2(), 4, 4);
    }
    for (const auto& [handle, place] : resizers()) {
        painter.drawRect(QRectF(place - QPointF(3, 3), QSizeF(6, 6)));
    }
}

} // namespace sandtable
