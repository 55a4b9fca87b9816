#include "motion/Gait.h"

namespace sandtable {

PathRequest pathRequestOf(const Fields& navigation) {
    return {.space = valueNamed<PathSpace>(pathSpaceNames, navigation.get<std::string>("on")),
            .waypoints = navigation.get<Id>("waypoints"),
            .options = {
                {valueNamed<Algorithm>(algorithmNames, navigation.get<std::string>("algorithm")),
                 static_cast<std::size_t>(navigation.get<std::int32_t>("search_budget"))}}};
}

Gait::Gait(const Fields& navigation, PathFinder& finder)
    : topSpeed(navigation.get<double>("top_speed")),
      acceleration(navigation.get<double>("acceleration")),
      turnRate(navigation.get<double>("turn_rate")),
      radius(static_cast<float>(finder.mesh()->settings().radius)),
      height(static_cast<float>(finder.mesh()->settings().height)),
      flies(navigation.get<bool>("flies")),
      manner(flies || radius == 0
                 ? Manner::PassesThrough
                 : valueNamed<Manner>(mannerNames, navigation.get<std::string>("in_a_crowd"))),
      paths(&finder), search(pathRequestOf(navigation)) {}

} // namespace sandtable
