#pragma once

#include "bundle/looks/Appearance.h"
#include "project/compile/Compile.h"
#include "project/painting/Layers.h"
#include "sim/Frame.h"
#include "widgets/level/TileCache.h"

#include <QColor>

namespace sandtable {

/// How an actor is drawn and picked.
struct ActorLook {
    Shape shape; ///< A capsule stands for a character.
    QColor colour;
    Form form = Form::Character;
    double lift = 0.0; ///< How far above its feet a lamp hangs.

    bool isSolid() const { return sandtable::isSolid(form); }
    bool isCharacter() const { return shape.kind == ShapeKind::Capsule; }
    /// Where its shape's own origin is.
    Transform placeAt(const Whereabouts& where) const {
        return where.frame().toLevel(
            Transform{{0.0, isSolid() ? shape.extent().y / 2 : lift, 0.0}});
    }
};

/// A field of one object of the level that names another.
struct Mention {
    ObjectRef from;
    ObjectRef to;
    std::string label;
};

/// What the level view draws: the project's level while editing, and the bundle's while playing.
class LevelScene {
public:
    /// With more actors than this on screen, cones, paths and names hide more than they show.
    static constexpr std::size_t mostAnnotated = 60;

    void showProject(const Project& project, const Id& level);
    void showCompilation(const Compilation& compilation) { m_compiled = compilation; }
    void showRun(std::shared_ptr<const Bundle> bundle, std::shared_ptr<const Frame> frame);

    void showSelection(const std::vector<ObjectRef>& objects);

    const Project& project() const { return m_source; }
    const LevelDefinition& level() const {
        if (!m_frame) {
            return m_edited;
        }
        return m_ahead ? *m_ahead : m_bundle->levels.front();
    }
    /// Null while editing.
    const Frame* frame() const { return m_frame.get(); }
    // The actors that are there now, each by its place among them.
    std::size_t actorCount() const {
        return m_frame ? m_frame->actors.size() : m_edited.actors.size();
    }
    const ActorDefinition& makeUpOf(std::size_t actor) const {
        return m_frame ? *m_frame->actors[actor].makeUp : m_edited.actors[actor];
    }
    const Id& idOf(std::size_t actor) const {
        return m_frame ? m_frame->actors[actor].id : m_edited.actors[actor].id;
    }
    const Vec3& positionOf(std::size_t actor) const {
        return m_frame ? m_frame->actors[actor].where.pose.position
                       : m_edited.actors[actor].position;
    }
    Pose poseOf(std::size_t actor) const;
    Whereabouts whereaboutsOf(std::size_t actor) const {
        return m_frame ? m_frame->actors[actor].where : Whereabouts::of(m_edited.actors[actor]);
    }
    /// What a click on it selects: a spawned actor is in no level, so its archetype stands for it.
    ObjectRef objectOf(std::size_t actor) const;
    /// Nothing for a placed actor.
    std::optional<ActorIndex> spawnedIndexOf(std::size_t actor) const {
        return m_frame && !m_frame->actors[actor].isPlaced
                   ? std::optional(m_frame->actors[actor].index)
                   : std::nullopt;
    }
    bool isActorSelected(std::size_t actor) const;
    /// All for whom `hasOne` holds, or only the selected if they are too many to draw it for.
    std::vector<std::size_t> annotated(const std::function<bool(std::size_t)>& hasOne) const;
    /// The one with the camera of the highest priority, or else the first player.
    std::optional<std::size_t> leadingCamera() const;

    /// Round its cells and meshes; or if it has neither, its actors too.
    Box footprint() const;

    const std::vector<MeshAsset>& meshes() const { return m_frame ? m_bundle->meshes : m_meshes; }
    const AnimationLibrary& animation() const {
        return m_frame ? *m_bundle->animation : *m_animation;
    }
    /// A door is drawn as one, unless it has a look of its own.
    static bool hasLook(const ActorDefinition& actor);
    ActorLook lookOf(const ActorDefinition& actor) const;
    QColor colourOf(const Id& material) const;
    /// Of a door or a bridge, or counting on from those, of a link.
    Passages::State stateOf(std::size_t passage) const;
    TileCache& tiles() const { return m_tiles; }
    /// Those of a kind in `levelTableKinds`, in order of id.
    const std::vector<Record>& recordsOf(ObjectKind kind) const;
    std::optional<std::size_t> indexOfActor(const Id& actor) const;
    const std::vector<Mention>& mentions() const { return m_mentions; }

    /// With the route or the graph of any point that is selected.
    bool isSelected(ObjectKind kind, const Id& id) const {
        return m_selection.contains({kind, id, level().id});
    }
    const std::set<ObjectRef>& selection() const { return m_selection; }
    /// While playing, the objects are always shown and can always be picked.
    bool isVisible(const Layer& layer) const;
    bool isPickable(const Layer& layer) const;

    /// The ground, unless the level has a storey of this id.
    void showStorey(const Id& storey) { m_storey = storey; }
    const Storey& storey() const;
    /// The storey to which something at this height belongs.
    const Storey& storeyAt(double height) const;
    bool isOnStorey(double height) const { return &storeyAt(height) == &storey(); }
    /// Where something that is put at a point of the storey shown would stand.
    double floorAt(const Vec2& point) const;

    /// The first, unless the project has a type of this id.
    void showAgentType(const Id& type) { m_agentType = type; }
    Id agentType() const;
    // Of the agent type shown. They may lag behind the project, and may be null.
    const std::shared_ptr<const Bundle>& draft() const { return m_compiled.draft; }
    const NavSurvey* survey() const;
    /// With doors and obstacles as they are now.
    NavMeshPointer navMesh() const;
    NavMeshPointer bakedNavMesh() const;
    /// Whether the last bake was refused, so that the navmesh is an earlier one.
    bool isNavMeshStale() const { return survey() != nullptr && survey()->isStale; }

private:
    void showEditAheadOfRun();

    Project m_source;
    LevelDefinition m_edited;
    std::vector<Record> m_teams;
    std::vector<MeshAsset> m_meshes;
    std::shared_ptr<const AnimationLibrary> m_animation = std::make_shared<AnimationLibrary>();
    std::vector<Record> m_references;
    std::vector<Mention> m_mentions;
    std::set<ObjectRef> m_selection;
    mutable TileCache m_tiles;
    Compilation m_compiled;
    std::shared_ptr<const Bundle> m_bundle;
    std::shared_ptr<const Frame> m_frame;
    /// The running level, with what has been edited since and has not reached the run.
    std::shared_ptr<const LevelDefinition> m_ahead;
    Id m_storey;
    Id m_agentType;
};

/// In a list that is in order of id; null if it is not there.
template <class Item>
const Item* findSorted(const std::vector<Item>& items, const Id& id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    return found != items.end() && found->id == id ? &*found : nullptr;
}

} // namespace sandtable
