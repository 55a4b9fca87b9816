#pragma once

#include "project/GraphWalk.h"
#include "project/KeyTypes.h"
#include "project/edits/Clipboard.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/edits/Restructure.h"
#include "tests/support/RandomLevelEdits.h"
#include "tests/support/Testing.h"

namespace sandtable {

inline Value randomValue(const Project& project, const ObjectRef& object, FieldDescriptor field) {
    if (field.bindable && pick(0, 4) == 0) {
        return Binding{anyOf(std::array{"key", "1 + 0.5", "clue", "[1, 2]"})};
    }
    if (std::exchange(field.isList, false)) {
        field.bindable = false;
        ValueList list;
        std::generate_n(std::back_inserter(list.items), pick(0, 5),
                        [&] { return randomValue(project, object, field); });
        return list;
    }
    const double number = pick(-4, 40) / 4.0;
    switch (field.type) {
    case FieldType::Bool:
        return number > 4;
    case FieldType::Int:
        return pick(0, 70);
    case FieldType::Vector:
        return Vec3(number, 0, 3);
    case FieldType::Choice:
        return field.choices.empty() ? "" : anyOf(field.choices);
    case FieldType::Text:
        return anyOf(std::array{"", "a", "\"b\"\n"});
    case FieldType::Actor:
        return Id();
    case FieldType::Point:
        return Vec3(number, 1, 0);
    case FieldType::Colour:
        return "#102030";
    case FieldType::Key:
    case FieldType::Formula:
        return Binding{anyOf(std::array{"key", "clue", "sightings"})};
    case FieldType::Reference: {
        auto targets = listObjects(project, referredKind(field), object.document);
        targets.emplace_back();
        return anyOf(targets).id;
    }
    default:
        return number;
    }
}

inline void editGraphRandomly(const Project& project, Graph& graph, const Id& node) {
    const Id added(std::to_string(pick(0, INT32_MAX)));
    if (!graph.nodes.contains(added)) {
        addNode(graph, added, anyOf(nodeOffers(project)).id, {pick(0, 500), pick(0, 500)});
    }
    const Id other = anyOf(walkAll(graph)).id;
    if (canTransit(graph, node, other)) {
        addTransition(graph, Id(added.text() + "t"), node, other);
    } else if (!whyNotConnect(project, graph, node, other)) {
        connectNodes(graph, node, other);
    }
    reorderNode(graph, node, pick(-1, 2));
}

inline void restructureRandomly(Project& project, const ObjectRef& node) {
    const std::string type = anyOf(nodeOffers(project)).id;
    const Id added(std::to_string(pick(0, INT32_MAX)) + 'r');
    const auto graph = [&]() -> Graph& { return project.graphs.at(node.document).edit(); };
    const int kind = pick(0, 9);
    if (kind == 0 && !whyNotChangeType(project, node, type)) {
        changeType(project, node, type);
    } else if (kind == 1 && !whyNotInsert(project, graph(), type, node.id) &&
               !graph().nodes.contains(added)) {
        addNode(graph(), added, type, {});
        insertAbove(graph(), added, node.id);
    } else if (kind == 2 && !whyNotExtract(project, node)) {
        extractSubgraph(project, node, "Part");
    } else if (kind == 3) {
        duplicateBranches(project, node.document, {node.id});
    } else if (kind == 4) {
        const ObjectRef target = anyOf(listObjects(project, ObjectKind::Graph));
        std::vector<ObjectRef> parents = listObjects(project, ObjectKind::Node, target.id);
        parents.emplace_back();
        pasteBranches(
            project, target.id,
            readClipping(writeClipping(clipBranches(project, node.document, {node.id}))).value(),
            anyOf(parents).id, {});
    } else if (kind == 5) {
        graph().nodes.at(node.id).disabled = !graph().nodes.at(node.id).disabled;
    } else if (kind == 6) {
        setFolded(graph(), node.id, !graph().folded.contains(node.id));
    } else if (kind == 7) {
        addComment(graph(), added, {node.id}, {});
    } else {
        tidyGraph(graph());
    }
}

inline void addAnyObject(Project& project, const ObjectRef& beside) {
    using enum ObjectKind;
    if (beside.kind == Graph || beside.kind == CustomNode) {
        addObject(project, beside.kind == Graph ? LocalKey : Port, "key", beside.id);
        return;
    }
    addObject(project,
              anyOf(std::array{Material, Level, Graph, Key, Enum, Event, CustomNode, DataLayer,
                               MarkerType, MarkerProperty, Archetype, Density, PhysicsMaterial,
                               CollisionGroup, ComponentType, ComponentField, Flock}),
              "key");
}

/// Any edit that the editor can make to a project.
inline void editRandomly(Project& project) {
    const ObjectRef object = anyOf(listAllObjects(project));
    const std::vector<Section> sections = sectionsOf(project, object);
    const int kind = pick(0, 8);
    if (object.kind == ObjectKind::Node && pick(0, 2) == 0) {
        restructureRandomly(project, object);
    } else if (kind == 0 && object.kind != ObjectKind::Project) {
        removeObject(project, object);
    } else if (kind == 1) {
        renameObject(project, object, anyOf(std::array{"key", "<b>\"ö\"\\", "a\nb"}));
    } else if (kind == 2) {
        addAnyObject(project, object);
    } else if (const auto addable = addableComponents(project, object);
               kind == 3 && !addable.empty()) {
        addComponent(project, object, *anyOf(addable));
    } else if (kind == 4 && object.kind == ObjectKind::Archetype) {
        removeComponent(project, object, anyOf(sections).type().id);
    } else if (kind < 5 && object.kind == ObjectKind::Node) {
        editGraphRandomly(project, project.graphs.at(object.document).edit(), object.id);
    } else if (kind < 5 && project.levels.contains(object.document)) {
        editLevelRandomly(project, object.document);
    } else if (!sections.empty()) {
        const Section section = anyOf(sections);
        if (section.type().fields.empty()) {
            return;
        }
        const FieldDescriptor field = anyOf(section.type().fields);
        if (const auto concrete = concreteField(project, object, section, field)) {
            setField(project, object, section.type(), field.id,
                     randomValue(project, object, *concrete));
        }
    }
}

} // namespace sandtable
