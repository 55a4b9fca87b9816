#pragma once

#include "bake/Bake.h"
#include "base/Random.h"
#include "bundle/MotionDescriptors.h"
#include "motion/crowd/Crowd.h"

namespace sandtable {

/// A crowd on its own, with no world.
struct Plaza {
    static constexpr std::size_t pathBudget = usualPathBudget;

    Plaza(const NavInput& input, int ticksPerSecond)
        : paths(bakeNavMesh(input, {Jobs()}).value()), rate(ticksPerSecond),
          crowd(1.0 / rate, pathBudget) {
        paths.meshSearch().measureLandmarks(Jobs());
        setGait({});
    }

    /// For those added from now on.
    void setGait(const std::map<std::string, Value>& values) {
        Fields navigation(navigationComponent());
        for (const auto& [field, value] : values) {
            navigation[field] = value;
        }
        gait = std::make_shared<Gait>(navigation, paths);
    }

    ActorIndex add(const Vec3& position) {
        crowd.add(count, Walker(gait, {position}));
        return count++;
    }

    void send(ActorIndex actor, const MoveRequest& move) {
        crowd.tell(actor, [&](Walker& walker) { walker.request(move); });
    }

    const Walker& operator[](ActorIndex actor) const { return *crowd.find(actor); }
    const Vec3& position(ActorIndex actor) const { return (*this)[actor].pose().position; }

    std::size_t countOf(MoveStatus status) const {
        std::size_t found = 0;
        for (ActorIndex actor = 0; actor < count; ++actor) {
            found += (*this)[actor].status() == status ? 1 : 0;
        }
        return found;
    }

    /// How many have another's centre within `distance`.
    std::size_t countWithin(double distance) const {
        SpatialGrid grid;
        for (ActorIndex actor = 0; actor < count; ++actor) {
            grid.add(actor, onGround(position(actor)));
        }
        grid.sort(1.0);
        std::size_t found = 0;
        std::vector<std::uint32_t> near;
        for (ActorIndex actor = 0; actor < count; ++actor) {
            grid.query(onGround(position(actor)), distance, near);
            found += std::ranges::any_of(near,
                                         [&](ActorIndex other) {
                                             return other != actor &&
                                                    glm::distance(position(actor),
                                                                  position(other)) < distance;
                                         })
                         ? 1
                         : 0;
        }
        return found;
    }

    /// Until nobody is moving, or `seconds` are up. Gives how long that took.
    double run(double seconds, const std::function<void()>& afterEach = {}) {
        int ticks = 0;
        for (; ticks < seconds * rate && countOf(MoveStatus::Moving) > 0; ++ticks) {
            crowd.step(Jobs());
            if (afterEach) {
                afterEach();
            }
        }
        return static_cast<double>(ticks) / rate;
    }

    PathFinder paths;
    int rate;
    Crowd crowd;
    std::shared_ptr<const Gait> gait;
    ActorIndex count = 0;
};

} // namespace sandtable
