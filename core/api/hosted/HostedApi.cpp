#include "api/hosted/HostedStage.h"
#include "api/hosted/Run.h"

namespace sandtable {
namespace {

/// In the order of PathStatus.
constexpr std::array outcomes{ST_MOVE_ARRIVED, ST_MOVE_PARTIAL, ST_MOVE_UNREACHABLE,
                              ST_MOVE_OFF_MESH, ST_MOVE_OUT_OF_BUDGET};

static_assert(ST_MOVE_STUCK == static_cast<int>(MoveStatus::Stuck) &&
              ST_RUNNING == static_cast<int>(Status::Running) &&
              ST_DOOR_ENABLE == static_cast<int>(DoorOrder::Change::Enable) &&
              ST_COMPONENT_DISABLE == static_cast<int>(ComponentOrder::Kind::Disable));

} // namespace
} // namespace sandtable

using namespace sandtable;

st_result st_create_hosted(const st_run_def* def, const st_host* host, st_run* run) {
    st_result result = guarded([&] {
        st_run& made = required(run, "run");
        const st_host callbacks = host != nullptr ? sized(host, "host") : st_host{};
        made = Run::create(sized(def, "def"),
                           {.name = "hosted", .makeStage = [=](StageSetup setup, LentTexts& lent) {
                                return std::make_unique<HostedStage>(std::move(setup), callbacks,
                                                                     lent);
                            }});
    });
    if (result == ST_OK) {
        result = changing(*run, [](Run& own) { own.stageAs<HostedStage>().announceAll(); });
        if (result != ST_OK) {
            st_end(std::exchange(*run, {}));
        }
    }
    return result;
}

st_result st_poll_order(st_run run, st_order* order) {
    return changing(run, [&](Run& own) {
        st_order& given = sized(order, "order");
        const std::optional<st_order> next = own.stageAs<HostedStage>().nextOrder();
        given = next.value_or(given);
        return next ? ST_OK : ST_EMPTY;
    });
}

st_result st_find_path(st_run run, st_actor actor, const st_vector* from, const st_move* move,
                       st_waypoint* points, size_t room, size_t* count, int32_t* outcome) {
    return reading(run, [&](Run& own) {
        const Customs customs = own.customs();
        const std::span given = requiredItems(points, room, "points");
        required(count, "count");
        required(outcome, "outcome");
        const bool allowsPartial = required(move, "move").allow_partial;
        const Path path = own.stageAs<HostedStage>().exported().findPath(
            customs.takeActor(actor), customs.takePoint(required(from, "from"), "from"),
            customs.takePoint(move->goal, "goal"), allowsPartial);
        *count = path.points.size();
        *outcome = outcomes.at(static_cast<std::size_t>(path.status));
        for (std::size_t index = 0; index < std::min(room, *count); ++index) {
            given[index] = {customs.point(path.points[index]),
                            std::ranges::count(path.links, index, &PathLink::end) > 0};
        }
    });
}
