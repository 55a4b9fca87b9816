#pragma once

#include "agents/Components.h"
#include "bundle/MotionDescriptors.h"
#include "project/Sections.h"
#include "project/Templates.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "tests/support/Projects.h"
#include "tests/support/Trees.h"

namespace sandtable {

/// The empty template, with its level drawn from rows of "." and "#", to be added to by edits.
class LevelKit {
public:
    explicit LevelKit(const std::vector<std::string>& rows) {
        project.graphs.clear();
        resizeLevel(project, level,
                    {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
        const Level& edited = project.levels.at(level).edit();
        for (Cell cell; cell.row < edited.cells.height(); ++cell.row) {
            for (cell.column = 0; cell.column < edited.cells.width(); ++cell.column) {
                paint(cell, rows[cell.row][cell.column] == '#' ? "wall" : "floor");
            }
        }
        project.archetypes.erase(Id("intruder"));
        Components& guard = project.archetypes.at(Id("guard")).edit().components;
        guard["brain"] = {};
        guard.erase("sight");
    }

    void paint(Cell cell, const std::string& material) {
        project.levels.at(level).edit().cells.fill({cell, cell}, Id(material));
    }

    void set(const ObjectRef& object, const TypeDescriptor& type, const FieldValues& values) {
        for (const auto& [field, value] : values) {
            setField(project, object, type, field, value);
        }
    }
    void setAgentType(const FieldValues& values) {
        set({ObjectKind::AgentType, Id("human")}, agentTypeDescriptor(), values);
    }

    /// Of one of the kinds in `levelTableKinds`.
    ObjectRef add(ObjectKind kind, const FieldValues& values) {
        ObjectRef object = placeObject(project, kind, level, {});
        set(object, findLevelTableKind(kind)->list.descriptor(), values);
        return object;
    }

    /// Actors are in the order in which they are added.
    ObjectRef addActor(const std::string& archetype, const Vec3& position) {
        ObjectRef actor{ObjectKind::Actor,
                        Id(std::to_string(project.levels.at(level)->actors->size())), level};
        placeActor(project, actor, Id(archetype), position, 0);
        return actor;
    }

    void addGraph(const Id& id, const TreeSpec& tree) {
        Graph graph{.name = "Tree " + id.text()};
        graph.root = addNodes(graph, tree);
        project.graphs.emplace(id, Cow(graph));
    }

    ObjectRef addGuard(const Vec3& position, const TreeSpec& tree) {
        ObjectRef actor = addActor("guard", position);
        addGraph(actor.id, tree);
        set(actor, brainComponent(), {{"graph", actor.id}});
        return actor;
    }

    Project project = projectFromTemplate(emptyTemplate);
    Id level{"main"};

private:
    static Id addNodes(Graph& graph, const TreeSpec& spec) {
        Id id("n" + std::to_string(graph.nodes.size()));
        graph.nodes[id] = {.type = spec.type,
                           .fields = {{spec.fields.begin(), spec.fields.end()}},
                           .ports = {spec.ports}};
        for (const TreeSpec& child : spec.children) {
            const Id childId = addNodes(graph, child);
            graph.nodes[id].children.push_back(childId);
        }
        return id;
    }
};

inline TreeSpec moveTo(const Vec3& goal, bool allowsPartial = false) {
    return {"move_to", {{"goal", goal}, {"speed", 4.0}, {"allow_partial", allowsPartial}}};
}

inline TreeSpec waitFor(double seconds) {
    return {"wait", {{"duration", seconds}}};
}

/// Runs the steps in turn, whatever becomes of the last, and then stays as it is.
inline TreeSpec onceInTurn(std::vector<TreeSpec> steps) {
    return {"sequence",
            {},
            {{"force_result", {}, {{"sequence", {}, std::move(steps)}}}, waitFor(3600)}};
}

} // namespace sandtable
