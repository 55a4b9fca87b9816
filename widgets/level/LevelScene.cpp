#include "widgets/level/LevelScene.h"

#include "agents/Components.h"
#include "animation/Animator.h"
#include "bundle/Descriptors.h"
#include "bundle/looks/Stature.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"

namespace sandtable {
namespace {

bool sharesAllButCells(const Level& one, const Level& other) {
    return one.actors.sharesWith(other.actors) && one.routes.sharesWith(other.routes) &&
           one.waypointGraphs.sharesWith(other.waypointGraphs) &&
           std::ranges::all_of(levelTableKinds(), [&](const LevelTableKind& kind) {
               return (one.*kind.table).sharesWith(other.*kind.table);
           });
}

std::vector<Mention> mentionsIn(const Project& project, const LevelDefinition& level) {
    std::vector<Mention> mentions;
    const auto addFields = [&](const ObjectRef& from, const Fields& fields) {
        for (const FieldDescriptor& field : fields.type().fields) {
            if (field.type == FieldType::Reference && field.isUsedIn(fields) &&
                fields[field.id] != Value(Id()) && isPlaced(referredKind(field))) {
                mentions.push_back(
                    {from, {referredKind(field), fields.get<Id>(field.id), level.id}, field.label});
            }
        }
    };
    for (const ActorDefinition& actor : level.actors) {
        const ObjectRef from{ObjectKind::Actor, actor.id, level.id};
        for (const Fields& component : actor.components) {
            addFields(from, component);
        }
        NamedValues named = actor.keys;
        for (const DeclaredComponent& component : actor.declared) {
            named.insert(component.values.begin(), component.values.end());
        }
        if (!actor.parent.empty()) {
            named[placementDescriptor().field("parent")->label] = actor.parent;
        }
        for (const auto& [name, value] : named) {
            if (const Id* other = std::get_if<Id>(&value); other != nullptr && !other->empty()) {
                mentions.push_back({from, {ObjectKind::Actor, *other, level.id}, name});
            }
        }
    }
    for (const ObjectKind kind :
         {ObjectKind::Trigger, ObjectKind::Spawner, ObjectKind::Timer, ObjectKind::Marker}) {
        for (const ObjectRef& from : listObjects(project, kind, level.id)) {
            for (const Section& section : sectionsOf(project, from)) {
                addFields(from, section.resolved());
            }
        }
    }
    return mentions;
}

} // namespace

void LevelScene::showProject(const Project& project, const Id& level) {
    const Level* now = findDocument(project.levels, level);
    const Level* before = findDocument(m_source.levels, m_edited.id);
    const bool hasSameSetting = before != nullptr && level == m_edited.id &&
                                project.archetypes == m_source.archetypes &&
                                project.settings == m_source.settings;
    if (now == nullptr) {
        m_edited = {};
        m_mentions.clear();
    } else if (hasSameSetting && sharesAllButCells(*now, *before)) {
        // So that a brush stroke costs the same among many actors as among few.
        m_edited.name = now->name;
        resolveCells(project, m_edited);
    } else {
        std::vector<ActorDefinition> old = std::move(m_edited.actors);
        auto next = old.begin();
        // Both lists are in order of id.
        m_edited =
            resolveLevel(project, level, [&](const Id& id) -> std::optional<ActorDefinition> {
                next = std::ranges::lower_bound(next, old.end(), id, {}, &ActorDefinition::id);
                if (hasSameSetting && next != old.end() && next->id == id &&
                    before->actors->at(id) == now->actors->at(id)) {
                    return std::move(*next++);
                }
                return std::nullopt;
            });
        m_mentions = mentionsIn(project, m_edited);
    }
    m_meshes = resolveMeshes(project);
    if (project.skeletons != m_source.skeletons || project.clips != m_source.clips) {
        m_animation = resolveAnimation(project);
    }
    m_teams = resolveTable(project, ObjectKind::Team);
    m_references = resolveTable(project, ObjectKind::ReferenceImage, level);
    m_tiles.follow(project);
    if (m_frame && now != before && level == m_bundle->levels.front().id) {
        showEditAheadOfRun();
    }
    m_source = project;
}

// So that a stroke or a drag shows as it goes. What the frame counts must stay as many.
void LevelScene::showEditAheadOfRun() {
    const LevelDefinition& running = m_bundle->levels.front();
    const auto ahead = std::make_shared<LevelDefinition>(m_edited);
    ahead->navMeshes = running.navMeshes;
    for (const auto list :
         {&LevelDefinition::doors, &LevelDefinition::links, &LevelDefinition::triggers}) {
        if ((running.*list).size() != ((*ahead).*list).size()) {
            (*ahead).*list = running.*list;
        }
    }
    m_ahead = ahead;
}

void LevelScene::showRun(std::shared_ptr<const Bundle> bundle, std::shared_ptr<const Frame> frame) {
    if (bundle != m_bundle) {
        m_ahead.reset();
    }
    m_bundle = std::move(bundle);
    m_frame = std::move(frame);
}

void LevelScene::showSelection(const std::vector<ObjectRef>& objects) {
    m_selection = {objects.begin(), objects.end()};
    for (const ObjectRef& object : objects) {
        if (const std::optional<PointRef> point = PointRef::of(object)) {
            m_selection.insert(point->owner);
        }
    }
}

const std::vector<Record>& LevelScene::recordsOf(ObjectKind kind) const {
    const auto records = findLevelTableKind(kind)->list.records;
    return records != nullptr ? level().*records : m_references;
}

std::optional<std::size_t> LevelScene::indexOfActor(const Id& actor) const {
    const ActorDefinition* found = findSorted(level().actors, actor);
    if (found == nullptr || !m_frame) {
        return found != nullptr ? std::optional(found - level().actors.data()) : std::nullopt;
    }
    const ActorFrame* alive = m_frame->find(actor);
    return alive != nullptr ? std::optional(alive - m_frame->actors.data()) : std::nullopt;
}

ObjectRef LevelScene::objectOf(std::size_t actor) const {
    // One that has respawned is made up as the placed actor was.
    const ActorDefinition& makeUp = makeUpOf(actor);
    return spawnedIndexOf(actor)
               ? ObjectRef{ObjectKind::Archetype,
                           makeUp.archetype.empty() ? makeUp.id : makeUp.archetype}
               : ObjectRef{ObjectKind::Actor, idOf(actor), level().id};
}

bool LevelScene::isActorSelected(std::size_t actor) const {
    if (const std::optional<ActorIndex> spawned = spawnedIndexOf(actor)) {
        const std::optional<MotionFrame>& motion = m_frame->motion;
        return motion && motion->actor == spawned;
    }
    return !m_selection.empty() && isSelected(ObjectKind::Actor, idOf(actor));
}

std::vector<std::size_t>
LevelScene::annotated(const std::function<bool(std::size_t)>& hasOne) const {
    std::vector<std::size_t> all;
    std::vector<std::size_t> selected;
    for (std::size_t index = 0; index < actorCount(); ++index) {
        const bool isSelected = selected.size() < mostAnnotated && isActorSelected(index);
        if ((isSelected || all.size() <= mostAnnotated) && hasOne(index)) {
            all.push_back(index);
            selected.insert(selected.end(), isSelected ? 1 : 0, index);
        }
    }
    return all.size() <= mostAnnotated ? all : selected;
}

std::optional<std::size_t> LevelScene::leadingCamera() const {
    std::optional<std::size_t> leader;
    std::int32_t highest = INT32_MIN;
    for (std::size_t actor = 0; actor < actorCount(); ++actor) {
        if (const Fields* camera = makeUpOf(actor).component(cameraComponent());
            camera != nullptr && camera->get<std::int32_t>("priority") > highest) {
            highest = camera->get<std::int32_t>("priority");
            leader = actor;
        } else if (!leader && makeUpOf(actor).component(playerComponent()) != nullptr) {
            leader = actor;
        }
    }
    return leader;
}

bool LevelScene::isVisible(const Layer& layer) const {
    const Level* source = findDocument(m_source.levels, m_edited.id);
    return (m_frame && layer.kind == Layer::Kind::Objects) ||
           (source != nullptr && !source->hiddenLayers.contains(layer.key()));
}

bool LevelScene::isPickable(const Layer& layer) const {
    const Level* source = findDocument(m_source.levels, m_edited.id);
    // A running actor can always be picked, to watch it.
    return (m_frame && layer.kind == Layer::Kind::Objects) ||
           (source != nullptr && isEditable(*source, layer));
}

Pose LevelScene::poseOf(std::size_t actor) const {
    return m_frame ? m_frame->actors[actor].where.pose
                   : Pose{positionOf(actor), directionOf(m_edited.actors[actor].facing)};
}

bool LevelScene::hasLook(const ActorDefinition& actor) {
    return actor.component(doorComponent()) == nullptr ||
           actor.component(appearanceComponent()) != nullptr;
}

ActorLook LevelScene::lookOf(const ActorDefinition& actor) const {
    static const Fields plain(appearanceComponent());
    const Fields* own = actor.component(appearanceComponent());
    const Fields& appearance = own != nullptr ? *own : plain;
    const std::vector<Record>& teams = m_frame ? m_bundle->ai.teams : m_teams;
    const Fields* membership = actor.component(teamComponent());
    const auto team = indexOfId(teams, membership != nullptr ? membership->get<Id>("team") : Id());
    Form form = formOf(appearance);
    if (!isSolid(form)) {
        const bool hangs = form == Form::PointLight || form == Form::SpotLight;
        return {{ShapeKind::Sphere, Vec3(0.5)},
                colourValue(appearance.get<std::string>("colour")),
                form,
                hangs ? appearance.get<double>("height") : 0.0};
    }
    Shape shape{form == Form::Character ? ShapeKind::Capsule : ShapeKind::Box,
                appearance.get<Vec3>("size")};
    if (form == Form::Sphere) {
        shape.kind = ShapeKind::Sphere;
    } else if (const MeshAsset* mesh =
                   form == Form::Mesh ? findById(meshes(), appearance.get<Id>("mesh")) : nullptr) {
        shape = {ShapeKind::Mesh, shape.size, mesh->geometry};
        // Its rest pose says little of where it is, so wherever it is not posed it is a character.
        if (isSkinned(*mesh) && actor.component(animatorComponent()) != nullptr) {
            const double width = std::min(std::sqrt(shape.size.x * shape.size.z), shape.size.y);
            shape = {ShapeKind::Capsule, {width, shape.size.y, width}};
            form = Form::Character;
        }
    }
    return {std::move(shape),
            colourValue((team ? teams[*team].fields : appearance).get<std::string>("colour")),
            form};
}

Box LevelScene::footprint() const {
    const Terrain& terrain = level().terrain;
    Box box = terrain.footprint();
    if (terrain.meshes().empty() && terrain.cells().isBlank()) {
        for (const ActorDefinition& actor : level().actors) {
            box.include(Box{actor.position, actor.position}.grown(
                glm::length(onGround(lookOf(actor).shape.extent())) / 2));
        }
    }
    return box;
}

QColor LevelScene::colourOf(const Id& material) const {
    const Entry* entry = findIn(m_source.settings->materials, material);
    return (entry != nullptr ? Material::from(withDefaults(materialDescriptor(), entry->properties))
                             : Material())
        .colour;
}

Passages::State LevelScene::stateOf(std::size_t passage) const {
    const std::vector<Record>& doors = level().doors;
    return m_frame ? m_frame->passages[passage]
                   : Passages::State::atStart(passage < doors.size()
                                                  ? doors[passage].fields
                                                  : level().links[passage - doors.size()].fields);
}

const Storey& LevelScene::storey() const {
    const std::vector<Storey>& storeys = level().terrain.storeys();
    const auto found = std::ranges::find(storeys, m_storey, &Storey::id);
    return found == storeys.end() ? storeys.front() : *found;
}

const Storey& LevelScene::storeyAt(double height) const {
    // The highest that it is not under, or else the lowest. The one shown wins a tie.
    return *std::ranges::max_element(level().terrain.storeys(), {}, [&](const Storey& other) {
        const bool isUnder = height < other.elevation() - Storey::slabThickness;
        return std::tuple(!isUnder, isUnder ? -other.elevation() : other.elevation(),
                          other.id() == m_storey);
    });
}

double LevelScene::floorAt(const Vec2& point) const {
    const Terrain& terrain = level().terrain;
    double ceiling = maxCoordinate;
    for (const Storey& other : terrain.storeys()) {
        if (other.elevation() > storey().elevation()) {
            ceiling = std::min(ceiling, other.elevation() - Storey::slabThickness);
        }
    }
    const Cell cell = terrain.cellAt(point);
    const std::optional<double> below = terrain.floorBelow(atHeight(point, ceiling));
    if (const CellShape& shape = storey().shapeAt(cell); shape.material.exists) {
        const double own = shape.floorAt((point - terrain.cornerOf(cell)) / terrain.cellSize());
        return std::max(own, below.value_or(own));
    }
    return below.value_or(storey().elevation());
}

Id LevelScene::agentType() const {
    const Table& types = m_source.settings->agentTypes;
    return types.contains(m_agentType) || types.empty() ? m_agentType : types.begin()->first;
}

const NavSurvey* LevelScene::survey() const {
    return m_compiled.surveys ? findIn(*m_compiled.surveys, std::pair(level().id, agentType()))
                              : nullptr;
}

NavMeshPointer LevelScene::navMesh() const {
    if (const NavMeshPointer* running =
            m_frame ? findIn(m_frame->navMeshes, agentType()) : nullptr) {
        return *running;
    }
    return survey() != nullptr ? survey()->atStart : nullptr;
}

NavMeshPointer LevelScene::bakedNavMesh() const {
    return survey() != nullptr
               ? findById(m_compiled.draft->levels, level().id)->navMeshes.at(agentType())
               : nullptr;
}

} // namespace sandtable
