#include "bundle/GameSpace.h"

namespace sandtable {
namespace {

constexpr std::array axisKeys{"x", "y", "z"};

Json ownSpace() {
    return Json::object({{"unit", "metre"}, {"up", "y"}, {"handedness", "right"}});
}

} // namespace

GameSpace GameSpace::ofPreset(std::string_view name, double pixelsPerMetre) {
    constexpr double centimetres = 100.0;
    GameSpace space{std::string(name)};
    if (name == "unity") {
        space.axes[2] = {0, 0, -1};
    } else if (name == "unreal" || name.starts_with("2d")) {
        space.unitsPerMetre = name == "unreal" ? centimetres : pixelsPerMetre;
        space.axes[1] = {0, 0, 1};
        space.axes[2] = {0, name == "2d_y_up" ? -1 : 1, 0};
    }
    return space;
}

GameSpace readGameSpace(const Json& bundle) {
    const Json own = ownSpace();
    for (const auto& [key, value] : own.asObject()) {
        if (const Json& given = bundle.at("space").at(key); given != value) {
            given.fail("should be \"" + value.asString() + '"');
        }
    }
    const Json& json = bundle.at("game_space");
    GameSpace space{json.at("preset").asString(), json.at("units_per_metre").asNumber()};
    if (space.unitsPerMetre < 1e-6 || space.unitsPerMetre > 1e6) {
        json.at("units_per_metre").fail("should be from 0.000001 to 1000000");
    }
    Vec3 taken(0.0);
    for (std::size_t index = 0; index < axisKeys.size(); ++index) {
        const Vec3 size = glm::abs(space.axes[index] = json.at(axisKeys[index]).asVector());
        if (size.x + size.y + size.z != 1 || std::max({size.x, size.y, size.z}) != 1 ||
            glm::dot(size, taken) != 0) {
            json.at(axisKeys[index]).fail("should lie along an axis of its own, with the length 1");
        }
        taken += size;
    }
    return space;
}

Json::Object writeGameSpace(const GameSpace& space) {
    Json game = Json::object({{"preset", space.preset}, {"units_per_metre", space.unitsPerMetre}});
    for (std::size_t index = 0; index < axisKeys.size(); ++index) {
        game.add(axisKeys[index], space.axes[index]);
    }
    return {{"space", ownSpace().onOneLine()}, {"game_space", std::move(game).onOneLine()}};
}

} // namespace sandtable
