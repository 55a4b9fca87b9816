#include "motion/crowd/PathQueue.h"

namespace sandtable {
namespace {

/// What any request takes besides its search, in the time of as many nodes.
constexpr std::size_t leastPathWork = 16;

std::size_t workOf(const Path& path) {
    // Looking for the nearest point that can be reached may go through much of the mesh.
    const std::size_t looking = path.status == PathStatus::Partial ? 200 : 0;
    return leastPathWork + path.searched + (4 * path.points.size()) + looking;
}

bool canShare(const PathRequest& request) {
    return request.space == PathSpace::NavMesh && request.options.search.budget == 0 &&
           request.options.search.algorithm >= Algorithm::Dijkstra;
}

using SharedGoal = std::tuple<const PathFinder*, double, double, double>;

SharedGoal goalOf(const Walker& walker, const PathRequest& request) {
    return {walker.gait().paths, request.to.x, request.to.y, request.to.z};
}

} // namespace

std::size_t PathQueue::serve(ActorStore<Walker>& walkers, std::size_t budget) {
    // No more than these can be served, so a long queue costs no more than a short one.
    const auto front =
        std::span(m_waiting).first(std::min(m_waiting.size(), (budget / leastPathWork) + 1));
    std::map<SharedGoal, std::vector<Walker*>> parties;
    for (const ActorIndex actor : front) {
        if (Walker* walker = walkers.find(actor); walker != nullptr && walker->wantsPath()) {
            if (const PathRequest request = walker->pathRequest(); canShare(request)) {
                parties[goalOf(*walker, request)].push_back(walker);
            }
        }
    }
    std::size_t work = 0;
    const auto give = [&](Walker& walker, Path path) {
        work += workOf(path);
        walker.follow(std::move(path));
    };
    for (auto actor = front.begin(); actor != front.end() && work < budget; ++actor) {
        Walker* walker = walkers.find(*actor);
        if (walker == nullptr || !walker->wantsPath()) {
            continue;
        }
        const PathRequest request = walker->pathRequest();
        PathFinder& paths = *walker->gait().paths;
        const auto party =
            canShare(request) ? parties.find(goalOf(*walker, request)) : parties.end();
        if (party == parties.end() || party->second.size() == 1) {
            give(*walker, paths.findPath(request));
            continue;
        }
        MeshSearch::Shared search(paths.meshSearch(), request.to);
        for (auto member = party->second.begin(); member != party->second.end() && work < budget;
             ++member) {
            const PathRequest own = (*member)->pathRequest();
            give(**member, search.findPath(own.from, own.options));
        }
    }
    const auto served = std::ranges::remove_if(front, [&](ActorIndex actor) {
        Walker* walker = walkers.find(actor);
        return walker == nullptr || !(walker->isQueued = walker->wantsPath());
    });
    const auto kept = m_waiting.begin() + (served.begin() - front.begin());
    m_waiting.erase(kept, kept + std::ssize(served));
    return work;
}

} // namespace sandtable
