#include "sim/systems/Triggers.h"

#include "agents/Components.h"
#include "brain/Declarations.h"
#include "physics/Components.h"

namespace sandtable {

Triggers::Triggers(const Sources& sources) : m_sources(sources) {
    const std::vector<Record>& events = sources.bundle.ai.events;
    for (const Record& trigger : sources.level.triggers) {
        const Block block = blockOf(trigger.fields);
        const auto receiver = sources.roster.placed().find(trigger.fields.get<Id>("receiver"));
        m_placed.push_back({.name = trigger.name,
                            .shape = {ShapeKind::Box, block.size},
                            .place = middleOfBlock(block),
                            .receiver = receiver != sources.roster.placed().end()
                                            ? std::optional(receiver->second)
                                            : std::nullopt,
                            .team = trigger.fields.get<Id>("team"),
                            .onEnter = indexOfId(events, trigger.fields.get<Id>("on_enter")),
                            .onLeave = indexOfId(events, trigger.fields.get<Id>("on_leave"))});
    }
}

void Triggers::fit(ActorIndex actor, const ActorDefinition& makeUp) {
    if (Volume* old = m_carried.find(actor)) {
        replaceInside(*old, {});
        m_carried.remove(actor);
    }
    if (const Fields* body = makeUp.component(bodyComponent());
        body != nullptr && isTrigger(*body)) {
        const Shape shape = shapeOf(*body, m_sources.bundle.meshes);
        m_carried.add(actor, {.name = makeUp.name,
                              .shape = shape,
                              .place = {centreOf(*body, shape)},
                              .owner = actor,
                              .receiver = actor,
                              .mask = maskOf(m_sources.bundle.physics, body->get<Id>("group"))});
    }
}

void Triggers::remove(ActorIndex actor) {
    fit(actor, {});
    const auto leave = [&](Volume& volume) {
        if (const auto [first, end] = std::ranges::equal_range(volume.inside, actor);
            first != end) {
            volume.inside.erase(first);
            raise(volume, actor, false);
        }
    };
    std::ranges::for_each(m_placed, leave);
    std::ranges::for_each(m_carried.begin(), m_carried.end(), leave);
}

void Triggers::update(const Jobs& jobs) {
    std::vector<Volume*> all;
    const auto add = [&](Volume& volume) { all.push_back(&volume); };
    std::ranges::for_each(m_placed, add);
    std::ranges::for_each(m_carried.begin(), m_carried.end(), add);
    std::vector<std::vector<ActorIndex>> found(all.size());
    parallelFor(jobs, all.size(), [&](const Batch& batch) {
        for (std::size_t index = batch.begin; index < batch.end; ++index) {
            found[index] = whoIsIn(*all[index]);
        }
    });
    for (std::size_t index = 0; index < all.size(); ++index) {
        replaceInside(*all[index], std::move(found[index]));
    }
}

std::vector<ActorIndex> Triggers::whoIsIn(const Volume& volume) const {
    const Roster& roster = m_sources.roster;
    const Transform place = volume.owner
                                ? m_sources.transforms[*volume.owner].frame().toLevel(volume.place)
                                : volume.place;
    // Feet are on the floor, which is where a trigger begins.
    const Vec3 overFeet(0.0, 0.05, 0.0);
    std::vector<ActorIndex> inside;
    m_sources.transforms.near(place.position, glm::length(volume.shape.extent()) / 2, inside);
    std::erase_if(inside, [&](ActorIndex actor) {
        return m_sources.bodies.has(actor) || m_carried.has(actor) ||
               !volume.shape.contains(
                   place.toOwn(m_sources.transforms[actor].pose.position + overFeet));
    });
    std::ranges::copy(m_sources.bodies.physics().overlaps(
                          volume.shape, place, {.mask = volume.mask, .meetsLevel = false}),
                      std::back_inserter(inside));
    std::erase_if(inside, [&](ActorIndex actor) {
        if (!roster.has(actor)) {
            return true; // A door.
        }
        if (volume.owner) {
            return roster[*volume.owner].parent == actor || roster[actor].parent == volume.owner;
        }
        const Fields* team = roster[actor].makeUp->component(teamComponent());
        return !volume.team.empty() && (team == nullptr || team->get<Id>("team") != volume.team);
    });
    std::ranges::sort(inside);
    return inside;
}

void Triggers::replaceInside(Volume& volume, std::vector<ActorIndex> inside) {
    for (const ActorIndex actor : volume.inside) {
        if (!std::ranges::binary_search(inside, actor)) {
            raise(volume, actor, false);
        }
    }
    for (const ActorIndex actor : inside) {
        if (!std::ranges::binary_search(volume.inside, actor)) {
            raise(volume, actor, true);
        }
    }
    volume.inside = std::move(inside);
}

void Triggers::raise(const Volume& volume, ActorIndex actor, bool entered) {
    const Operand name = m_sources.texts.operandOf(volume.name);
    m_sources.events.push_back(
        builtIn(entered ? BuiltInEvent::TriggerEntered : BuiltInEvent::TriggerLeft, actor,
                volume.receiver, name));
    const std::optional<std::size_t> own = entered ? volume.onEnter : volume.onLeave;
    if (!own) {
        return;
    }
    const AiDefinition& ai = m_sources.bundle.ai;
    const ValueType type = declaredType(ai.events[*own].fields, ai.enums).value_or(ValueType());
    m_sources.events.push_back({.type = static_cast<std::uint32_t>(*own),
                                .actor = volume.receiver.value_or(actor),
                                .other = actor,
                                .payload = type.element == FieldType::Actor
                                               ? operandFor(actor)
                                               : m_sources.texts.operandOf(blankValue(type))});
}

void Triggers::archive(StateArchive& archive) {
    for (std::size_t index = 0; index < m_placed.size(); ++index) {
        const Record& trigger = m_sources.level.triggers[index];
        archive.within({trigger.name, trigger.id.text()}, m_placed[index]);
    }
    ARCHIVE_FIELDS(archive, m_carried);
}

} // namespace sandtable
