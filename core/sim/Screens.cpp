#include "sim/Screens.h"

#include "bundle/MotionDescriptors.h"
#include "physics/Components.h"

namespace sandtable {
namespace {

/// Keeps the part of a line that is within `radius` of the origin.
void keepWithin(Stretch& part, const Vec3& start, const Vec3& travel, double radius) {
    const double squared = glm::dot(travel, travel);
    const double middle = squared > 0 ? -glm::dot(start, travel) / squared : 0.0;
    const Vec3 nearest = start + (travel * middle);
    const double slack = (radius * radius) - glm::dot(nearest, nearest);
    if (slack < 0) {
        part.end = -1.0;
    } else if (squared > 0) {
        part.begin = std::max(part.begin, middle - std::sqrt(slack / squared));
        part.end = std::min(part.end, middle + std::sqrt(slack / squared));
    }
}

} // namespace

std::optional<Screen> Screen::of(const ActorDefinition& actor,
                                 const std::vector<MeshAsset>& meshes) {
    const Fields* body = actor.component(bodyComponent());
    if (body == nullptr || !body->get<bool>("blocks_sight") ||
        !bodyComponent().field("blocks_sight")->isUsedIn(*body) ||
        actor.component(navigationComponent()) != nullptr) {
        return std::nullopt;
    }
    const Shape shape = shapeOf(*body, meshes);
    return Screen{shape, {centreOf(*body, shape)}};
}

Screen Screen::of(const Block& door) {
    return {{.size = door.size}, middleOfBlock(door)};
}

double Screen::clearFraction(const Vec3& from, const Vec3& to) const {
    const Vec3 start = place.toOwn(from);
    const Vec3 end = place.toOwn(to);
    const Vec3 half = shape.extent() / 2.0;
    Stretch inside = Box{-half, half}.partOf(start, end);
    if (inside.isEmpty()) {
        return 1.0;
    }
    if (shape.kind == ShapeKind::Sphere || shape.kind == ShapeKind::Capsule) {
        const Vec3 axes(1.0, shape.kind == ShapeKind::Sphere ? 1.0 : 0.0, 1.0);
        keepWithin(inside, start * axes, (end - start) * axes, half.x);
    } else if (shape.mesh && !shape.mesh->faces().empty()) {
        const Box& bounds = shape.mesh->bounds();
        // A flat mesh is not stretched across itself.
        const Vec3 span = bounds.max - bounds.min;
        const Vec3 scale =
            glm::mix(span / (half * 2.0), Vec3(1.0), glm::lessThan(span, Vec3(1e-9)));
        const Vec3 middle = (bounds.min + bounds.max) / 2.0;
        return shape.mesh->clearFraction(middle + (start * scale), middle + (end * scale));
    }
    return inside.isEmpty() ? 1.0 : inside.begin;
}

void Screens::clear() {
    m_small.clear();
    m_large.clear();
    m_grid.clear();
}

void Screens::add(Screen screen) {
    if (glm::length(screen.shape.extent()) > 2 * smallRadius) {
        m_large.push_back(std::move(screen));
    } else {
        m_grid.add(m_small.size(), onGround(screen.place.position));
        m_small.push_back(std::move(screen));
    }
}

void Screens::sort() {
    m_grid.sort(2 * smallRadius);
}

double Screens::clearFraction(const SightLine& line) const {
    double clear = 1.0;
    const auto meet = [&](const Screen& screen) {
        if (!screen.actor || (screen.actor != line.viewer && screen.actor != line.target)) {
            clear = std::min(clear, screen.clearFraction(line.from, line.to));
        }
    };
    std::ranges::for_each(m_large, meet);
    if (m_small.empty()) {
        return clear;
    }
    const Vec2 from = onGround(line.from);
    const Vec2 to = onGround(line.to);
    m_grid.forEachRun((from + to) / 2.0, (glm::distance(from, to) / 2) + smallRadius,
                      [&](std::size_t begin, std::size_t end) {
                          for (std::size_t slot = begin; slot < end; ++slot) {
                              if (const Screen& screen = m_small[m_grid.indexAt(slot)];
                                  distanceToLine(from, to, onGround(screen.place.position)) <=
                                  smallRadius) {
                                  meet(screen);
                              }
                          }
                      });
    return clear;
}

} // namespace sandtable
