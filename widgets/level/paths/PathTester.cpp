#include "widgets/level/paths/PathTester.h"

namespace sandtable {
namespace {

PathTester::Answer answerWith(PathFinder& paths, PathRequest request, bool hasOwnWaypoints) {
    PathTester::Answer answer{request};
    if (request.space == PathSpace::NavMesh &&
        request.options.search.algorithm == Algorithm::Preprocessed) {
        paths.meshSearch().measureLandmarks(Jobs());
    }
    if (request.space == PathSpace::Waypoints && !hasOwnWaypoints) {
        answer.generated = paths.waypoints({});
    }
    request.options.trace = &answer.trace;
    answer.path = paths.findPath(request);
    const auto isOff = [&](const Vec3& end) {
        return answer.path.status == PathStatus::OffMesh &&
               paths.findPath({end, end, request.space, request.waypoints}).status ==
                   PathStatus::OffMesh;
    };
    answer.isEndOff = {isOff(request.from), isOff(request.to)};
    return answer;
}

} // namespace

PathTester::PathTester(const LevelScene& scene, QObject* parent)
    : QObject(parent), m_scene(scene) {}

void PathTester::setActive(bool isActive) {
    if (std::exchange(m_isActive, isActive) != isActive) {
        m_mesh = nullptr;
        followScene();
        Q_EMIT changed();
    }
}

void PathTester::setEnds(const Vec3& from, const Vec3& to) {
    if (!std::exchange(m_hasEnds, true) || from != m_request.from || to != m_request.to) {
        m_request.from = from;
        m_request.to = to;
        ask();
    }
}

void PathTester::setSearch(PathSpace space, const PathOptions& options) {
    m_request.space = space;
    m_request.options = options;
    ask();
}

void PathTester::followScene() {
    if (!m_isActive) {
        return;
    }
    if (std::exchange(m_level, m_scene.level().id) != m_level) {
        m_answer = nullptr;
        suggestEnds();
    }
    if (m_mesh != m_scene.navMesh() || m_draft != m_scene.draft()) {
        ask();
    }
}

// So that there is something to see at once.
void PathTester::suggestEnds() {
    const std::vector<Route>& routes = m_scene.level().routes;
    const auto route =
        std::ranges::find_if(routes, [](const Route& any) { return any.points.size() > 1; });
    m_hasEnds = route != routes.end();
    if (m_hasEnds) {
        m_request.from = route->points.front();
        m_request.to = std::ranges::max(route->points, {}, [&](const Vec3& point) {
            return glm::distance(point, m_request.from);
        });
    }
}

void PathTester::setStep(std::int64_t step) {
    m_step = static_cast<std::uint32_t>(std::clamp<std::int64_t>(step, 0, steps()));
    Q_EMIT changed();
}

void PathTester::ask() {
    m_isStale = m_isRunning;
    if (m_isRunning || !m_isActive) {
        return;
    }
    m_mesh = m_scene.navMesh();
    m_draft = m_scene.draft();
    const NavMeshPointer baked = m_scene.bakedNavMesh();
    if (!m_hasEnds || !m_mesh || !baked) {
        m_answer = nullptr;
        Q_EMIT changed();
        return;
    }
    m_isRunning = true;
    m_worker.start([this, baked, mesh = m_mesh, draft = m_draft, id = m_level,
                    request = m_request] {
        const LevelDefinition& level = *findById(draft->levels, id);
        if (!m_finder.paths || m_finder.draft != draft || m_finder.paths->baked() != baked) {
            m_finder = {draft,
                        PathFinder(baked, GridRules::from(level.settings), level.waypointGraphs)};
        }
        m_finder.paths->setMesh(mesh);
        const auto answer = std::make_shared<Answer>(
            answerWith(*m_finder.paths, request, !level.waypointGraphs.empty()));
        QMetaObject::invokeMethod(this, [this, answer, id] {
            m_isRunning = false;
            m_answer = id == m_level ? answer : nullptr;
            setStep(steps());
            if (m_isStale) {
                ask();
            }
        });
    });
}

} // namespace sandtable
