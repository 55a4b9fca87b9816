#include "physics/BodyTree.h"

#include "physics/Bounds.h"

namespace sandtable::physics {
namespace {

/// A body that moves can turn any way, and stray this many metres, without leaving its leaf.
constexpr double leafSlack = 0.75;

btDbvtVolume leafVolumeOf(const LiveBody& body) {
    if (body.motion == Motion::Static) {
        return toBullet(body.bounds().grown(edgeRadius));
    }
    const double reach = glm::length(body.geometry->bounds().max);
    return toBullet(Box{body.leafCentre, body.leafCentre}.grown(reach + leafSlack));
}

} // namespace

void BodyTree::add(LiveBody& body) {
    body.leafCentre = body.place.position;
    body.leaf = m_tree.insert(leafVolumeOf(body), &body);
    if (++m_addedSinceBalance > 16 + (m_tree.m_leaves / 4)) {
        m_addedSinceBalance = 0;
        balance(m_tree);
    }
}

void BodyTree::update(LiveBody& body) {
    const Vec3 strayed = body.place.position - body.leafCentre;
    if (body.motion == Motion::Static || glm::dot(strayed, strayed) > leafSlack * leafSlack) {
        // Ahead of it, by a share that differs so that a crowd does not all fall due at once.
        const double lead = leafSlack * (0.5 + ((body.id % 16) / 32.0));
        body.leafCentre = body.place.position + noLongerThan(strayed, lead);
        btDbvtVolume volume = leafVolumeOf(body);
        m_tree.update(body.leaf, volume);
    }
}

std::vector<LiveBody*> BodyTree::within(const Box& box) const {
    std::vector<LiveBody*> found;
    forEachLeaf(m_tree, box, [&](const btDbvtNode& leaf) {
        auto* body = static_cast<LiveBody*>(leaf.data);
        if (body->bounds().touches(box)) {
            found.push_back(body);
        }
    });
    std::ranges::sort(found, {}, &LiveBody::id);
    return found;
}

} // namespace sandtable::physics
