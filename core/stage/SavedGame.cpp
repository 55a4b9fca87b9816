#include "stage/SavedGame.h"

#include "base/Format.h"
#include "base/Hash.h"
#include "base/JsonText.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

std::string hexOf(std::uint64_t number) {
    return fmt::format("{:016x}", number);
}

std::string_view takeLine(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return line;
}

/// All that the state's numbers depend on besides the bundle.
Json writeLineage(const Stage& stage) {
    const auto numberOf = [&](const ActorDefinition& actor) {
        return stage.roster().placed().at(actor.id);
    };
    return Json::object(
        {{"seed", hexOf(stage.setup().seed)},
         {"texts",
          stage.lineage() ? Json::arrayOf(stage.lineage()->texts, std::identity()) : Json::Array()},
         {"placed", Json::arrayOf(stage.level().actors, numberOf)},
         {"first_spawned", stage.roster().firstSpawned()},
         {"routes", Json::arrayOf(stage.addedRoutes(), writeRoute)}});
}

StageSetup readLineage(const Json& json, const Stage& stage) {
    Lineage lineage{.texts =
                        json.at("texts").asList([](const Json& text) { return text.asString(); }),
                    .firstSpawned = static_cast<ActorIndex>(json.at("first_spawned").asInt(0)),
                    .routes = json.at("routes").asList(readRoute)};
    const Json::Array& placed = json.at("placed").asArray();
    if (placed.size() != stage.level().actors.size()) {
        json.at("placed").fail("does not fit the level");
    }
    for (std::size_t index = 0; index < placed.size(); ++index) {
        lineage.placed[stage.level().actors[index].id] = placed[index].asInt(0);
    }
    StageSetup setup = stage.setup();
    setup.lineage = std::make_shared<Lineage>(std::move(lineage));
    const std::string& seed = json.at("seed").asString();
    std::from_chars(seed.data(), seed.data() + seed.size(), setup.seed, 16);
    return setup;
}

} // namespace

std::string packSavedGame(Stage& stage, const SaveIdentity& identity) {
    stage.settle();
    const std::string rest = toOneLine(writeLineage(stage)) + '\n' + stage.saveState();
    const Json header = Json::object({{"format", currentFormat()},
                                      {"kind", "save"},
                                      {"run", std::string(identity.kind)},
                                      {"bundle", hexOf(identity.bundle)},
                                      {"level", stage.level().id},
                                      {"nodes", hexOf(identity.nodes)},
                                      {"checksum", hexOf(hashOf(rest))}});
    return toOneLine(header) + '\n' + rest;
}

Result<SavedGame> unpackSavedGame(std::string_view bytes, const Stage& stage,
                                  const SaveIdentity& identity) {
    const std::string_view header = takeLine(bytes);
    if (header.find(R"("save")") == std::string_view::npos) {
        return failure({.code = "save.kind", .message = "This is not a saved game."});
    }
    if (const auto problem = visitJson(header, {}, [&](Json& json) {
            migrate(json, "save");
            const auto require = [&](const char* key, const Json& expected, const char* cause) {
                if (json.at(key) != expected) {
                    json.fail(cause, "save.mismatch");
                }
            };
            require("kind", "save", "is not a saved game");
            require("checksum", hexOf(hashOf(bytes)), "is damaged or cut short");
            require("run", std::string(identity.kind), "was saved by the other kind of run");
            require("bundle", hexOf(identity.bundle), "was saved under another export");
            require("level", stage.level().id, "was saved in another level");
            require("nodes", hexOf(identity.nodes),
                    "was saved with other nodes bound, or with another size of state");
        })) {
        return failure(*problem);
    }
    const std::string_view lineage = takeLine(bytes);
    return readJson(lineage, {},
                    [&](const Json& json) { return SavedGame{readLineage(json, stage), bytes}; });
}

} // namespace sandtable
