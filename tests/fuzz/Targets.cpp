#include "tests/fuzz/Targets.h"

#include "base/JsonText.h"
#include "brain/expression/Syntax.h"
#include "import/grids/GridScenario.h"
#include "project/files/ProjectText.h"
#include "sim/Frame.h"
#include "sim/debug/GameTrace.h"
#include "sim/replay/Timeline.h"
#include "tests/fuzz/Parts.h"
#include "tests/support/Importing.h"
#include "tests/support/brains/Rig.h"

#include <fstream>

namespace sandtable {
namespace {

constexpr int fuzzedTicks = 3;

void promise(bool holds, const std::string& what) {
    if (!holds) {
        throw std::logic_error(what);
    }
}

/// What is saved opens again, and saving that changes no byte.
void promiseToReopen(const Project& project) {
    const ProjectText saved = writeProject(project);
    Project reopened;
    for (const auto& [path, bytes] : saved) {
        const Result<void> read = readProjectFile(reopened, path, bytes);
        promise(read.has_value(), read ? "" : "It does not reopen: " + read.error().toString());
    }
    promise(writeProject(reopened) == saved, "It changes when it is saved again.");
}

bool takeProject(std::string_view input) {
    Project project;
    for (const auto& [path, bytes] : splitParts(input)) {
        if (!readProjectFile(project, path, bytes)) {
            return false;
        }
    }
    if (project.settings->name.empty()) {
        return false;
    }
    validate(project);
    promiseToReopen(project);
    return true;
}

bool takeBundle(std::string_view input) {
    Result<Bundle> read = readBundle(input, "fuzzed.json");
    if (!read) {
        return false;
    }
    const auto bundle = std::make_shared<const Bundle>(std::move(*read));
    for (std::size_t level = 0; level < bundle->levels.size(); ++level) {
        World world(bundle, level, 0);
        while (world.tick() < fuzzedTicks) {
            world.step(Jobs());
        }
        captureFrame(world, {}, {});
    }
    return true;
}

bool takeExpression(std::string_view input) {
    const auto term = parseExpression(input);
    if (!term) {
        return false;
    }
    if (const auto again = parseExpression(textOf(*term))) {
        promise(writeTerm(*again) == writeTerm(*term), "Its text means something else.");
    }
    Rig rig({"log", {{"value", Binding{std::string(input)}}}},
            {makeKey("n", "int", "actor", 15.0), makeKey("x", "float", "team", 2.5),
             makeKey("v", "vector", "world", Vec3(3, 0, 4)), makeKey("b", "bool", "team", true),
             makeKey("s", "string", "actor"), makeKey("a", "actor", "actor")});
    if (rig.hasErrors()) {
        return false;
    }
    rig.run(1);
    return true;
}

/// Its parts are the header, the inputs and the hashes. The sizes and the checksum that the header
/// calls for are put in, since no fuzzer would guess them.
bool takeRecording(std::string_view input) {
    const Parts parts = splitParts(input);
    if (parts.size() != 3) {
        return unpackRecording(input, "fuzzed.sandrun").has_value();
    }
    const std::string body = parts[1].second + parts[2].second + recordedBundle();
    QByteArray header = QByteArray::fromStdString(parts[0].second);
    header.replace("$inputs", QByteArray::number(parts[1].second.size()))
        .replace("$hashes", QByteArray::number(parts[2].second.size()))
        .replace("$bundle", QByteArray::number(recordedBundle().size()))
        .replace("$bytes", QByteArray::number(body.size()))
        .replace("$checksum", fmt::format("{:016x}", hashOf(body)).c_str());
    const auto recording = unpackRecording(header.toStdString() + '\n' + body, "fuzzed.sandrun");
    if (!recording) {
        return false;
    }
    Timeline timeline({*recording});
    timeline.seek(std::min<std::int64_t>(recording->ticks, fuzzedTicks), Jobs());
    timeline.seek(0, Jobs());
    return true;
}

bool takeTrace(std::string_view input) {
    GameTrace trace("fuzzed.sandtrace");
    const std::size_t half = input.size() / 2;
    const bool isTaken = trace.append(input.substr(0, half)) && trace.append(input.substr(half));
    for (const auto& [actor, moments] : trace.actors()) {
        trace.momentOf(actor, trace.end() / 2);
    }
    return isTaken;
}

/// Its parts are files of one folder, and the first is imported.
bool takeImport(std::string_view input) {
    const Parts parts = splitParts(input);
    const auto isPlainName = [](const auto& part) {
        static const QRegularExpression plain(R"(\A\w[\w.-]{0,40}\z)");
        return plain.match(QString::fromStdString(part.first)).hasMatch();
    };
    if (parts.empty() || !std::ranges::all_of(parts, isPlainName)) {
        return false;
    }
    const Scratch folder;
    for (const auto& [name, bytes] : parts) {
        std::ofstream(folder.file(name.c_str()), std::ios::binary) << bytes;
    }
    static const Project blank = projectForImports();
    const Result<Imported> imported = importFile(blank, {folder.file(parts[0].first.c_str())});
    if (!imported) {
        return false;
    }
    validate(imported->project);
    promiseToReopen(imported->project);
    return true;
}

bool takeGrid(std::string_view input) {
    return input.starts_with(partMark) ? takeImport(input)
                                       : readGridScenario(input, "fuzzed.scen").has_value();
}

} // namespace

std::span<const FuzzTarget> fuzzTargets() {
    static constexpr std::array<FuzzTarget, 12> targets{
        {{"project", takeProject, projectSeeds},
         {"bundle", takeBundle, bundleSeeds},
         {"expression", takeExpression, expressionSeeds},
         {"recording", takeRecording, recordingSeeds},
         {"trace", takeTrace, traceSeeds},
         {"tiled", takeImport, tiledSeeds, "tiled"},
         {"ldtk", takeImport, ldtkSeeds, "ldtk"},
         {"trees", takeImport, treeSeeds, "bt"},
         {"actors", takeImport, actorSeeds, "actors"},
         {"grids", takeGrid, gridSeeds, "vgail"},
         {"meshes", takeImport, meshSeeds},
         {"motion", takeImport, motionSeeds}}};
    return targets;
}

} // namespace sandtable
