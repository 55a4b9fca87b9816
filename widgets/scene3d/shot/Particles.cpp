#include "widgets/scene3d/shot/Particles.h"

#include "base/Hash.h"

#include <numbers>

namespace sandtable {
namespace {

/// Three numbers from 0 to 1.
Vec3 drawsFor(std::uint64_t seed, std::int64_t particle) {
    Hasher hasher;
    hasher.write(std::as_bytes(std::span(&particle, 1)));
    hasher.write(std::as_bytes(std::span(&seed, 1)));
    // FNV alone leaves neighbours in a lattice.
    std::uint64_t bits = (hasher.value() ^ (hasher.value() >> 31U)) * 0x9e3779b97f4a7c15U;
    bits ^= bits >> 29U;
    return Vec3(bits & 0xffffU, (bits >> 24U) & 0xffffU, bits >> 48U) / 65535.0;
}

} // namespace

std::vector<Particle> particlesOf(const Fields& appearance, const Transform& frame, double seconds,
                                  std::uint64_t seed, int most) {
    const double lifetime = appearance.get<double>("lifetime");
    const double rate = std::min(appearance.get<double>("rate"), most / lifetime);
    const double widest = std::cos(glm::radians(appearance.get<double>("spread")));
    const double speed = appearance.get<double>("speed");
    const double fall = appearance.get<double>("fall");
    const double radius = appearance.get<double>("particle_size") / 2;
    const bool glows = appearance.get<bool>("glows");
    const auto colourOf = [&](std::string_view field) {
        const QColor colour(colourValue(appearance.get<std::string>(field)));
        return glm::vec3(colour.redF(), colour.greenF(), colour.blueF());
    };
    const glm::vec3 young = colourOf("colour");
    const glm::vec3 old = colourOf("end_colour");

    std::vector<Particle> particles;
    for (auto number = static_cast<std::int64_t>(seconds * rate); rate > 0; --number) {
        const double age = seconds - (static_cast<double>(number) / rate);
        if (age >= lifetime) {
            break;
        }
        const Vec3 draws = drawsFor(seed, number);
        const double rise = std::lerp(widest, 1.0, draws.x);
        const Vec3 way =
            (directionOf(360 * draws.y) * std::sqrt(1 - (rise * rise))) + Vec3(0, rise, 0);
        const auto share = static_cast<float>(std::max(age / lifetime, 0.0));
        const glm::vec3 colour = glm::clamp(glm::mix(young, old, share), 0.0F, 1.0F);
        particles.push_back(
            {frame.toLevel(way * (speed * (0.75 + (draws.z / 2)) * age)) -
                 Vec3(0, fall * age * age / 2, 0),
             radius,
             QColor::fromRgbF(colour.r, colour.g, colour.b, std::min(2 * (1 - share), 1.0F)),
             glows});
    }
    return particles;
}

void inkParticles(std::vector<Particle> particles, const Camera& camera,
                  std::vector<InkVertex>& ink) {
    const Vec3 forward = camera.forward();
    std::ranges::stable_sort(particles, std::greater(), [&](const Particle& particle) {
        return glm::dot(particle.position, forward);
    });
    const Mat4 toClip = camera.toClip();
    const Vec2 stretch(1 / camera.spreadAcross(), 1 / camera.spread);
    for (const Particle& particle : particles) {
        const glm::dvec4 middle = toClip * glm::dvec4(particle.position, 1.0);
        InkVertex vertex{.colour = inkOf(particle.colour), .stroke = {0.0F, 1.0F, 1.0F}};
        vertex.colour[3] = particle.glows ? 0 : vertex.colour[3];
        // Its rim fades, so it is drawn larger than it looks.
        const Vec2 reach = stretch * (particle.radius * std::numbers::sqrt2);
        for (const Vec2& corner :
             {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
            vertex.clip = middle + glm::dvec4(corner * reach, 0.0, 0.0);
            vertex.within = corner;
            ink.push_back(vertex);
        }
    }
}

} // namespace sandtable
