#include "base/JsonText.h"
#include "project/Templates.h"
#include "project/files/ProjectText.h"
#include "sim/replay/RunInput.h"
#include "tests/fuzz/Parts.h"
#include "tests/fuzz/Targets.h"
#include "tests/support/Corpus.h"
#include "tests/support/ForeignFiles.h"
#include "tests/support/MotionFiles.h"

namespace sandtable {
namespace {

constexpr std::size_t largestSeed = 200'000;

std::string withSheet(const std::string& name, const std::string& bytes, Parts others = {}) {
    others.insert(others.begin(), {name, bytes});
    others.emplace_back("tiles.png", pngHeader(64, 32));
    return joinParts(others);
}

std::string alone(const std::string& name, const std::string& bytes) {
    return joinParts({{name, bytes}});
}

} // namespace

Seeds projectSeeds() {
    std::vector<Project> projects{projectFromTemplate(defaultTemplate)};
    std::ranges::transform(sampleNames(), std::back_inserter(projects), loadSample);
    Seeds seeds;
    // The settings with one document at a time, so that a run takes no longer than it must.
    for (const Project& project : projects) {
        const ProjectText files = writeProject(project);
        const auto settings = std::ranges::find_if(
            files, [](const auto& file) { return file.first.ends_with(projectExtension); });
        for (const auto& [path, bytes] : files) {
            if (path.ends_with(".json") && bytes.size() < largestSeed / 10) {
                seeds.push_back(joinParts({*settings, {path, bytes}}));
            }
        }
    }
    const ProjectText whole = writeProject(projects.front());
    seeds.push_back(joinParts({whole.begin(), whole.end()}));
    return seeds;
}

Seeds bundleSeeds() {
    Seeds seeds{recordedBundle()};
    for (const char* name : {"stealth", "ghosts", "arena", "physics", "pathfinding"}) {
        const Project project = loadSample(name);
        for (const auto& [id, level] : project.levels) {
            const std::string text =
                writeBundle(*compile(project, {Jobs()}, {.onlyLevel = id}).bundle());
            seeds.push_back(readJson(text, {}, toOneLine).value());
        }
    }
    std::erase_if(seeds, [](const std::string& seed) { return seed.size() > largestSeed; });
    return seeds;
}

const std::string& recordedBundle() {
    static const std::string text = exportOf(projectFromTemplate(defaultTemplate));
    return text;
}

Seeds expressionSeeds() {
    return {"n % 3 + 2 * (x - 1.5e3) / 7 <= -n",
            "not b or n != 3 and s == 'a\"b'",
            "v.x * length(v) > distance(v, v)",
            "min(n, 2) + max(x, abs(-3)) + floor(x)",
            "[1, 2, n]",
            "if(b, 1, 2.5)"};
}

Seeds recordingSeeds() {
    using enum RunInput::Kind;
    const Project project = projectFromTemplate(defaultTemplate);
    const Id level = project.levels.begin()->first;
    const Id actor = listObjects(project, ObjectKind::Actor, level).at(0).id;
    const std::vector<RunInput> inputs{{Key, 0, "W", actor, {3, 0, 3}, true, {actor}},
                                       {Spawn, 0, "guard", {}, {4, 0, 4}},
                                       {TakeOver, 1, "", actor},
                                       {Noise, 1, "", {}, {5, 0, 5}, 8.0},
                                       {Move, 2, "", actor, {6, 0, 6}},
                                       {SetKey, 2, "alarm", actor, {}, 1.0}};
    const std::string header = fmt::format(
        R"({{"kind": "recording", "format": 1, "build": "", "level": "{}", "seed": "0", )"
        R"("ticks": 3, "inputs": $inputs, "hashes": $hashes, "bundles": [$bundle], )"
        R"("states": [{{"tick": 0, "bytes": 0}}], "bytes": $bytes, "checksum": "$checksum"}})",
        level.text());
    return {joinParts({{"header", header},
                       {"inputs", toText(writeInputs(inputs))},
                       {"hashes", repeated("0", 48)}})};
}

Seeds traceSeeds() {
    return {R"({"format": 1, "kind": "trace", "tick_rate": 60, "level": "yard"}
{"tick": 0, "actors": [{"actor": 3, "id": "a", "name": "G", "archetype": "g", "graph": "g", "position": [2, 0, 2], "forward": [1, 0, 0], "running": [["g", "n"]]}]}
{"tick": 1, "actors": [{"actor": 3, "succeeded": [["g", "n"]], "failed": []}], "log": [{"actor": 3, "text": "Halt!"}]}
{"tick": 5, "gone": [3], "log": [{"actor": 0, "text": ""}]}
{"tick": 2, "actors": [{"actor": 3, "name": "G", "graph": null, "position": [1, 0, 1]}]}
)"};
}

Seeds tiledSeeds() {
    const std::string objects = tmxObjects(
        R"(<object id="2" name="Beat" x="8" y="8" rotation="30"><polyline points="0,0 16,0 16,16"/></object>)"
        R"(<object id="3" gid="2147483650" x="0" y="32" width="16" height="16"/>)"
        R"(<object id="4" template="t.tx" x="9" y="9"><properties><property name="to" type="object" value="2"/></properties></object>)");
    const std::string json =
        R"({"type": "map", "orientation": "orthogonal", "infinite": true, "width": 2, "height": 1,
"tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "name": "sheet", "columns": 4,
"tilewidth": 16, "tileheight": 16, "image": "tiles.png", "imagewidth": 64, "imageheight": 32}],
"layers": [{"type": "group", "id": 2, "name": "All", "offsetx": 16, "opacity": 0.5, "layers": [
{"type": "tilelayer", "id": 1, "name": "Walls",
"chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]}]}]})";
    return {withSheet("a.tmx", yardTmx), withSheet("a.tmj", json),
            withSheet("a.tmx", tmxWith(tmxLayer(1, "Ground", "1,1,1,1,1,1,1,1,1,1,1,1") + objects),
                      {{"t.tx", R"(<template><object type="Loot" width="8" height="8">)"
                                R"(<ellipse/></object></template>)"}})};
}

Seeds ldtkSeeds() {
    return {withSheet("a.ldtk", yardLdtk)};
}

Seeds treeSeeds() {
    const std::string main = treeXml(
        R"(<ReactiveFallback><Sequence _skipIf="n > 2"><Script code="n := 1; m = n * 2 + 0.5"/>
<RetryUntilSuccessful num_attempts="3"><Open door="{door}" speed="2"/></RetryUntilSuccessful>
<SubTree ID="Other" goal="{door}" _autoremap="true"/></Sequence>
<Parallel success_count="1"><Sleep msec="500"/><ScriptCondition code="n == 1 || !m"/></Parallel>
</ReactiveFallback>)",
        R"(<include path="b.xml"/><TreeNodesModel><Action ID="Open">
<input_port name="speed" type="int" default="1"/><inout_port name="door"/></Action></TreeNodesModel>)");
    return {joinParts(
        {{"a.xml", main}, {"b.xml", with(treeXml("<Go to=\"{goal}\"/>"), "Main", "Other")}})};
}

Seeds actorSeeds() {
    const std::string physics =
        R"(<Physics><PhysicsMaterials><Bouncy restitution="0.9" friction="0.4"/></PhysicsMaterials>)"
        R"(<DensityTable><pine>0.5</pine></DensityTable></Physics>)";
    const std::string world =
        R"(<World name="Demo"><StaticActors><Actor name="A" resource="crate.xml">)"
        R"(<TransformComponent><Position x="1" y="2" z="3"/></TransformComponent></Actor>)"
        R"(</StaticActors></World>)";
    return {alone("crate.xml", crateXml), alone("physics.xml", physics),
            joinParts({{"world.xml", world}, {"crate.xml", crateXml}, {"physics.xml", physics}})};
}

Seeds gridSeeds() {
    return {alone("a.map", "type octile\nheight 2\nwidth 4\nmap\n..@T\n.SW.\n"),
            "version 1\n0\tmaps/a.map\t4\t2\t0\t0\t1\t1\t1.41421356\n"};
}

Seeds meshSeeds() {
    return {alone("a.obj", storeysObj), alone("a.gltf", legGltf()), alone("a.fbx", legFbx()),
            withSheet("a.obj",
                      "mtllib a.mtl\no Hut\nv 0 0 0\nv 0 0 4\nv 4 0 4\nvt 0 0\nvt 0 1\nvn 0 1 0\n"
                      "usemtl Straw\ns 1\nf 1/1/1 2/2/1 3/2/1\n",
                      {{"a.mtl", "newmtl Straw\nKd 0.9 0.8 0.2\nNs 10\nd 0.5\n"
                                 "map_Kd -s 2 2 1 tiles.png\n"}})};
}

Seeds motionSeeds() {
    return {alone("a.bvh", legBvh), alone("a.gltf", legGltf())};
}

Seeds corpusSeeds(std::string_view folder) {
    Seeds seeds;
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(corpusFolder() / folder, absent)) {
        if (entry.is_regular_file() && entry.file_size() < largestSeed / 10 &&
            entry.path().extension() != ".png") {
            seeds.push_back(alone("a" + toUtf8(entry.path().extension()), *readFile(entry.path())));
        }
    }
    return seeds;
}

} // namespace sandtable
