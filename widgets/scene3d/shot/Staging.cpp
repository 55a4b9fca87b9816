#include "widgets/scene3d/shot/Staging.h"

#include "base/Hash.h"
#include "bundle/Descriptors.h"
#include "bundle/looks/Stature.h"
#include "widgets/common/Theme.h"
#include "widgets/scene3d/shot/Particles.h"
#include "widgets/scene3d/shot/Skies.h"
#include "widgets/scene3d/shot/Solids.h"

#include <unordered_map>

namespace sandtable {
namespace {

constexpr int mostParticlesOfOne = 2000;
constexpr int mostParticles = 20'000;
constexpr int mostPosed = 300;

/// Adds a level's meshes, doors and actors to a shot.
class Casting {
public:
    Casting(Shot& shot, const LevelScene& scene, const Styles& styles, Puppets& puppets)
        : m_shot(shot), m_scene(scene), m_styles(styles), m_puppets(puppets),
          m_frustum(shot.camera.toClip()) {}

    void addMeshes() {
        const LevelDefinition& level = m_scene.level();
        for (const PlacedMesh& mesh : level.terrain.meshes()) {
            const Record* placed = findSorted(level.meshes, mesh.id);
            const MeshAsset* asset =
                placed != nullptr ? findSorted(m_scene.meshes(), placed->fields.get<Id>("mesh"))
                                  : nullptr;
            if (asset != nullptr && m_shot.cutaway.keeps(mesh.bounds.min.y)) {
                const CellStyles* own = findIn(m_styles.ofCells(), mesh.materialId);
                const auto styles =
                    m_styles.ofMesh(asset, own != nullptr ? own->solid : m_styles.plain());
                add(modelFor(Form::Mesh, asset, styles, true), instanceOf(mesh));
            }
        }
    }

    void addDoors() {
        const std::vector<Record>& doors = m_scene.level().doors;
        for (std::size_t door = 0; door < doors.size(); ++door) {
            const std::optional<std::size_t> actor = m_scene.indexOfActor(doors[door].id);
            const std::optional<Instance> instance = instanceOfDoor(m_scene, door);
            if (instance && !(actor && LevelScene::hasLook(m_scene.makeUpOf(*actor))) &&
                m_shot.cutaway.keeps(doors[door].fields.get<Vec3>("position").y)) {
                add(modelFor(Form::Box, nullptr, {m_styles.plain()}, true), *instance);
            }
        }
    }

    void addActors() {
        for (std::size_t actor = 0; actor < m_scene.actorCount(); ++actor) {
            const Part& part = partOf(m_scene.makeUpOf(actor));
            const Form form = part.look.form;
            const bool isEverywhere = form == Form::Sky || form == Form::DirectionalLight;
            if (!part.isDrawn || !isThere(m_scene, actor) ||
                !(isEverywhere || m_shot.cutaway.keeps(m_scene.positionOf(actor).y))) {
                continue;
            }
            isSolid(form) ? addSolid(actor, part) : addUnsolid(actor, *part.appearance);
        }
        inkParticles(std::move(m_particles), m_shot.camera, m_shot.ink);
    }

private:
    /// What actors of one make-up share.
    struct Part {
        bool isDrawn = false;
        ActorLook look;
        const Fields* appearance = nullptr;
        const MeshAsset* mesh = nullptr;
        std::size_t model = 0;
        std::optional<Animator> animator;
        const Puppet* puppet = nullptr;
        double stature = 1.0;
        std::size_t posedModel = 0;
    };

    std::size_t modelFor(Form form, const MeshAsset* mesh, const std::vector<StylePointer>& styles,
                         bool isCut) {
        form = form == Form::Mesh && mesh == nullptr ? Form::Box : form;
        const auto [entry, isNew] =
            m_models.try_emplace({form, mesh, styles, isCut}, m_shot.models.size());
        if (isNew) {
            m_shot.models.push_back({form, mesh != nullptr ? *mesh : MeshAsset(), styles, isCut});
        }
        return entry->second;
    }

    void add(std::size_t model, const Instance& instance) {
        m_shot.models[model].instances.push_back(instance);
    }

    const Part& partOf(const ActorDefinition& actor) {
        const auto [entry, isNew] = m_parts.try_emplace(&actor);
        Part& part = entry->second;
        if (!isNew || !LevelScene::hasLook(actor)) {
            return part;
        }
        part = {true, m_scene.lookOf(actor), actor.component(appearanceComponent())};
        if (part.look.isSolid()) {
            const Id material =
                part.appearance != nullptr ? part.appearance->get<Id>("material") : Id();
            if (part.look.form == Form::Mesh) {
                part.mesh = findSorted(m_scene.meshes(), part.appearance->get<Id>("mesh"));
            }
            part.model = modelFor(
                part.look.form, part.mesh,
                m_styles.ofMesh(part.mesh, m_styles.of(material), !material.empty()), false);
            givePuppet(part, actor, material);
        }
        return part;
    }

    void givePuppet(Part& part, const ActorDefinition& actor, const Id& material) {
        const Fields* component = actor.component(animatorComponent());
        const auto animator =
            component != nullptr ? Animator::of(m_scene.animation(), *component) : std::nullopt;
        if (!animator || !part.look.isCharacter()) {
            return;
        }
        const MeshAsset* skin = skinnedMeshOf(actor, animator->skeleton(), m_scene.meshes());
        part.animator = animator;
        part.puppet = &m_puppets.of(animator->skeleton(), skin);
        part.stature = statureOf(actor, animator->skeleton(), m_scene.meshes());
        part.posedModel = modelFor(
            Form::Mesh, &part.puppet->mesh(),
            skin != nullptr ? m_styles.ofMesh(skin, m_styles.of(material), !material.empty())
                            : m_styles.ofMannequin(m_styles.of(material)),
            false);
    }

    /// False if it should be drawn unposed: it is a speck, or is one too many.
    bool addPosed(std::size_t actor, const Part& part, const Animator& animator,
                  const Whereabouts& where) {
        const double height = part.look.shape.size.y;
        const bool isNear =
            m_frustum.touches(where.pose.position, 3 * glm::length(part.look.shape.size));
        if (!isNear ||
            (part.puppet->isMannequin() &&
             height * m_shot.camera.scaleAt(where.pose.position) < 12) ||
            ++m_posed > mostPosed) {
            return false;
        }
        Playback playback =
            m_scene.frame() != nullptr ? m_scene.frame()->actors[actor].playback : Playback();
        if (playback.mode == Playback::Mode::Unstarted) {
            animator.search(playback, {});
        }
        const Posture posture = animator.postureOf(playback);
        const auto addTo = [&](std::size_t model) {
            add(model, {where.frame(), Vec3(part.stature), part.look.colour.rgb()});
            part.puppet->pose(posture, m_shot.models[model].joints);
        };
        addTo(part.posedModel);
        if (m_scene.isActorSelected(actor)) {
            const MeshAsset* mesh = &part.puppet->mesh();
            addTo(modelFor(Form::Mesh, mesh, m_styles.ofMesh(mesh, m_styles.selection(), true),
                           false));
        }
        return true;
    }

    void addSolid(std::size_t actor, const Part& part) {
        const Whereabouts where = m_scene.whereaboutsOf(actor);
        // From inside, as through its own Camera, it would fill the view.
        if (part.look.isCharacter() &&
            glm::all(glm::lessThan(glm::abs(part.look.placeAt(where).toOwn(m_shot.camera.eye())),
                                   part.look.shape.extent() * 0.6))) {
            return;
        }
        if (part.animator && addPosed(actor, part, *part.animator, where)) {
            return;
        }
        const Instance instance = instanceOf(part.look, where);
        add(part.model, instance);
        if (m_scene.isActorSelected(actor)) {
            add(modelFor(part.look.form, part.mesh,
                         m_styles.ofMesh(part.mesh, m_styles.selection(), true), false),
                instance);
        }
    }

    void addUnsolid(std::size_t actor, const Fields& appearance) {
        const Transform frame = m_scene.whereaboutsOf(actor).frame();
        const Form form = formOf(appearance);
        if (isLight(form)) {
            m_shot.lamps.push_back(Lamp::of(appearance, frame));
        } else if (form == Form::Particles) {
            addParticles(appearance, frame, hashOf(m_scene.idOf(actor).text()));
        } else if (!std::exchange(m_hasSky, true)) {
            m_shot.sky = skyOf(appearance, m_scene.tiles());
        }
    }

    void addParticles(const Fields& appearance, const Transform& frame, std::uint64_t seed) {
        const double lifetime = appearance.get<double>("lifetime");
        const double reach = appearance.get<double>("particle_size") +
                             (lifetime * 1.25 * appearance.get<double>("speed")) +
                             (std::abs(appearance.get<double>("fall")) * lifetime * lifetime / 2);
        const int room = mostParticles - static_cast<int>(m_particles.size());
        if (room > 0 && m_frustum.touches(frame.position, reach)) {
            const double seconds = m_scene.frame() != nullptr ? m_scene.frame()->seconds : 0.0;
            std::ranges::copy(
                particlesOf(appearance, frame, seconds, seed, std::min(room, mostParticlesOfOne)),
                std::back_inserter(m_particles));
        }
    }

    Shot& m_shot;
    const LevelScene& m_scene;
    const Styles& m_styles;
    Puppets& m_puppets;
    int m_posed = 0;
    Frustum m_frustum;
    std::map<std::tuple<Form, const MeshAsset*, std::vector<StylePointer>, bool>, std::size_t>
        m_models;
    std::unordered_map<const ActorDefinition*, Part> m_parts;
    std::vector<Particle> m_particles;
    bool m_hasSky = false;
};

} // namespace

void Staging::fill(Shot& shot, const LevelScene& scene, const Layer& painted) {
    m_styles.follow(scene);
    const Terrain& terrain = scene.level().terrain;
    const QColor& panel = Theme::current().panel;
    shot.ground = {.terrain = terrain,
                   .styles = m_styles.ofCells(),
                   .drapes = m_drapes.follow(scene, painted),
                   .table = terrain.meshes().empty() ? m_styles.plain() : nullptr,
                   .tableColour = (panel.lightness() < 128 ? panel : panel.darker(150)).rgb(),
                   .showsCells = scene.isVisible({})};
    shot.sky = plainSky();
    m_puppets.keepOnly(scene.animation(), scene.meshes());
    Casting casting(shot, scene, m_styles, m_puppets);
    if (scene.isVisible({Layer::Kind::Objects})) {
        casting.addMeshes();
        casting.addDoors();
        casting.addActors();
    }
    if (std::ranges::count(shot.lamps, Form::DirectionalLight, &Lamp::form) == 0) {
        Lamp& sun = shot.lamps.emplace_back(plainSun());
        sun.intensity *=
            std::min(2 * glm::length(shot.sky.above) / glm::length(plainSky().above), 1.0);
    }
}

} // namespace sandtable
