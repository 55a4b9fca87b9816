#pragma once

#include "base/Json.h"
#include "bundle/looks/RenderPass.h"

namespace sandtable {

/// It has a field that chooses each pass, followed by that pass's own.
const TypeDescriptor& renderMaterialDescriptor();

/// In the order of their stages.
const std::vector<RenderPass>& renderPasses();
bool usesPass(const Fields& material, const RenderPass& pass);

/// From a bundle. One that is older than a pass has no fields for it, and gets their defaults.
std::vector<Record> readRenderMaterials(const Json& list);

} // namespace sandtable
