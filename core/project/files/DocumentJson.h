#pragma once

#include "project/Project.h"

namespace sandtable {

// Each reader takes a file of the current format; `id` stands in for a missing name. Each writer
// adds the document's members to `file`, after its "format".

Settings readSettings(const Json& json, const Id& id);
Archetype readArchetype(const Json& json, const Id& id);
Level readLevel(const Json& json, const Id& id);
Graph readGraph(const Json& json, const Id& id);
MeshDocument readMeshDocument(const Json& json, const Id& id);
SkeletonDocument readSkeletonDocument(const Json& json, const Id& id);
ClipDocument readClipDocument(const Json& json, const Id& id);
Scenario readScenario(const Json& json, const Id& id);
ImportRecord readImportRecord(const Json& json);

void writeDocument(const Settings& settings, Json& file);
void writeDocument(const Archetype& archetype, Json& file);
void writeDocument(const Level& level, Json& file);
void writeDocument(const Graph& graph, Json& file);
void writeDocument(const MeshDocument& mesh, Json& file);
void writeDocument(const SkeletonDocument& skeleton, Json& file);
void writeDocument(const ClipDocument& clip, Json& file);
void writeDocument(const Scenario& scenario, Json& file);
void writeDocument(const ImportRecord& record, Json& file);

} // namespace sandtable
