#include "tests/import/Walking.h"
#include "tests/support/ForeignFiles.h"

namespace sandtable {
namespace {

const std::string physicsXml =
    R"(<Physics><PhysicsMaterials><Bouncy restitution = "0.95" friction="0.4"/></PhysicsMaterials>
<DensityTable><pine>0.5000</pine><Steel>7.8</Steel><Infinite>0.000</Infinite></DensityTable></Physics>)";

const std::string worldXml = R"(<World name="Demo"><StaticActors>
<Actor resource="actors\crate.xml"/>
<!-- <Actor resource="actors\gone.xml"/> -->
<Actor resource="actors\crate.xml"><TransformComponent><Position x="0" y="0" z="-20"/></TransformComponent>
 <PhysicsComponent><Density>Infinite</Density><RigidBodyTransform><Scale x="400" y="400"/></RigidBodyTransform></PhysicsComponent>
 <GlowComponent><Style>hard</Style></GlowComponent></Actor>
</StaticActors></World>)";

struct Assets : Importing {
    Assets() {
        folder.write("Config/physics.xml", physicsXml);
        folder.write("Actors/Crate.xml", crateXml);
    }

    /// By the label of its section.
    Section sectionOf(ObjectKind kind, const std::string& name, const std::string& label) const {
        const std::vector<Section> sections = sectionsOf(project, object(kind, name));
        return sections.at(
            std::ranges::find(sections, label,
                              [](const Section& section) { return section.type().label; }) -
            sections.begin());
    }
    Value dataOf(ObjectKind kind, const std::string& name, const std::string& field) const {
        return sectionOf(kind, name,
                         "GlowComponent")[object(ObjectKind::ComponentField, field).id.text()];
    }
};

} // namespace

class ActorXmlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTemplateBecomesAnArchetypeWithItsBodyAndItsUnknownComponents() {
        Assets assets;
        assets.bringIn(assets.folder.file("Actors/Crate.xml"));
        const Fields body = assets.sectionOf(ObjectKind::Archetype, "Crate", "Body").resolved();
        QCOMPARE(body.get<Vec3>("size"), Vec3(0.5, 1, 1.5));
        QCOMPARE(body.get<Id>("density"), assets.object(ObjectKind::Density, "pine").id);
        QCOMPARE(assets.fieldsOf(ObjectKind::Density, "pine").get<double>("density"), 500.0);
        QCOMPARE(assets.fieldsOf(ObjectKind::PhysicsMaterial, "Bouncy").get<double>("restitution"),
                 0.95);
        QVERIFY(assets.dataOf(ObjectKind::Archetype, "Crate", "Glow_Colour_r") == Value(0.5));
        VERIFY_CONTAINS(assets.warnings(), "The GlowComponent is kept as data");
        VERIFY_CONTAINS(exportOf(assets.project), R"("Glow_Style": "soft")");
    }

    void aWorldPlacesTemplatesAndOverridesOnlyWhatItGives() {
        Assets assets;
        assets.bringIn("World/World.xml", worldXml);
        QCOMPARE(assets.level().actors->size(), 2U);
        QVERIFY(assets.level()
                    .actors->at(assets.object(ObjectKind::Actor, "Crate").id)
                    .overrides.empty());
        const Fields place = assets.fieldsOf(ObjectKind::Actor, "Crate");
        QCOMPARE(place.get<Vec3>("position"), Vec3(1, 0, -2.0125));
        QCOMPARE(place.get<double>("facing"), 90.0);
        const Fields floor = assets.sectionOf(ObjectKind::Actor, "Crate 2", "Body").resolved();
        QCOMPARE(floor.get<Vec3>("size"), Vec3(20, 1, 20));
        QCOMPARE(floor.get<std::string>("motion"), "static");
        QVERIFY(assets.dataOf(ObjectKind::Actor, "Crate 2", "Glow_Style") == Value("hard"));
        QVERIFY(assets.dataOf(ObjectKind::Actor, "Crate 2", "Glow_Colour_r") == Value(0.5));

        World world(compile(assets.project, {Jobs()}).bundle(), 0, 0);
        while (world.tick() < 120) {
            world.step(Jobs());
        }
        QVERIFY(std::min(world.pose(0).position.y, world.pose(1).position.y) == -1);
        VERIFY_NEAR(std::max(world.pose(0).position.y, world.pose(1).position.y), 0.0, 0.05);
    }

    void anglesComposeAsYawPitchRollAboutZYX() {
        QVERIFY(rc::check([] {
            const Vec3 angles(pick(-180, 180), pick(-90, 91), pick(-180, 180));
            Assets assets;
            assets.bringIn(
                "World.xml",
                fmt::format(
                    R"(<World><Actor name="A"><TransformComponent><YawPitchRoll x="{}" y="{}" z="{}"/></TransformComponent></Actor></World>)",
                    angles.x, angles.y, angles.z));
            const auto about = [](const Vec3& axis, double degrees) {
                return glm::angleAxis(glm::radians(degrees), axis);
            };
            const Quat theirs = about({0, 0, 1}, angles.z) * about({0, 1, 0}, angles.y) *
                                about({1, 0, 0}, angles.x);
            const Quat toOurs = about({1, 0, 0}, -90);
            const Quat ours =
                Whereabouts::of(resolveLevel(assets.project, assets.levelId()).actors.at(0))
                    .frame()
                    .rotation;
            RC_ASSERT(std::abs(glm::dot(ours, toOurs * theirs * glm::conjugate(toOurs))) > 0.99999);
        }));
    }

    void aTemplateIsOneArchetypeHoweverItCameAndKeepsWhatWasAdded() {
        Assets assets;
        assets.bringIn(assets.folder.file("Actors/Crate.xml"));
        addComponent(assets.project, assets.object(ObjectKind::Archetype, "Crate"),
                     *findComponentType("health"));
        assets.folder.replace("Actors/Crate.xml", "soft", "warm");
        assets.bringIn("World/World.xml", worldXml);
        QCOMPARE(assets.project.archetypes.size(), 1U);
        QVERIFY(assets.project.archetypes.begin()->second->components.contains("health"));
        QVERIFY(assets.dataOf(ObjectKind::Archetype, "Crate", "Glow_Style") == Value("warm"));
    }

    void thePhysicsTablesComeInWhole() {
        Assets assets;
        assets.bringIn(assets.folder.file("Config/physics.xml"));
        QCOMPARE(assets.summary(), "Added 1 physics material, 2 densities. Updated 1 density.");
        QCOMPARE(assets.fieldsOf(ObjectKind::Density, "Steel").get<double>("density"), 7800.0);
        VERIFY_CONTAINS(assets.warnings(), "\"Infinite\" is 0");
        VERIFY_CONTAINS(assets.refusalOf("physics.xml", with(physicsXml, "7.8", "heavy")),
                        "physics.xml:2:34: error: The density of Steel should be a number");
    }

    void whatIsMissingIsWarnedOf() {
        Importing alone;
        alone.bringIn("deep/down/crate.xml", crateXml);
        VERIFY_CONTAINS(alone.warnings(), "The density \"pine\" is in no physics.xml nearby");
        alone.bringIn("deep/down/World.xml",
                      R"(<World><Actor resource="actors\gone.xml"/><Script/></World>)");
        VERIFY_CONTAINS(alone.warnings(), "gone.xml\" is missing");
        VERIFY_CONTAINS(alone.warnings(), "<Script>");
        QCOMPARE(alone.errors(), "");
    }
};

SANDTABLE_TEST(ActorXmlTest);

} // namespace sandtable

#include "ActorXmlTest.moc"
