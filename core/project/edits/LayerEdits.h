#pragma once

#include "project/Objects.h"
#include "project/painting/Layers.h"

namespace sandtable {

void setLayerHidden(Project& project, const Id& level, const Layer& layer, bool hidden);
void setLayerLocked(Project& project, const Id& level, const Layer& layer, bool locked);

/// On top of the storey's others. Nothing if the level has as many layers as it can.
std::optional<ObjectRef> addArtLayer(Project& project, const Id& level, const Id& storey,
                                     const std::string& name);
/// By `steps` places up among those of its storey, as far as it can go.
void raiseArtLayer(Project& project, const ObjectRef& layer, int steps);

/// Under `fileName`, numbered if another picture or sound has that. One that it already has is used
/// again.
Id addAsset(Project& project, const std::string& fileName, const std::string& bytes);
ObjectRef addTileset(Project& project, const Id& picture, Cell tilePixels);
/// As large as fits the level, and locked. `pixels` is the picture's size.
ObjectRef addReferenceImage(Project& project, const Id& level, const Id& picture, Cell pixels);

/// Removes the cells and the layer settings that go with an object, before it is removed.
void dropLayersOf(Project& project, const ObjectRef& object);
/// In every data layer of that enum.
void renamePaintedOption(Project& project, const Id& enumId, const std::string& old,
                         const std::string& name);

} // namespace sandtable
