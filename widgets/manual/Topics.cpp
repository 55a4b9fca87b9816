#include "widgets/manual/Topics.h"

#include "project/NodeTypes.h"
#include "widgets/common/QtText.h"

#include <QRegularExpression>

namespace sandtable {

QString topicOf(const Project& project, const std::optional<ObjectRef>& object) {
    if (!object) {
        return manualContents;
    }
    const Graph* graph =
        object->kind == ObjectKind::Node ? findDocument(project.graphs, object->document) : nullptr;
    const GraphNode* node = graph != nullptr ? findIn(graph->nodes, object->id) : nullptr;
    const NodeType* type = node != nullptr ? findNodeType(project, node->type) : nullptr;
    if (type != nullptr) {
        return "reference.md#" + anchorOf(toQt(type->descriptor.label + ' ' + type->descriptor.id));
    }
    return topicOf(object->kind);
}

QString topicOf(ObjectKind kind) {
    using enum ObjectKind;
    switch (kind) {
    case Project:
        return "reference.md#project-project";
    case Level:
    case Material:
    case Stamp:
        return "levels.md#painting";
    case Storey:
        return "levels.md#heights";
    case ReferenceImage:
    case ArtLayer:
    case DataLayer:
    case Tileset:
    case Picture:
        return "levels.md#layers";
    case Route:
    case RoutePoint:
        return "levels.md#placing";
    case Marker:
    case MarkerType:
    case MarkerProperty:
        return "levels.md#markers-with-shapes";
    case Actor:
    case Archetype:
        return "application.md#archetypes";
    case Graph:
    case Node:
    case Comment:
        return "editor.md#the-graph";
    case Key:
    case LocalKey:
    case Enum:
        return "brains.md#keys";
    case Event:
        return "brains.md#events";
    case CustomNode:
    case Port:
        return "brains.md#the-games-own-nodes";
    case Team:
        return "senses.md#touch-memory-and-the-team";
    case AgentType:
        return "navigation.md#the-bake";
    case Area:
    case PlacedMesh:
        return "navigation.md#what-a-level-holds";
    case Door:
    case Link:
        return "navigation.md#doors-bridges-and-links";
    case WaypointGraph:
    case Waypoint:
        return "navigation.md#paths";
    case Mesh:
        return "importing.md#meshes";
    case Trigger:
    case Spawner:
    case Timer:
        return "simulation.md#events";
    case ComponentType:
    case ComponentField:
        return "simulation.md#data-components";
    case PhysicsMaterial:
    case Density:
    case CollisionGroup:
        return "physics.md#tables";
    case Flock:
        return "movement.md#flocks";
    case Tag:
        return "queries.md#queries";
    case Weapon:
        return "gameplay.md#weapons";
    case Control:
        return "gameplay.md#playing-it";
    case Scenario:
        return "scenarios.md";
    case Assertion:
        return "scenarios.md#assertions";
    case Measure:
        return "scenarios.md#measures";
    case Sweep:
        return "scenarios.md#sweeps";
    case RenderMaterial:
        return "3d.md#render-materials";
    case Sound:
        return "3d.md#sound";
    case Skeleton:
        return "animation.md#retargeting";
    case Clip:
        return "animation.md#clips";
    }
    return manualContents;
}

QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation("[^\\w -]");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

} // namespace sandtable
