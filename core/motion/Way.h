#pragma once

#include "base/StateArchive.h"
#include "nav/Path.h"

namespace sandtable {

/// An actor has set out on a link, or has come to its far end.
struct LinkStep {
    std::uint64_t link = 0; ///< The hash of its id, which is plain data and outlasts an edit.
    bool isEntered = false;
};

/// The path that an actor is on. It keeps corners rather than polygons, so it is plain data.
class Way {
public:
    /// How a corner is reached from the one before.
    enum class Leg : std::uint8_t { Walk, Link, Teleport };

    /// Takes up a path, less `shortBy` at its end. A link that is being crossed comes first.
    void follow(const Path& path, const Vec3& position, double shortBy);
    /// Forgets all but a link that is being crossed.
    void end();
    void clear() { *this = Way(); }

    bool isEmpty() const { return !m_leg; }
    std::span<const Vec3> cornersAhead() const {
        return std::span(m_corners).subspan(std::min<std::size_t>(m_next, m_corners.size()));
    }
    bool isOnLink() const { return m_isOnLink; }
    bool isCrossedBy(const Box& place, const Vec3& position) const;

    // Of one that is not empty.
    const Vec3& next() const { return m_nextCorner; }
    Leg leg() const { return m_leg.value_or(Leg::Walk); }
    /// Nothing at the last corner.
    std::optional<Leg> legAfter() const { return m_legAfter; }
    /// The corner that the present leg was walked from.
    std::optional<Vec3> last() const {
        return m_next > 0 && leg() == Leg::Walk ? std::optional(m_lastCorner) : std::nullopt;
    }
    double lengthBeyondNext() const { return m_beyond; }
    double lengthFrom(const Vec3& position) const {
        return (m_leg == Leg::Teleport ? 0.0 : glm::distance(position, next())) + m_beyond;
    }
    void passCorner();
    void backToLast();

    /// Moves exactly along it, at `pace` wherever a link does not set its own. With `finishes` it
    /// goes on to the end, or to such a link. Returns whether that went through a teleport.
    bool advance(Vec3& position, double pace, double seconds, bool finishes,
                 std::vector<LinkStep>& linkSteps);

    void archive(StateArchive& archive);

private:
    struct LinkAhead {
        Crossing crossing;
        std::uint64_t link = 0;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, crossing, link); }
    };

    /// Never by a part of a link.
    void shorten(double distance, const Vec3& position);
    double lengthTo(std::size_t corner, const Vec3& from) const {
        return m_legs[corner] == Leg::Teleport ? 0.0 : glm::distance(from, m_corners[corner]);
    }

    void copyNearest();
    /// Takes from `seconds` what it uses. False if the link takes longer.
    bool cross(Vec3& position, double pace, double& seconds, bool finishes);

    // Copied from the lists, so that a step between corners reads no other memory.
    Vec3 m_nextCorner{};
    Vec3 m_lastCorner{};
    std::optional<Leg> m_leg;
    std::optional<Leg> m_legAfter;

    bool m_isOnLink = false;
    std::uint32_t m_next = 0;
    double m_beyond = 0.0;
    std::vector<Vec3> m_corners;
    std::vector<Leg> m_legs;
    std::vector<LinkAhead> m_crossings; ///< The last first.
    // Of the link that is being crossed.
    Vec3 m_linkStart{};
    double m_linkShare = 0.0;
};

} // namespace sandtable
