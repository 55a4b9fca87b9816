#pragma once

#include "api/hosted/Border.h"
#include "stage/CValues.h"
#include "stage/Stage.h"

#include <mutex>
#include <set>

namespace sandtable {

/// Keeps the text that a run has given out, until its next step.
class LentTexts {
public:
    const char* lend(std::string_view text);
    void clear() { m_texts.clear(); }

private:
    std::mutex m_mutex;
    std::set<std::string, std::less<>> m_texts;
};

/// Checks and converts all that crosses between a game and a run. What comes in may be refused.
class Customs {
public:
    /// Without `mayAddTexts`, several threads may use it at once.
    Customs(Stage& stage, LentTexts& lent, bool mayAddTexts = true)
        : m_stage(stage), m_space(stage.bundle().space), m_lent(lent), m_mayAddTexts(mayAddTexts) {}

    st_vector point(const Vec3& ours) const { return toC(m_space.toGame(ours)); }
    st_vector direction(const Vec3& ours) const { return toC(m_space.directionToGame(ours)); }
    double length(double metres) const { return metres * m_space.unitsPerMetre; }
    const char* text(std::string_view text) const { return m_lent.lend(text); }
    st_value value(const Operand& ours, FieldType type) const;
    /// Fills as many as there is room for.
    void list(std::size_t count, const std::function<Operand(std::size_t)>& item, FieldType type,
              std::span<st_value> room) const;
    st_actor_info actorInfo(ActorIndex actor) const;

    ActorIndex takeActor(st_actor actor) const;
    std::optional<ActorIndex> takeActorOrNobody(st_actor actor) const;
    Vec3 takePoint(const st_vector& theirs, const char* name) const;
    /// Level, and of length 1.
    Vec3 takeForward(const st_vector& theirs, const Vec3& otherwise = {1, 0, 0}) const;
    double takeLength(double theirs, const char* name) const;
    /// A single value, or one item of a list. `holder` is what is to hold it.
    void checkValue(const st_value& theirs, const ValueType& type, std::string_view holder) const;
    /// A string then joins the run's state, so nothing may be refused after it.
    Operand takeValue(const st_value& theirs, const ValueType& type, std::string_view holder) const;
    /// The writes that make a key hold these.
    std::vector<KeyWrite> takeList(std::span<const st_value> items, const ValueType& type,
                                   const KeyRef& place, std::string_view holder) const;

    // A callback's answer cannot be refused, so these make the best of it.
    Vec3 settlePoint(const st_vector& theirs) const;
    double metres(double theirs) const { return theirs / m_space.unitsPerMetre; }

private:
    Stage& m_stage;
    const GameSpace& m_space;
    LentTexts& m_lent;
    bool m_mayAddTexts;
};

[[noreturn]] void refuseType(std::string_view holder, const ValueType& type);
/// Refuses a list where one value is meant, and the other way round.
void requireShape(const ValueType& type, bool isList, std::string_view holder);

} // namespace sandtable
