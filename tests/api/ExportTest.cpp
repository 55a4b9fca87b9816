#include "bake/DetourFile.h"
#include "nav/mesh/MeshSearch.h"
#include "project/export/ExportSettings.h"
#include "project/schemas/Schemas.h"
#include "tests/api/Games.h"
#include "tests/support/Projects.h"

#include <DetourNavMeshQuery.h>

namespace sandtable {
namespace {

/// Reads the file in the steps that RecastDemo takes.
class LoadedByDetour {
public:
    explicit LoadedByDetour(std::string_view bytes) {
        const auto take = [&](auto& value) {
            std::memcpy(&value, &bytes.front(), sizeof(value));
            bytes.remove_prefix(sizeof(value));
        };
        std::array<std::int32_t, 3> header{};
        dtNavMeshParams layout{};
        take(header);
        take(layout);
        require(header[0] == 0x4d534554 && header[1] == 1 && dtStatusSucceed(m_mesh.init(&layout)));
        for (int tile = 0; tile < header[2]; ++tile) {
            dtTileRef reference = 0;
            int size = 0;
            take(reference);
            take(size);
            auto* data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
            std::memcpy(data, bytes.data(), size);
            bytes.remove_prefix(size);
            require(reference != 0 && dtStatusSucceed(m_mesh.addTile(data, size, DT_TILE_FREE_DATA,
                                                                     reference, nullptr)));
        }
        require(bytes.empty() && dtStatusSucceed(m_query.init(&m_mesh, UINT16_MAX)));
        m_filter.setExcludeFlags(detourClosedFlag);
    }

    std::pair<dtPolyRef, Vec3> nearest(const glm::vec3& point) const {
        const glm::vec3 reach(0.1, 1, 0.1);
        dtPolyRef polygon = 0;
        glm::vec3 found(0);
        m_query.findNearestPoly(&point.x, &reach.x, &m_filter, &polygon, &found.x);
        return {polygon, found};
    }

    bool hasWay(const glm::vec3& from, const glm::vec3& to) const {
        std::vector<dtPolyRef> way(UINT16_MAX);
        int count = 0;
        return m_query.findPath(nearest(from).first, nearest(to).first, &from.x, &to.x, &m_filter,
                                way.data(), &count, UINT16_MAX) == DT_SUCCESS;
    }

private:
    static void require(bool holds) {
        if (!holds) {
            throw std::runtime_error("Detour cannot load it.");
        }
    }

    dtNavMesh m_mesh;
    dtNavMeshQuery m_query;
    dtQueryFilter m_filter;
};

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSchemasAreThoseOfTheDescriptors() {
        for (const auto& [name, text] : schemaFiles()) {
            QVERIFY2(readFile(SANDTABLE_SOURCE_DIR "/resources/schemas/" + name) == text,
                     "Run: sandtable schemas -o resources/schemas");
        }
    }

    void everythingBesideTheBundleRepeatsByteForByte() {
        for (const char* sample : {"stealth", "physics"}) {
            const Fields settings =
                makeFields(exportDescriptor(), {{"gltf", true}, {"detour", true}, {"stubs", "c"}});
            const auto filesWith = [&](const Jobs& jobs) {
                return exportFiles(*compile(loadSample(sample), {jobs}).bundle(), settings,
                                   "out/game.json")
                    .files;
            };
            const auto files = filesWith(Jobs());
            QVERIFY(files.size() >= 4);
            QVERIFY(files == filesWith(UnrulyJobs()));
        }
    }

    void oneLevelOrTheAiAloneLeavesTheRestOut() {
        const Project project = loadSample("steering");
        const Bundle one =
            readBundle(exportText(project, {{"contents", "one_level"}, {"level", Id("door")}}), "")
                .value();
        QCOMPARE(one.levels.size(), 1U);
        QCOMPARE(one.settings.get<Id>("start_level").text(), "door");
        const Bundle alone =
            readBundle(exportText(project, {{"contents", "ai_alone"}}), "").value();
        QVERIFY(alone.levels.empty());
        QCOMPARE(alone.ai.graphs.size(), project.graphs.size());
        QCOMPARE(alone.archetypes.size(), project.archetypes.size());
    }

    void anIdChoosesNoFolder() {
        GameKit kit;
        Table& types = kit.project.settings.edit().agentTypes;
        types[Id("../up")] = types[Id("..:up")] = types.begin()->second;
        const auto files =
            exportFiles(*compile(kit.project, {Jobs()}).bundle(),
                        makeFields(exportDescriptor(), {{"detour", true}}), "out/game.json")
                .files;
        QCOMPARE(files.size(), 4U);
        for (const auto& [file, bytes] : files) {
            QCOMPARE(file.parent_path(), "out");
        }
    }

    void detourItselfFindsOurWaysAndHeightsInItsBinary() {
        std::size_t ways = 0;
        std::size_t slopes = 0;
        for (const char* sample : {"stealth", "pathfinding", "physics", "rts"}) {
            const auto bundle = compile(loadSample(sample), {Jobs()}).bundle();
            for (const LevelDefinition& level : bundle->levels) {
                const NavMeshPointer mesh = level.navMeshes.begin()->second;
                const DetourFile file = writeDetourFile(*mesh, bundle->materials);
                const LoadedByDetour detour(file.bytes);
                MeshSearch ours(withDoors(
                    mesh, [&](std::size_t door) { return mesh->input().doors[door].isOpen; },
                    [&](const NavLink& link) {
                        return link.isOpen && std::ranges::count(file.lostLinks, link.id) == 0;
                    }));
                const std::size_t count = mesh->polygons().size();
                for (std::size_t index = 0; index < count; index += (count / 60) + 1) {
                    const NavMesh::Polygon& from = mesh->polygon(index);
                    const NavMesh::Polygon& to = mesh->polygon(((index * 31) + 7) % count);
                    if (from.isClosed || to.isClosed) {
                        continue;
                    }
                    VERIFY_NEAR(detour.nearest(from.centre()).second,
                                from.lift(onGround(from.centre())), 0.02);
                    const bool isWay =
                        ours.findPath(from.centre(), to.centre()).status == PathStatus::Complete;
                    QCOMPARE(detour.hasWay(from.centre(), to.centre()), isWay);
                    ways += isWay ? 1 : 0;
                    slopes += from.isLevel ? 0 : 1;
                }
            }
        }
        QVERIFY(ways > 100 && slopes > 0);
    }

    void aLinkThatDetourWouldDropIsWarnedOf() {
        LevelKit kit({std::string(60, '.'), std::string(60, '.')});
        kit.add(ObjectKind::Link,
                {{"kind", "teleport"}, {"from", Vec3(1, 0, 1)}, {"to", Vec3(58, 0, 1)}});
        const Problems warnings =
            exportFiles(*compile(kit.project, {Jobs()}).bundle(),
                        makeFields(exportDescriptor(), {{"detour", true}}), "game.json")
                .warnings;
        QCOMPARE(warnings.size(), 1U);
        QCOMPARE(warnings[0].code, "export.detour_link");
    }
};

SANDTABLE_TEST(ExportTest);

} // namespace sandtable

#include "ExportTest.moc"
