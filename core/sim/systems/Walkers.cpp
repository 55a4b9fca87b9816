#include "sim/systems/Walkers.h"

#include "bundle/MotionDescriptors.h"
#include "nav/mesh/MeshRay.h"
#include "nav/mesh/Scatter.h"

#include <atomic>

namespace sandtable {

Walkers::Walkers(const LevelDefinition& level, Transforms& transforms, const Passages& passages,
                 double stepSeconds, std::size_t pathBudget)
    : m_level(level), m_transforms(transforms), m_passages(passages), m_stepSeconds(stepSeconds),
      m_navigation(level.navMeshes, passages, GridRules::from(level.settings),
                   level.waypointGraphs),
      m_crowd(stepSeconds, pathBudget) {}

void Walkers::fitWalker(ActorIndex actor, const ActorDefinition& makeUp) {
    if (std::shared_ptr<const Gait> gait = gaitFor(makeUp)) {
        m_crowd.add(actor, Walker(std::move(gait), m_transforms[actor].pose));
    } else {
        m_crowd.remove(actor);
    }
}

void Walkers::fitTeam(ActorIndex actor, const ActorDefinition& makeUp) {
    m_crowd.tell(actor, [&](Walker& walker) {
        if (std::shared_ptr<const Gait> gait = gaitFor(makeUp); *gait != walker.gait()) {
            walker.changeGait(std::move(gait));
        }
    });
}

std::shared_ptr<const Gait> Walkers::gaitFor(const ActorDefinition& makeUp) {
    constexpr std::size_t mostKept = 16;
    const Fields* navigation = makeUp.component(navigationComponent());
    PathFinder* paths = navigation != nullptr
                            ? m_navigation.pathsFor(navigation->get<Id>("agent_type"),
                                                    m_passages.keyRingOf(teamIdOf(makeUp)))
                            : nullptr;
    if (paths == nullptr) {
        return nullptr;
    }
    const Gait gait(*navigation, *paths);
    const auto found =
        std::ranges::find_if(m_gaits, [&](const auto& kept) { return *kept == gait; });
    if (found != m_gaits.end()) {
        return *found;
    }
    if (m_gaits.size() == mostKept) {
        m_gaits.erase(m_gaits.begin());
    }
    return m_gaits.emplace_back(std::make_shared<Gait>(gait));
}

void Walkers::fitObstacle(ActorIndex actor, const ActorDefinition& makeUp, bool isAtRest) {
    const Fields* obstacle = makeUp.component(obstacleComponent());
    if (obstacle != nullptr && find(actor) == nullptr) {
        const Obstacle& added = m_obstacles.add(
            actor, Obstacle(obstacle->get<Vec3>("size"), m_transforms[actor].frame(), isAtRest));
        m_navigation.placeObstacle(actor, added.block());
    } else if (m_obstacles.remove(actor)) {
        m_navigation.placeObstacle(actor, std::nullopt);
    }
}

void Walkers::remove(ActorIndex actor) {
    m_crowd.remove(actor);
    fitObstacle(actor, {}, false);
}

void Walkers::clear() {
    m_crowd.clear();
    m_obstacles.clear();
}

void Walkers::start() {
    m_navigation.settleObstacles();
    followChanges(m_navigation.rebuild(Jobs()));
}

void Walkers::restored() {
    m_navigation.rebuild(Jobs());
    reset();
}

void Walkers::replan(ActorIndex actor) {
    m_crowd.tell(actor, [](Walker& walker) {
        walker.noteChange({Vec3(-maxCoordinate), Vec3(maxCoordinate)});
    });
}

void Walkers::reset() {
    m_crowd.tellAll([](ActorIndex /*actor*/, Walker& walker) { walker.reset(); });
}

void Walkers::followChanges(const LiveNavigation::Changes& changes) {
    for (const auto& [paths, change] : changes) {
        const BakeSettings& settings = paths->mesh()->settings();
        const double margin = std::max(settings.reach(), m_level.terrain.cellSize());
        std::vector<Box> places;
        places.reserve(change.places.size());
        for (const Block& block : change.places) {
            places.push_back(block.grown(margin, settings.height, 0.0).bounds());
        }
        const NavMesh* retiled =
            paths->mesh()->tiles() != change.before->tiles() ? change.before.get() : nullptr;
        m_crowd.tellAll([&, changed = paths](ActorIndex /*actor*/, Walker& walker) {
            if (walker.gait().paths != changed) {
                return;
            }
            if (retiled != nullptr) {
                walker.changeMesh(*retiled);
            }
            for (const Box& place : places) {
                walker.noteChange(place);
            }
        });
    }
}

void Walkers::updateMeshes(const Jobs& jobs) {
    m_obstacles.forEach([this](ActorIndex actor, Obstacle& obstacle) {
        obstacle.follow(m_transforms[actor].frame(), m_stepSeconds);
        m_navigation.placeObstacle(actor, obstacle.block());
    });
    followChanges(m_navigation.update(jobs));
}

void Walkers::move(const Jobs& jobs, Texts& texts, EventQueue& events) {
    std::atomic<bool> anyTookALink = false;
    m_crowd.step(jobs, [&](ActorIndex actor, const Walker& walker) {
        Whereabouts& where = m_transforms[actor];
        where.pose = walker.pose();
        if (walker.hasJustTeleported()) {
            where.lastPosition = where.pose.position;
            where.hasJumped = true;
        }
        if (!walker.linkSteps().empty()) {
            anyTookALink = true;
        }
    });
    if (anyTookALink) {
        raiseLinkEvents(texts, events);
    }
}

void Walkers::raiseLinkEvents(Texts& texts, EventQueue& events) {
    m_crowd.forEach([&](ActorIndex actor, const Walker& walker) {
        for (const LinkStep& step : walker.linkSteps()) {
            const auto link = std::ranges::find(m_level.links, step.link, [](const Record& record) {
                return hashOf(record.id.text());
            });
            // An edit may have taken it away under the walker.
            const std::string name = link != m_level.links.end() ? link->name : "";
            events.push_back(
                builtIn(step.isEntered ? BuiltInEvent::LinkEntered : BuiltInEvent::LinkLeft, actor,
                        {}, texts.operandOf(name)));
        }
    });
}

void Walkers::shove(ActorIndex actor, const Vec3& velocity) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.shove(onGround(velocity)); });
}

void Walkers::request(ActorIndex actor, const MoveRequest& request) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.request(request); });
}

void Walkers::stop(ActorIndex actor) {
    m_crowd.tell(actor, [](Walker& walker) { walker.stop(); });
}

void Walkers::steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.steer(velocity, forward); });
}

bool Walkers::face(ActorIndex actor, const Vec3& direction, double turnRate) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.face(direction, turnRate, m_stepSeconds); });
    return find(actor) != nullptr;
}

void Walkers::displaced(ActorIndex actor) {
    m_crowd.tell(actor, [&](Walker& walker) { walker.put(m_transforms[actor].pose); });
}

std::optional<steering::WallHit> Walkers::feelWall(ActorIndex actor, const Vec3& to) const {
    const Walker* walker = find(actor);
    const std::optional<MeshPoint> from = walker != nullptr ? walker->place() : std::nullopt;
    return from ? wallAhead(walker->gait().mesh(), *from, onGround(to)) : std::nullopt;
}

std::optional<Vec3> Walkers::randomReachablePoint(ActorIndex actor, double radius,
                                                  std::uint32_t seed) const {
    const Walker* walker = find(actor);
    if (walker == nullptr) {
        return std::nullopt;
    }
    const NavMesh& mesh = walker->gait().mesh();
    const std::optional<MeshPoint> place = mesh.locate(m_transforms[actor].pose.position);
    return place ? std::optional(randomPointNear(mesh, *place, radius, seed)) : std::nullopt;
}

const Walker* Walkers::onFoot(ActorIndex actor) const {
    const Walker* walker = find(actor);
    return walker != nullptr && !walker->gait().flies ? walker : nullptr;
}

std::optional<Vec3> Walkers::floorForStray(ActorIndex actor) const {
    const Walker* walker = onFoot(actor);
    if (walker == nullptr || walker->place()) {
        return std::nullopt;
    }
    const std::optional<MeshPoint> nearest =
        walker->gait().mesh().nearestPoint(walker->pose().position);
    return nearest ? std::optional(nearest->point) : std::nullopt;
}

std::optional<Vec3> Walkers::floorAt(ActorIndex actor, const Vec3& point) const {
    const Walker* walker = onFoot(actor);
    if (walker == nullptr) {
        return point;
    }
    const std::optional<MeshPoint> place = walker->gait().mesh().locate(point);
    return place ? std::optional(place->point) : std::nullopt;
}

std::optional<double> Walkers::pathCost(ActorIndex actor, const Vec3& from, const Vec3& to) const {
    const Walker* walker = onFoot(actor);
    if (walker == nullptr) {
        return glm::distance(from, to);
    }
    Search scratch;
    if (const std::scoped_lock lock(m_spareMutex); !m_spareSearches.empty()) {
        scratch = std::move(m_spareSearches.back());
        m_spareSearches.pop_back();
    }
    const std::optional<double> cost =
        std::as_const(*walker->gait().paths).meshSearch().costToReach(from, to, scratch);
    const std::scoped_lock lock(m_spareMutex);
    m_spareSearches.push_back(std::move(scratch));
    return cost;
}

bool Walkers::canReach(ActorIndex actor, const Vec3& goal) const {
    const Walker* walker = onFoot(actor);
    return walker == nullptr || std::as_const(*walker->gait().paths)
                                    .meshSearch()
                                    .canReach(m_transforms[actor].pose.position, goal);
}

bool Walkers::isComingThrough(ActorIndex actor, const Block& door) const {
    constexpr double armsLength = 1.0;
    const Walker* walker = onFoot(actor);
    if (walker == nullptr) {
        return false;
    }
    const double radius = walker->gait().radius;
    const Block frame = door.grown(0.0, walker->gait().height, 0.0);
    Vec3 from = walker->pose().position;
    if (!frame.grown(radius + armsLength, 0, 0).contains(from)) {
        return false;
    }
    if (frame.grown(radius, 0, 0).contains(from)) {
        return true;
    }
    if (walker->status() != MoveStatus::Moving) {
        return frame.isCrossedBy(from, from + atHeight(walker->velocity(), 0));
    }
    return std::ranges::any_of(
        walker->cornersAhead() | std::views::take(4),
        [&](const Vec3& corner) { return frame.isCrossedBy(std::exchange(from, corner), corner); });
}

} // namespace sandtable
