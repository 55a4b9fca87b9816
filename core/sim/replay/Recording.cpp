#include "sim/replay/Recording.h"

#include "base/Format.h"
#include "base/JsonText.h"

#include <charconv>
#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view recordingStart = R"({"kind": "recording")";
constexpr std::size_t hashDigits = 16;

/// What follows the header line, one part after another.
class PartReader {
public:
    PartReader(const Json& header, std::string_view body) : m_rest(body) {
        const auto size = static_cast<std::size_t>(header.at("bytes").asInt(0));
        if (body.size() < size) {
            header.fail(fmt::format("is cut short: it has {} of its {} bytes after the first line",
                                    body.size(), size),
                        "recording.truncated");
        }
        if (header.at("checksum").asString() != fmt::format("{:016x}", hashOf(body))) {
            header.fail("is damaged: its bytes do not give its checksum", "recording.damaged");
        }
    }

    std::string_view take(const Json& size) {
        const std::string_view part =
            m_rest.substr(0, size.asInt(0, static_cast<std::int32_t>(m_rest.size())));
        m_rest.remove_prefix(part.size());
        return part;
    }

private:
    std::string_view m_rest;
};

template <class Number>
bool readsAs(std::string_view text, Number& number, int base) {
    const auto [stopped, error] =
        std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && stopped == text.data() + text.size();
}

std::vector<std::uint64_t> readHashes(const Json& size, std::string_view text) {
    std::vector<std::uint64_t> hashes(text.size() / hashDigits);
    for (std::size_t tick = 0; tick < hashes.size(); ++tick) {
        if (!readsAs(text.substr(tick * hashDigits, hashDigits), hashes[tick], 16)) {
            size.fail("has a hash that is not a hexadecimal number");
        }
    }
    return hashes;
}

std::shared_ptr<const Bundle> readBundlePart(const Json& size, PartReader& parts, const Id& level) {
    Result<Bundle> bundle = readBundle(parts.take(size), {});
    if (!bundle) {
        size.fail("cannot be run: " + bundle.error().message, bundle.error().code);
    }
    if (findById(bundle->levels, level) == nullptr) {
        size.fail("lacks the level that was recorded");
    }
    return std::make_shared<Bundle>(std::move(*bundle));
}

Recording readRecording(const Json& header, PartReader parts) {
    Recording recording{.level = header.at("level").asId(),
                        .ticks = header.at("ticks").asInt(0),
                        .build = header.at("build").asString()};
    if (!readsAs(header.at("seed").asString(), recording.seed, 10)) {
        header.at("seed").fail("is not a whole number");
    }
    const auto inputs = readJson(parts.take(header.at("inputs")), {}, readInputs);
    if (!inputs) {
        header.at("inputs").fail("cannot be read: " + inputs.error().message);
    }
    recording.inputs = *inputs;
    recording.hashes = readHashes(header.at("hashes"), parts.take(header.at("hashes")));
    if (std::ssize(recording.hashes) != recording.ticks) {
        header.at("hashes").fail("should have a hash for each tick");
    }
    const Json::Array& bundles = header.at("bundles").asArray();
    if (std::ranges::count(recording.inputs, RunInput::Kind::Edit, &RunInput::kind) + 1 !=
        std::ssize(bundles)) {
        header.at("bundles").fail("should have one bundle for the start, and one for each edit");
    }
    auto size = bundles.begin();
    recording.bundle = readBundlePart(*size, parts, recording.level);
    for (RunInput& input : recording.inputs) {
        if (input.kind == RunInput::Kind::Edit) {
            input.bundle = readBundlePart(*++size, parts, recording.level);
            if (const auto why = whyNotEdit(*recording.bundle, recording.level, *input.bundle)) {
                size->fail("cannot be run: " + *why);
            }
        }
    }
    for (const Json& state : header.at("states").asArray()) {
        recording.states[state.at("tick").asInt(0)] =
            std::make_shared<std::string>(parts.take(state.at("bytes")));
    }
    return recording;
}

} // namespace

std::string thisBuild() {
    return SANDTABLE_BUILD;
}

std::string packRecording(const Recording& recording) {
    std::string body;
    const auto add = [&](std::string_view part) {
        body += part;
        return Json(part.size());
    };
    Json header = Json::object({{"kind", "recording"},
                                {"format", currentFormat()},
                                {"build", recording.build},
                                {"level", recording.level},
                                {"seed", std::to_string(recording.seed)},
                                {"ticks", recording.ticks}});
    header.add("inputs", add(toText(writeInputs(recording.inputs))));
    header.add("hashes", add(fmt::format("{:016x}", fmt::join(recording.hashes, ""))));
    Json::Array bundles{add(writeBundle(*recording.bundle))};
    for (const RunInput& input : recording.inputs) {
        if (input.bundle) {
            bundles.push_back(add(writeBundle(*input.bundle)));
        }
    }
    header.add("bundles", std::move(bundles));
    header.add("states", Json::arrayOf(recording.states, [&](const auto& state) {
                   return Json::object({{"tick", state.first}, {"bytes", add(*state.second)}});
               }));
    header.add("bytes", body.size());
    header.add("checksum", fmt::format("{:016x}", hashOf(body)));
    return fmt::format("{}\n{}", toOneLine(header), body);
}

Result<Recording> unpackRecording(std::string_view bytes, const std::string& file) {
    const std::size_t lineEnd = bytes.find('\n');
    if (!recordingStart.starts_with(bytes.substr(0, recordingStart.size()))) {
        return failure(
            {.code = "recording.kind", .message = "This is not a recording.", .file = file});
    }
    if (lineEnd == std::string_view::npos) {
        return failure({.code = "recording.truncated",
                        .message = "The recording is cut short: it ends within its first line.",
                        .file = file});
    }
    return readJson(bytes.substr(0, lineEnd), file, [&](Json& header) {
        migrate(header, "recording");
        return readRecording(header, PartReader(header, bytes.substr(lineEnd + 1)));
    });
}

} // namespace sandtable
