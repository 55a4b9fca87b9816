#include "bake/explain/Doorways.h"

#include "bake/Bake.h"
#include "bake/explain/Chokes.h"
#include "bake/explain/Passage.h"
#include "nav/mesh/MeshRay.h"
#include "nav/tiling/TileRange.h"

#include <set>

namespace sandtable {
namespace {

using Cause = ClosedDoorway::Cause;

/// The level with nothing that can change: doors, obstacles and links.
NavInput standingPartOf(const NavInput& input) {
    return {input.terrain, input.settings, input.areas};
}

NavInput withoutWidth(NavInput input) {
    BakeSettings& settings = input.settings;
    const double cell = input.terrain.cellSize();
    settings.radius = 0;
    settings.voxelSize = cell / std::max(std::ceil((cell / settings.voxelSize) - 1e-9), 2.0);
    settings.lowHeadroom = settings.height;
    settings.height =
        std::min(settings.height,
                 std::max(settings.height / 2, settings.climb + (2 * settings.voxelHeight)));
    settings.prunesIslands = false;
    return input;
}

/// Finds which chokes of the bare mesh are doorways that the real one has lost.
class DoorwayFinder {
public:
    DoorwayFinder(const NavMeshPointer& real, const NavMesh& bare)
        : m_real(*real), m_bare(bare), m_search(real) {}

    bool isWornOut() const { return m_probes > 200'000; }

    std::optional<Passage> passageThrough(const Choke& choke) {
        if (isPlainlyOpen(choke)) {
            return std::nullopt;
        }
        // The mesh can bulge into a doorway's mouth, so the first of it that is met beyond the
        // choke may still be of the near side.
        constexpr int mostMet = 8;
        for (const double towards : {1.0, -1.0}) {
            Passage passage;
            int met = 0;
            bool isClosed = false;
            const auto takeNear = [&](const Vec3& point, double length) {
                passage.sides[0] = point;
                passage.length = length;
                return true;
            };
            const auto takeFar = [&](const Vec3& point, double length) {
                passage.sides[1] = point;
                isClosed = !hasShortWay(m_search, {passage.sides, passage.length + length});
                passage.length += isClosed ? length : 0.0;
                return isClosed || ++met == mostMet;
            };
            if (!spread(choke, -towards, passage.extent, takeNear) ||
                !spread(choke, towards, passage.extent, takeFar)) {
                break;
            }
            if (isClosed) {
                std::ranges::for_each(passage.sides,
                                      [&](const Vec3& side) { passage.extent.include(side); });
                return passage;
            }
        }
        return std::nullopt;
    }

    ClosedDoorway describe(const Choke& choke) const {
        const BakeSettings& settings = m_real.settings();
        ClosedDoorway doorway{choke.middle.point, (choke.left - choke.right) / 2.0};
        if (choke.isLow) {
            const Vec3 inside =
                castRay(m_bare, choke.middle,
                        onGround(doorway.place) + (choke.forward() * m_bare.settings().voxelSize))
                    .end.point;
            const Vec3 above(0.0, settings.climb + settings.voxelHeight, 0.0);
            const Vec3 floor =
                atHeight(onGround(inside), terrain().floorBelow(inside + above).value_or(inside.y));
            doorway.gap = above.y + distanceToSolid(floor + above, {0, 1, 0}, settings.height)
                                        .value_or(settings.height);
            doorway.cause =
                doorway.gap < settings.height - 1e-6 ? Cause::TooTall : Cause::HeightRounding;
        } else {
            doorway.gap = widthOf(choke);
            doorway.cause = doorway.gap <= (2 * settings.radius) + 1e-6 ? Cause::TooWide
                                                                        : Cause::RadiusRounding;
        }
        return doorway;
    }

private:
    const Terrain& terrain() const { return m_real.input().terrain; }

    std::optional<double> distanceToSolid(const Vec3& from, const Vec3& direction,
                                          double reach) const {
        const double clear =
            terrain().clearFraction(from, from + (direction * reach), Blockers::Movement);
        return clear < 1.0 ? std::optional(clear * reach) : std::nullopt;
    }

    /// Voxels widen a mesh's walls, so the true sides are looked for, from a little to each side of
    /// the choke, which lies at a corner. At a ledge there are none.
    double widthOf(const Choke& choke) const {
        if (terrain().meshes().empty()) {
            return choke.width();
        }
        const BakeSettings& settings = m_real.settings();
        const double margin = 2 * m_bare.settings().voxelSize;
        const Vec3 sideways = atHeight((choke.left - choke.right) / choke.width(), 0.0);
        std::optional<double> narrowest;
        for (const double ahead : {0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75}) {
            const Vec3 from = choke.middle.point + atHeight(choke.forward() * margin * ahead,
                                                            settings.climb + settings.voxelHeight);
            const auto left = distanceToSolid(from, sideways, (choke.width() / 2) + margin);
            const auto right = distanceToSolid(from, -sideways, (choke.width() / 2) + margin);
            if (left && right && *left + *right > choke.width() - margin) {
                narrowest = std::min(*left + *right, narrowest.value_or(*left + *right));
            }
        }
        return narrowest.value_or(choke.width());
    }

    bool isPlainlyOpen(const Choke& choke) const {
        const std::optional<MeshPoint> middle = m_real.locate(choke.middle.point, 1e-6);
        const Vec2 ahead = choke.forward() * (choke.width() / 2);
        return middle && !choke.isLow &&
               castRay(m_real, *middle, onGround(middle->point) + ahead).isClear &&
               castRay(m_real, *middle, onGround(middle->point) - ahead).isClear;
    }

    /// Spreads out over the bare floor, forwards or backwards from the choke. Offers each point of
    /// the real mesh that it meets to `take`, with the length of the way there, until one is taken.
    bool spread(const Choke& choke, double towards, Box& extent,
                const std::function<bool(const Vec3&, double)>& take) {
        constexpr std::size_t mostProbes = 600;
        const double step = std::max(std::min(choke.width(), doubtfulWidth(m_real.settings())) / 2,
                                     m_bare.settings().voxelSize);
        const Vec2 ahead = choke.forward() * (towards * step);
        const Vec2 aside(ahead.y, -ahead.x);
        // A low ceiling's edge is cut into several chokes, and the way round the next is no way
        // through.
        const double fence = (choke.width() / 2) + (choke.isLow ? 3.0 : 0.0);
        struct Probe {
            MeshPoint place;
            glm::ivec2 at;
            int steps;
        };
        std::vector<Probe> probes{{choke.middle, {-1, 0}, 0}};
        std::set<std::pair<int, int>> seen;
        for (std::size_t next = 0; next < std::min(probes.size(), mostProbes); ++next, ++m_probes) {
            const Probe probe = probes[next];
            extent.include(probe.place.point);
            const auto found = next > 0 ? m_real.locate(probe.place.point, step / 2) : std::nullopt;
            if (found && straightCost(m_bare, probe.place, *found) &&
                take(found->point, probe.steps * step)) {
                return true;
            }
            for (const glm::ivec2 move : {glm::ivec2(1, 0), {0, 1}, {0, -1}, {-1, 0}}) {
                const glm::ivec2 at = probe.at + move;
                const bool crossesFence =
                    (at.x < 0) != (probe.at.x < 0) && std::abs(at.y) * step <= fence;
                if ((next == 0 ? move.x != 1 : crossesFence) || seen.contains({at.x, at.y})) {
                    continue;
                }
                const MeshRay ray = castRay(m_bare, probe.place,
                                            onGround(choke.middle.point) + (ahead * (at.x + 0.5)) +
                                                (aside * (1.0 * at.y)));
                if (ray.isClear) {
                    seen.emplace(at.x, at.y);
                    probes.push_back({ray.end, at, probe.steps + 1});
                }
            }
        }
        return false;
    }

    const NavMesh& m_real;
    const NavMesh& m_bare;
    MeshSearch m_search;
    std::size_t m_probes = 0;
};

/// Takes in another choke of the same doorway. The mark goes between the two mouths of a short one.
void narrowDown(ClosedDoorway& doorway, Passage& passage, const ClosedDoorway& other) {
    const Vec2 offset = onGround(other.place - doorway.place);
    if (other.gap < doorway.gap - 1e-3) {
        doorway = other;
    } else if (!passage.isMarkCentred && other.gap < doorway.gap + 1e-3 &&
               glm::length(offset) > 1e-3 && glm::length(offset) <= 2 &&
               std::abs(glm::dot(offset, doorway.across)) < 1e-3) {
        doorway.place = (doorway.place + other.place) / 2.0;
        passage.isMarkCentred = true;
    }
}

bool canHaveNarrowGaps(const NavInput& input) {
    return input.terrain.cellSize() < doubtfulWidth(input.settings) ||
           input.terrain.storeys().size() > 1 || !input.terrain.meshes().empty() ||
           std::ranges::any_of(input.areas, [&](const AreaVolume& area) {
               return input.settings.costOf(area.material) == 0;
           });
}

} // namespace

DoorwaySurvey findClosedDoorways(const NavMesh& mesh, const WorkContext& work,
                                 const DoorwaySurvey* previous) {
    const NavInput input = standingPartOf(mesh.input());
    if (!canHaveNarrowGaps(input)) {
        return {};
    }
    if (previous != nullptr && previous->bare) {
        if (const auto changed = rangesThatDiffer(previous->input, input);
            changed && changed->empty()) {
            return *previous;
        }
    }
    DoorwaySurvey survey{.input = input,
                         .bare = bakeNavMesh(withoutWidth(input), work,
                                             previous != nullptr ? previous->bare.get() : nullptr)
                                     .value_or(nullptr)};
    if (!survey.bare) {
        return survey;
    }
    DoorwayFinder finder(std::make_shared<NavMesh>(BakedTiles{input, mesh.baked().beforePruning()}),
                         *survey.bare);
    std::vector<std::pair<ClosedDoorway, Passage>> found;
    for (const Choke& choke : findChokes(*survey.bare, doubtfulWidth(input.settings))) {
        if (found.size() == DoorwaySurvey::mostFound || finder.isWornOut() ||
            work.cancel.stop_requested()) {
            break;
        }
        // A doorway has a choke at each of its corners, and the narrowest is what closes it.
        const auto same = std::ranges::find_if(found, [&](const auto& entry) {
            return entry.second.extent.grown(choke.width() / 4)
                       .touches({choke.middle.point, choke.middle.point}) &&
                   (entry.first.cause == Cause::TooTall ||
                    entry.first.cause == Cause::HeightRounding) == choke.isLow &&
                   (choke.isLow ||
                    straightCost(*survey.bare, choke.middle, {0, entry.first.place}));
        });
        if (same != found.end()) {
            const ClosedDoorway other = finder.describe(choke);
            narrowDown(same->first, same->second, other);
        } else if (const auto passage = finder.passageThrough(choke)) {
            found.emplace_back(finder.describe(choke), *passage);
        }
    }
    std::ranges::stable_partition(found,
                                  [](const auto& entry) { return entry.first.isRounding(); });
    for (const Cause cause : {Cause::RadiusRounding, Cause::HeightRounding}) {
        findRemedies(input, cause,
                     std::span(found).first(std::min(found.size(), DoorwaySurvey::mostExplained)),
                     work);
    }
    std::ranges::transform(found, std::back_inserter(survey.doorways),
                           [](const auto& entry) { return entry.first; });
    return survey;
}

} // namespace sandtable
