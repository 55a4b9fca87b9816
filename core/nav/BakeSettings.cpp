#include "nav/BakeSettings.h"

namespace sandtable {

const TypeDescriptor& agentTypeDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "agent_type",
        .label = "Agent type",
        .help = "A size of walker. Each type gets a navmesh of its own.",
        .fields = {{.id = "radius",
                    .label = "Radius",
                    .help = "How far it keeps from walls. The bake rounds this up to whole voxels.",
                    .defaultValue = 0.35,
                    .unit = "m",
                    .min = 0,
                    .max = 20},
                   {.id = "voxel_size",
                    .label = "Voxel size",
                    .help = "Smaller voxels keep narrower doors open, and take longer to bake.",
                    .defaultValue = 0.125,
                    .unit = "m",
                    .min = 0.025,
                    .max = 4},
                   {.id = "tile_size",
                    .label = "Tile size",
                    .help = "The side of the pieces that are baked separately.",
                    .type = FieldType::Int,
                    .defaultValue = 128,
                    .unit = "voxels",
                    .min = 16,
                    .max = 512}}};
    return descriptor;
}

BakeSettings BakeSettings::from(const Fields& agentType) {
    return {.radius = agentType.get<double>("radius"),
            .voxelSize = agentType.get<double>("voxel_size"),
            .tileVoxels = agentType.get<std::int32_t>("tile_size")};
}

} // namespace sandtable
