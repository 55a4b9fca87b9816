#include "api/hosted/Customs.h"

#include "base/Text.h"
#include "brain/Declarations.h"

#include <fmt/ranges.h>

namespace sandtable {

const char* LentTexts::lend(std::string_view text) {
    const std::scoped_lock lock(m_mutex);
    const auto found = m_texts.find(text);
    return (found != m_texts.end() ? found : m_texts.emplace(text).first)->c_str();
}

st_value Customs::value(const Operand& ours, FieldType type) const {
    st_value given = toC(ours, type, &m_stage.brains().texts());
    given.vector = given.type == ST_VECTOR ? point(ours) : given.vector;
    given.text = given.type == ST_STRING ? text(given.text) : nullptr;
    return given;
}

void Customs::list(std::size_t count, const std::function<Operand(std::size_t)>& item,
                   FieldType type, std::span<st_value> room) const {
    for (std::size_t index = 0; index < std::min(count, room.size()); ++index) {
        room[index] = value(item(index), type);
    }
}

st_actor_info Customs::actorInfo(ActorIndex actor) const {
    const Roster& roster = m_stage.roster();
    const ActorDefinition& makeUp = *roster[actor].makeUp;
    // In the middle of its destruction, it has a body and no mind.
    const Mind* mind = m_stage.brains().findMind(actor);
    const bool thinks = mind != nullptr && mind->graph != nullptr;
    const Pose pose = m_stage.pose(actor);
    return {sizeof(st_actor_info),
            handleOf(actor),
            static_cast<std::int32_t>(mind != nullptr ? mind->result : Status::Failure),
            text(roster.nameOf(actor)),
            text(roster.idOf(actor).text()),
            text(roster.archetypeOf(actor).text()),
            text(teamIdOf(makeUp).text()),
            text(thinks ? mind->graph->definition().id.text() : ""),
            {point(pose.position), direction(pose.forward), point(m_stage.velocity(actor)),
             m_stage.health(actor), static_cast<std::int32_t>(m_stage.moveStatus(actor))}};
}

ActorIndex Customs::takeActor(st_actor actor) const {
    if (actor == 0 || !m_stage.isAlive(actor - 1)) {
        throw Refusal(ST_ERROR_HANDLE, fmt::format("The actor {} is not alive.", actor));
    }
    return actor - 1;
}

std::optional<ActorIndex> Customs::takeActorOrNobody(st_actor actor) const {
    if (actor > m_stage.brains().nextActor()) {
        throw Refusal(ST_ERROR_HANDLE, fmt::format("There has been no actor {}.", actor));
    }
    return actorOf(actor);
}

Vec3 Customs::takePoint(const st_vector& theirs, const char* name) const {
    const Vec3 ours = m_space.fromGame(fromC(theirs));
    if (!glm::all(glm::lessThanEqual(glm::abs(ours), Vec3(maxCoordinate)))) {
        throw Refusal(ST_ERROR_ARGUMENT,
                      fmt::format("`{}` is not within {} m of the origin.", name, maxCoordinate));
    }
    return ours;
}

Vec3 Customs::settlePoint(const st_vector& theirs) const {
    const Vec3 finite = settled(fromC(theirs), FieldType::Vector);
    return glm::clamp(m_space.fromGame(finite), -maxCoordinate, maxCoordinate);
}

Vec3 Customs::takeForward(const st_vector& theirs, const Vec3& otherwise) const {
    const Vec2 level = onGround(GameSpace{.axes = m_space.axes}.fromGame(fromC(theirs)));
    const double size = glm::length(level);
    if (!std::isfinite(size) || size < 1e-9) {
        return otherwise;
    }
    // One that is of length 1 already keeps its bits, so that handing a pose back changes nothing.
    return atHeight(std::abs(size - 1) < 1e-12 ? level : level / size, 0);
}

double Customs::takeLength(double theirs, const char* name) const {
    if (std::isnan(theirs) || theirs < 0 || metres(theirs) > maxCoordinate) {
        throw Refusal(ST_ERROR_ARGUMENT,
                      fmt::format("`{}` is not from 0 to {} m.", name, maxCoordinate));
    }
    return metres(theirs);
}

void Customs::checkValue(const st_value& theirs, const ValueType& type,
                         std::string_view holder) const {
    const bool isText = theirs.type == ST_STRING;
    std::optional<Texts> scratch = isText ? std::optional(Texts()) : std::nullopt;
    if (!fromC(theirs, {type.element, false, type.options}, scratch ? &*scratch : nullptr)) {
        refuseType(holder, type);
    }
    if (isText && !m_mayAddTexts && !m_stage.brains().texts().holds(toValidUtf8(theirs.text))) {
        throw Refusal(ST_ERROR_TYPE, "Under parallel_for, a node cannot bring in a new string.");
    }
    if (theirs.type == ST_ACTOR) {
        takeActorOrNobody(theirs.actor);
    }
}

Operand Customs::takeValue(const st_value& theirs, const ValueType& type,
                           std::string_view holder) const {
    checkValue(theirs, type, holder);
    const Operand ours =
        fromC(theirs, {type.element, false, type.options}, &m_stage.brains().texts())
            .value_or(Operand());
    return theirs.type == ST_VECTOR ? settled(m_space.fromGame(ours), type.element) : ours;
}

std::vector<KeyWrite> Customs::takeList(std::span<const st_value> items, const ValueType& type,
                                        const KeyRef& place, std::string_view holder) const {
    if (items.size() > place.capacity) {
        throw Refusal(ST_ERROR_LIMIT,
                      fmt::format(R"("{}" has room for {} items.)", holder, place.capacity));
    }
    std::ranges::for_each(items, [&](const st_value& item) { checkValue(item, type, holder); });
    std::vector<KeyWrite> writes{{place, KeyWrite::Operation::Clear}};
    for (const st_value& item : items) {
        writes.push_back({place, KeyWrite::Operation::Add, takeValue(item, type, holder)});
    }
    return writes;
}

void refuseType(std::string_view holder, const ValueType& type) {
    throw Refusal(ST_ERROR_TYPE, type.element == FieldType::Choice
                                     ? fmt::format(R"("{}" takes one of the strings "{}".)", holder,
                                                   fmt::join(type.options, R"(", ")"))
                                     : fmt::format(R"("{}" takes a value of type {}.)", holder,
                                                   nameOfKeyType(type.element)));
}

void requireShape(const ValueType& type, bool isList, std::string_view holder) {
    if (type.isList != isList) {
        throw Refusal(ST_ERROR_TYPE,
                      fmt::format(R"("{}" is {}a list.)", holder, isList ? "not " : ""));
    }
}

} // namespace sandtable
