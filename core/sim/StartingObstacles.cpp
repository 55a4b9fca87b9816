#include "sim/StartingObstacles.h"

#include "bundle/MotionDescriptors.h"
#include "motion/Obstacle.h"
#include "sim/systems/Transforms.h"

namespace sandtable {

std::optional<Block> obstacleOf(const ActorDefinition& actor) {
    const Fields* obstacle = actor.component(obstacleComponent());
    if (obstacle == nullptr || actor.component(navigationComponent()) != nullptr) {
        return std::nullopt;
    }
    return uprightBlockRound(Whereabouts::of(actor).frame(), obstacle->get<Vec3>("size"));
}

std::vector<Block> startingObstacles(const LevelDefinition& level) {
    std::vector<Block> blocks;
    for (const ActorDefinition& actor : level.actors) {
        if (const std::optional<Block> block = obstacleOf(actor)) {
            blocks.push_back(*block);
        }
    }
    return blocks;
}

} // namespace sandtable
