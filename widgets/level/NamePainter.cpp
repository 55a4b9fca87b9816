#include "widgets/level/NamePainter.h"

#include "bundle/Descriptors.h"
#include "widgets/common/QtText.h"
#include "widgets/level/Marks.h"

namespace sandtable {

void NamePainter::paint(const ActorsInView& actors) {
    using Shown = ActorsInView::Shown;
    const bool namesAll = std::cmp_less_equal(
        std::ranges::count_if(actors.all(),
                              [](const Shown& one) { return one.look->isCharacter(); }),
        LevelScene::mostAnnotated);
    std::vector<const Shown*> named;
    std::vector<QRectF> bodies;
    for (const Shown& one : actors.all()) {
        const Vec3& position = m_scene.positionOf(one.index);
        const bool selected = m_scene.selection().size() <= LevelScene::mostAnnotated &&
                              m_scene.isActorSelected(one.index);
        if (selected || (namesAll && one.look->isCharacter() && m_draw.scaleAt(position) > 8 &&
                         m_draw.isPresent(position.y))) {
            const QRectF body = spotOf(m_draw, *one.look, m_scene.whereaboutsOf(one.index));
            if (body.intersects({{}, m_draw.size()})) {
                named.insert(selected ? named.begin() : named.end(), &one);
                bodies.push_back(body);
            }
        }
    }
    PlateLayout layout(m_draw.size(), std::move(bodies));
    for (const Shown* one : named) {
        paintName(*one, layout);
    }
}

void NamePainter::paintName(const ActorsInView::Shown& actor, PlateLayout& layout) {
    const Whereabouts where = m_scene.whereaboutsOf(actor.index);
    const bool selected = m_scene.isActorSelected(actor.index);
    const QString trouble = troubleOf(actor.index);
    const QString text =
        nameOf(actor.index) + trouble + (selected ? readingsOf(actor.index) : QString());
    const double scale = m_draw.scaleAt(where.pose.position);
    const double gap =
        m_draw.isFlat() ? ringOnScreen(scale, *actor.look) + 2 - radiusOnScreen(scale, *actor.look)
                        : 10;
    // From above it goes behind the actor, where it hides nothing that the actor is heading for.
    if (const std::optional<QRectF> box = layout.place(
            plateSize(m_draw.painter(), text),
            spotOf(m_draw, *actor.look, where).adjusted(-gap, -gap, gap, gap),
            !m_draw.isFlat() || where.pose.forward.z > 0.3, selected || !trouble.isEmpty())) {
        paintPlate(m_draw.painter(), {box->center().x(), box->top()}, text, selected);
    }
}

QString NamePainter::nameOf(std::size_t actor) const {
    return toQt(m_scene.frame() != nullptr ? m_scene.frame()->actors[actor].name
                                           : m_scene.makeUpOf(actor).name);
}

QString NamePainter::troubleOf(std::size_t actor) const {
    const std::map<MoveStatus, QString> troubles{{MoveStatus::Partial, tr("as near as it gets")},
                                                 {MoveStatus::Unreachable, tr("unreachable")},
                                                 {MoveStatus::OffMesh, tr("off the mesh")},
                                                 {MoveStatus::OutOfBudget, tr("out of budget")},
                                                 {MoveStatus::Stuck, tr("stuck")}};
    const QString* trouble = m_scene.frame() != nullptr
                                 ? findIn(troubles, m_scene.frame()->actors[actor].move)
                                 : nullptr;
    return trouble != nullptr ? tr(": %1").arg(*trouble) : QString();
}

QString NamePainter::readingsOf(std::size_t actor) const {
    if (m_scene.frame() == nullptr) {
        return {};
    }
    const ActorFrame& live = m_scene.frame()->actors[actor];
    QString text = tr(" · %1 m/s").arg(glm::length(live.where.velocity), 0, 'f', 1);
    if (const Fields* health = live.makeUp->component(healthComponent());
        health != nullptr && live.healthShare) {
        text +=
            tr(" · health %1").arg(*live.healthShare * health->get<double>("health"), 0, 'g', 4);
    }
    if (live.rounds) {
        text += *live.rounds > 0 ? tr(" · rounds %1").arg(*live.rounds) : tr(" · empty");
    }
    for (const auto& [field, amount] : live.stocks) {
        text += QString(" · %1 %2").arg(toQt(field->name), QString::number(amount));
    }
    return text;
}

} // namespace sandtable
