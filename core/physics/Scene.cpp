#include "physics/Scene.h"

#include "base/Limits.h"
#include "physics/Bounds.h"

namespace sandtable::physics {

Scene::Scene(const Solids& solids, const std::map<Id, Surface>& surfaces, double downwards)
    : gravity(bounded(downwards, -1e4, 1e4)),
      level(levelBody, {.motion = Motion::Static}, std::make_shared<Geometry>(solids, surfaces)) {}

LiveBody* Scene::find(BodyId id) const {
    const auto found = m_index.find(id);
    return found == m_index.end() ? nullptr : found->second;
}

std::vector<LiveBody*> Scene::obstaclesOf(const LiveBody& body, const Box& box) {
    std::vector<LiveBody*> found = tree.within(box);
    found.push_back(&level);
    std::erase_if(found, [&](const LiveBody* other) {
        return !body.meets(*other) || areJoined(body.id, other->id);
    });
    return found;
}

bool Scene::areJoined(BodyId one, BodyId other) const {
    return m_jointsByOther.contains({one, other}) || m_jointsByOther.contains({other, one});
}

std::vector<BodyId> Scene::joinedTo(BodyId id) const {
    std::vector<BodyId> others;
    if (const auto own = joints.find(id); own != joints.end()) {
        others.push_back(own->second.definition.other);
    }
    for (auto pair = m_jointsByOther.lower_bound({id, 0});
         pair != m_jointsByOther.end() && pair->first == id; ++pair) {
        others.push_back(pair->second);
    }
    return others;
}

void Scene::add(BodyId id, const BodyDefinition& definition, const Transform& place) {
    if (id == levelBody || m_index.contains(id)) {
        return;
    }
    Shape shape = definition.shape;
    if (definition.motion == Motion::Character) {
        shape = {ShapeKind::Capsule, shape.extent()};
    }
    LiveBody& body = m_bodies.try_emplace(id, id, definition, geometries.get(shape)).first->second;
    body.place = boundedPlace(place);
    m_index[id] = &body;
    tree.add(body);
    disturb(body);
    if (body.isDynamic()) {
        dynamics[id] = &body;
    } else if (body.isCharacter()) {
        characters[id] = &body;
    }
}

void Scene::remove(LiveBody& body) {
    const BodyId id = body.id;
    disturb(body);
    unjoin(id);
    for (const BodyId other : joinedTo(id)) {
        unjoin(other);
    }
    contacts.endAllOf(id);
    delist(body);
    tree.remove(body);
    dynamics.erase(id);
    characters.erase(id);
    m_index.erase(id);
    m_bodies.erase(id);
}

void Scene::clear() {
    tree.clear();
    dynamics.clear();
    characters.clear();
    led.clear();
    joints.clear();
    contacts = {};
    m_jointsByOther.clear();
    m_index.clear();
    m_bodies.clear();
}

void Scene::join(const Joint& joint) {
    const BodyId other = joint.definition.other;
    const bool hasOther = other == levelBody || m_index.contains(other);
    if (dynamics.contains(joint.body) && hasOther && other != joint.body &&
        !joints.contains(joint.body)) {
        joints.emplace(joint.body, joint).first->second.bound();
        m_jointsByOther.emplace(other, joint.body);
    }
}

void Scene::unjoin(BodyId id) {
    if (const auto joint = joints.find(id); joint != joints.end()) {
        at(id).wake();
        at(joint->second.definition.other).wake();
        m_jointsByOther.erase({joint->second.definition.other, id});
        joints.erase(joint);
    }
}

void Scene::disturb(LiveBody& body) {
    body.wake();
    if (dynamics.empty()) {
        return;
    }
    const Box bounds = body.bounds().grown(partingGap);
    for (LiveBody* other : tree.within(bounds)) {
        if (other->isAsleep && other->meets(body)) {
            other->wake();
        }
    }
    for (const std::vector<BodyId>& others : {contacts.partnersOf(body.id), joinedTo(body.id)}) {
        for (const BodyId other : others) {
            at(other).wake();
        }
    }
}

void Scene::enlist(LiveBody& body) {
    if (body.ledSlot == LiveBody::unlisted) {
        body.ledSlot = static_cast<std::uint32_t>(led.size());
        led.push_back(&body);
    }
}

void Scene::delist(LiveBody& body) {
    if (body.ledSlot != LiveBody::unlisted) {
        led.back()->ledSlot = body.ledSlot;
        led[body.ledSlot] = led.back();
        led.pop_back();
        body.ledSlot = LiveBody::unlisted;
    }
}

void Scene::archive(StateArchive& archive) {
    const bool isReading = archive.isRestoring();
    for (auto& [id, body] : m_bodies) {
        // An edit may give the id of one of the level's own bodies to another.
        if (id < limits::actorsEver || !archive.isCarrying()) {
            archive.within({.number = id, .isActor = true}, body);
        }
    }
    std::vector<Joint> listed;
    listed.reserve(joints.size());
    for (const auto& [id, joint] : joints) {
        listed.push_back(joint);
    }
    archive.list("joints", listed);
    contacts.archive(archive, isReading,
                     [&](BodyId id) { return id == levelBody || m_index.contains(id); });
    if (isReading) {
        mendAfterReading(listed);
    }
}

void Scene::mendAfterReading(const std::vector<Joint>& read) {
    for (auto& [id, body] : m_bodies) {
        body.bound();
        tree.update(body);
        if (body.isLed()) {
            enlist(body);
        }
    }
    joints.clear();
    m_jointsByOther.clear();
    for (const Joint& joint : read) {
        join(joint);
    }
}

} // namespace sandtable::physics
