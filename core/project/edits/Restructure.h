#pragma once

#include "project/Objects.h"

namespace sandtable {

// Each "why not" gives a sentence for the designer. Its edit must only be made if there is none.

/// Whether a new node of `type` can have one of `childType` below it.
std::optional<std::string> whyNotHold(const Project& project, const std::string& type,
                                      const std::string& childType);
/// Whether a node of `type` can go between `node` and its parent.
std::optional<std::string> whyNotInsert(const Project& project, const Graph& graph,
                                        const std::string& type, const Id& node);
/// `inserted` leaves its own parent, takes the place of `node`, and gets that as its last child. If
/// it had no children, it takes its place on the canvas too.
void insertAbove(Graph& graph, const Id& inserted, const Id& node);

std::optional<std::string> whyNotChangeType(const Project& project, const ObjectRef& node,
                                            const std::string& type);
/// It keeps its name, its children, and each field and port that the new type has too.
void changeType(Project& project, const ObjectRef& node, const std::string& type);

std::optional<std::string> whyNotExtract(const Project& project, const ObjectRef& node);
/// Moves a branch into a new graph, which is returned. The node becomes a Subgraph that runs it,
/// and local keys that the branch shares with the rest become ports.
ObjectRef extractSubgraph(Project& project, const ObjectRef& node, const std::string& name);

} // namespace sandtable
