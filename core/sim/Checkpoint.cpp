#include "sim/Checkpoint.h"

#include "base/Format.h"
#include "base/JsonText.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string hexHashOf(std::string_view bytes) {
    return fmt::format("{:016x}", hashOf(bytes));
}

/// Of all that the running level depends on, whichever other levels the bundle has.
std::string fingerprintOf(const World& world) {
    Bundle bundle = world.bundle();
    bundle.levels = {world.level()};
    bundle.settings["start_level"] = world.level().id;
    return hexHashOf(writeBundle(bundle));
}

} // namespace

std::string packCheckpoint(const World& world, std::string_view state) {
    const Json header = Json::object({{"format", currentFormat()},
                                      {"kind", "checkpoint"},
                                      {"bundle", fingerprintOf(world)},
                                      {"plugins", hexHashOf(layoutOf(world.plugins()))},
                                      {"checksum", hexHashOf(state)}});
    return fmt::format("{}\n{}", toOneLine(header), state);
}

Result<void> restoreCheckpoint(World& world, std::string_view bytes, const std::string& file) {
    const std::string_view headerLine = bytes.substr(0, bytes.find('\n'));
    if (headerLine.find(R"("checkpoint")") == std::string_view::npos) {
        return failure(
            {.code = "checkpoint.kind", .message = "This is not a checkpoint.", .file = file});
    }
    const std::string_view state = bytes.substr(std::min(headerLine.size() + 1, bytes.size()));
    const auto problem = visitJson(headerLine, file, [&](Json& header) {
        migrate(header, "checkpoint");
        if (header.at("checksum").asString() != hexHashOf(state)) {
            header.fail("is damaged or cut short", "checkpoint.damaged");
        }
        if (header.at("plugins").asString() != hexHashOf(layoutOf(world.plugins()))) {
            header.fail("was saved with other plugins, or before their properties were changed",
                        "checkpoint.plugins");
        }
        if (header.at("bundle").asString() != fingerprintOf(world) || !world.restoreState(state)) {
            header.fail("was saved from another level, or before the project was changed",
                        "checkpoint.mismatch");
        }
    });
    return problem ? failure(*problem) : Result<void>();
}

} // namespace sandtable
