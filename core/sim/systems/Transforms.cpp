#include "sim/systems/Transforms.h"

#include "bundle/Descriptors.h"
#include "bundle/looks/Appearance.h"
#include "physics/Components.h"

namespace sandtable {

Bulk Bulk::of(const ActorDefinition& actor) {
    const Fields* body = actor.component(bodyComponent());
    if (body == nullptr) {
        const Fields* appearance = actor.component(appearanceComponent());
        return {appearance != nullptr && isSolid(formOf(*appearance))
                    ? appearance->get<Vec3>("size") / 2.0
                    : Vec3(0.0)};
    }
    const Shape shape = shapeOf(*body, {});
    const Vec3 half = shape.extent() / 2.0;
    if (shape.kind == ShapeKind::Capsule) {
        return {{0.0, half.y - half.x, 0.0}, Vec3(half.x)};
    }
    return shape.kind == ShapeKind::Box ? Bulk{half} : Bulk{.radii = half};
}

double Bulk::depthAt(const Quat& tilt) const {
    const Vec3 up = glm::conjugate(tilt) * Vec3(0, 1, 0);
    return glm::dot(glm::abs(up), halfBox) + glm::length(up * radii);
}

Whereabouts Whereabouts::of(const ActorDefinition& actor) {
    return {.pose = {actor.position, directionOf(actor.facing)},
            .tilt = glm::angleAxis(glm::radians(actor.pitch), Vec3(0, 0, 1)) *
                    glm::angleAxis(glm::radians(actor.roll), Vec3(1, 0, 0)),
            .bulk = Bulk::of(actor)};
}

Transform Whereabouts::frame() const {
    const Quat turn = turnTowards(pose.forward);
    if (tilt == noRotation) {
        return {pose.position, turn};
    }
    const Vec3 middle = pose.position + Vec3(0.0, bulk.depthAt(tilt), 0.0);
    return {middle - (turn * tilt * Vec3(0.0, bulk.depthAt(noRotation), 0.0)), turn * tilt};
}

void Whereabouts::setFrame(const Transform& frame) {
    // While its front points straight up or down, it faces as it did.
    if (const Vec3 ahead = frame.rotation * Vec3(1, 0, 0) * Vec3(1, 0, 1);
        glm::length(ahead) > 1e-3) {
        pose.forward = glm::normalize(ahead);
    }
    tilt = glm::normalize(glm::conjugate(turnTowards(pose.forward)) * frame.rotation);
    pose.position = frame.toLevel(Vec3(0.0, bulk.depthAt(noRotation), 0.0)) -
                    Vec3(0.0, bulk.depthAt(tilt), 0.0);
}

void Transforms::add(ActorIndex actor, const Whereabouts& where) {
    m_places.add(actor, where).lastPosition = where.pose.position;
    m_isIndexed = false;
}

void Transforms::remove(ActorIndex actor) {
    setParent(actor, std::nullopt, false);
    m_places.remove(actor);
    m_isIndexed = false;
}

void Transforms::teleport(ActorIndex actor, const Pose& pose) {
    m_places[actor].pose = pose;
    m_places[actor].lastPosition = pose.position;
    if (const Link* link = m_links.find(actor)) {
        m_links[actor].offset = m_places[link->parent].frame().toOwn(m_places[actor].frame());
    }
    m_isIndexed = false;
}

void Transforms::turnCarried(ActorIndex actor, const Vec3& forward) {
    if (Link* link = m_links.find(actor); link != nullptr && link->isCarried) {
        Whereabouts turned = m_places[actor];
        turned.pose.forward = forward;
        link->offset.rotation = m_places[link->parent].frame().toOwn(turned.frame()).rotation;
    }
}

void Transforms::setParent(ActorIndex child, std::optional<ActorIndex> parent, bool isCarried) {
    if (const Link* link = m_links.find(child)) {
        m_children.erase({link->parent, child});
        m_links.remove(child);
        m_carryOrder.reset();
    }
    if (parent) {
        m_links.add(child,
                    {*parent, isCarried, m_places[*parent].frame().toOwn(m_places[child].frame())});
        m_children.emplace(*parent, child);
        m_carryOrder.reset();
    }
}

bool Transforms::isCarried(ActorIndex actor) const {
    const Link* link = m_links.find(actor);
    return link != nullptr && link->isCarried;
}

std::vector<ActorIndex> Transforms::childrenOf(ActorIndex parent) const {
    std::vector<ActorIndex> children;
    for (auto entry = m_children.lower_bound({parent, 0});
         entry != m_children.end() && entry->first == parent; ++entry) {
        children.push_back(entry->second);
    }
    return children;
}

void Transforms::carryChildren() {
    std::vector<ActorIndex>& order = m_carryOrder ? *m_carryOrder : m_carryOrder.emplace();
    if (order.empty()) {
        m_links.forEach([&](ActorIndex child, const Link& link) {
            if (!m_links.has(link.parent)) {
                order.push_back(child);
            }
        });
        for (std::size_t next = 0; next < order.size(); ++next) {
            std::ranges::copy(childrenOf(order[next]), std::back_inserter(order));
        }
    }
    for (const ActorIndex child : order) {
        if (const Link& link = m_links[child]; link.isCarried) {
            m_places[child].setFrame(m_places[link.parent].frame().toLevel(link.offset));
        }
    }
}

void Transforms::endTick(int tickRate) {
    for (Whereabouts& where : m_places) {
        where.velocity = (where.pose.position - where.lastPosition) * static_cast<double>(tickRate);
        where.lastPosition = where.pose.position;
        where.hasJumped = false;
    }
    m_isIndexed = false;
}

void Transforms::index() {
    if (std::exchange(m_isIndexed, true)) {
        return;
    }
    m_grid.clear();
    m_places.forEach([this](ActorIndex actor, const Whereabouts& where) {
        m_grid.add(actor, onGround(where.pose.position));
    });
    constexpr double cellSize = 4.0;
    m_grid.sort(cellSize);
}

} // namespace sandtable
