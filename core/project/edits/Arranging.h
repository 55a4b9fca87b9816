#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Flips about `pivot`, then turns about it, then shifts.
struct Move {
    Vec2 pivot{};
    bool flipsX = false;
    bool flipsZ = false;
    double turn = 0.0; ///< In degrees, anticlockwise from above.
    Vec3 offset{};
    double spread = 1.0; ///< Multiplies distances from the pivot on the ground.
    /// The height for what was at `from` and lands above `to`. Without it, heights only shift.
    std::function<double(const Vec3& from, const Vec2& to)> heightAt;
};

/// Moves whatever is placed in one level, whole or by the point. An actor's children go with it.
void arrange(Project& project, const std::vector<ObjectRef>& objects, const Move& move);
/// Moves an actor's children as it has itself been moved, from one placement to another.
void carryChildren(Project& project, const ObjectRef& actor, const Fields& from, const Fields& to);

std::vector<ObjectRef> listPlaced(const Project& project, const Id& level);
/// Whether `ancestor` is the parent of `actor`, or its parent's, and so on.
bool isAncestor(const Level& level, const Id& ancestor, const Id& actor);
/// With the children of the actors among them, theirs, and so on. Each is there once.
std::vector<ObjectRef> withDescendants(const Project& project, std::vector<ObjectRef> objects);

/// What its handles resize: an area, a door, a trigger, a marker's shape, a placed mesh or a
/// reference image.
std::optional<Block> findBlock(const Project& project, const ObjectRef& object);
/// Gives it that position, length and width. A mesh keeps its proportions, and goes by the length.
void setBlock(Project& project, const ObjectRef& object, const Block& block);
/// `block`, with one side or corner dragged to a point and the opposite one staying. `handle` is
/// -1, 0 or 1 along its facing and across.
Block withHandleAt(const Block& block, const Vec2& handle, const Vec2& point,
                   bool keepsProportions);

} // namespace sandtable
