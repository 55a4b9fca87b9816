#include "widgets/scene3d/shot/Staging.h"

#include "base/Hash.h"
#include "bundle/Descriptors.h"
#include "terrain/MeshFinish.h"
#include "widgets/common/Theme.h"
#include "widgets/scene3d/shot/Particles.h"
#include "widgets/scene3d/shot/Solids.h"

#include <unordered_map>

namespace sandtable {
namespace {

constexpr int mostParticlesOfOne = 2000;
constexpr int mostParticles = 20'000;

Sky plainSky() {
    const QColor& canvas = Theme::current().canvas;
    return {.horizon = canvas.lightness() < 128 ? canvas.lighter(190) : canvas.darker(112),
            .zenith = canvas,
            .nadir = canvas,
            .above = {0.62, 0.68, 0.8},
            .below = {0.26, 0.25, 0.25}};
}

Lamp plainSun() {
    return {.place = {.rotation = turnedBy(28, -54)}, .colour = 0xfff4e2, .intensity = 1.3};
}

Sky skyOf(const Fields& appearance, const LevelScene& scene) {
    const QColor horizon(colourValue(appearance.get<std::string>("colour")));
    const QColor zenith(colourValue(appearance.get<std::string>("zenith")));
    Sky sky{horizon, zenith, zenith.darker(330),
            scene.tiles().picture(appearance.get<Id>("panorama"))};
    sky.above = (linearColour(sky.horizon) + linearColour(sky.zenith)) / 2.0;
    sky.below = (linearColour(sky.horizon) + linearColour(sky.nadir)) / 4.0;
    if (!sky.panorama.isNull()) {
        const QImage halves = sky.panorama.scaled(32, 16).scaled(1, 2, Qt::IgnoreAspectRatio,
                                                                 Qt::SmoothTransformation);
        sky.above = linearColour(halves.pixelColor(0, 0));
        sky.below = linearColour(halves.pixelColor(0, 1));
    }
    sky.above *= appearance.get<double>("intensity");
    sky.below *= appearance.get<double>("intensity");
    return sky;
}

/// Adds a level's meshes, doors and actors to a shot.
class Casting {
public:
    Casting(Shot& shot, const LevelScene& scene, const Styles& styles)
        : m_shot(shot), m_scene(scene), m_styles(styles), m_frustum(shot.camera.toClip()) {}

    void addMeshes() {
        const LevelDefinition& level = m_scene.level();
        for (const PlacedMesh& mesh : level.terrain.meshes()) {
            const Record* placed = findSorted(level.meshes, mesh.id);
            const MeshAsset* asset =
                placed != nullptr ? findSorted(m_scene.meshes(), placed->fields.get<Id>("mesh"))
                                  : nullptr;
            if (asset != nullptr && m_shot.cutaway.keeps(mesh.bounds.min.y)) {
                const CellStyles* own = findIn(m_styles.ofCells(), mesh.materialId);
                const auto styles = stylesOf(asset, own != nullptr ? own->solid : m_styles.plain());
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
    };

    std::vector<StylePointer> stylesOf(const MeshAsset* mesh, const StylePointer& otherwise,
                                       bool replacesOwn = false) const {
        const std::size_t parts = mesh != nullptr && mesh->finish ? mesh->finish->parts.size() : 0;
        std::vector<StylePointer> styles(std::max<std::size_t>(parts, 1), otherwise);
        for (std::size_t part = 0; !replacesOwn && part < parts; ++part) {
            if (part < mesh->materials.size() && !mesh->materials[part].empty()) {
                styles[part] = m_styles.of(mesh->materials[part]);
            }
        }
        return styles;
    }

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
            part.model =
                modelFor(part.look.form, part.mesh,
                         stylesOf(part.mesh, m_styles.of(material), !material.empty()), false);
        }
        return part;
    }

    void addSolid(std::size_t actor, const Part& part) {
        const Whereabouts where = m_scene.whereaboutsOf(actor);
        // From inside, as through its own Camera, it would fill the view.
        if (part.look.isCharacter() &&
            glm::all(glm::lessThan(glm::abs(part.look.placeAt(where).toOwn(m_shot.camera.eye())),
                                   part.look.shape.extent() * 0.6))) {
            return;
        }
        const Instance instance = instanceOf(part.look, where);
        add(part.model, instance);
        if (m_scene.isActorSelected(actor)) {
            add(modelFor(part.look.form, part.mesh, stylesOf(part.mesh, m_styles.selection(), true),
                         false),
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
            m_shot.sky = skyOf(appearance, m_scene);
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
    Casting casting(shot, scene, m_styles);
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
