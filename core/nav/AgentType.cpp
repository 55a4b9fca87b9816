#include "nav/AgentType.h"

#include "base/FieldsJson.h"
#include "terrain/Material.h"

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
                   {.id = "height",
                    .label = "Height",
                    .help = "The room that it needs above the floor.",
                    .defaultValue = 1.8,
                    .unit = "m",
                    .min = 0.05,
                    .max = 100},
                   {.id = "climb",
                    .label = "Climb",
                    .help = "The highest step that it takes, up or down.",
                    .defaultValue = 0.4,
                    .unit = "m",
                    .min = 0,
                    .max = 100},
                   {.id = "slope",
                    .label = "Slope",
                    .help = "The steepest floor that it walks on.",
                    .defaultValue = 45.0,
                    .unit = "°",
                    .min = 0,
                    .max = 85},
                   {.id = "voxel_size",
                    .label = "Voxel size",
                    .help = "Smaller voxels keep narrower doors open, and take longer to bake.",
                    .defaultValue = 0.125,
                    .unit = "m",
                    .min = 0.025,
                    .max = 4},
                   {.id = "voxel_height",
                    .label = "Voxel height",
                    .help = "The bake rounds heights to this.",
                    .defaultValue = 0.1,
                    .unit = "m",
                    .min = 0.01,
                    .max = 4},
                   {.id = "tile_size",
                    .label = "Tile size",
                    .help = "The side of the pieces that are baked separately.",
                    .type = FieldType::Int,
                    .defaultValue = 128,
                    .unit = "voxels",
                    .min = 16,
                    .max = 512},
                   {.id = "prune_islands",
                    .label = "Prune islands",
                    .help = "Leave out floor that no placed actor of this type could reach, even "
                            "with every door open.",
                    .type = FieldType::Bool,
                    .defaultValue = false},
                   {.id = "warn_of_size",
                    .label = "Warn if too big",
                    .help = "List the doorways that it is too wide or too tall for. Turn this off "
                            "for a type that is not meant to fit everywhere.",
                    .type = FieldType::Bool,
                    .defaultValue = true}}};
    return descriptor;
}

std::vector<AgentType> readAgentTypes(const Json& list, const std::vector<Record>& materials) {
    const FieldDescriptor& range = *materialDescriptor().field("path_cost");
    std::vector<AgentType> types;
    for (Record& record : readRecords(list, agentTypeDescriptor())) {
        const Json& costs = list.asArray()[types.size()].at("costs");
        AgentType& type = types.emplace_back(AgentType{std::move(record)});
        for (const Record& material : materials) {
            const Json& cost = costs.at(material.id.text());
            if (const auto cause = whyInvalid(range, cost.asNumber())) {
                cost.fail(*cause);
            }
            type.costs[material.id] = cost.asNumber();
        }
    }
    return types;
}

Json writeAgentTypes(const std::vector<AgentType>& types) {
    return Json::arrayOf(types, [](const AgentType& type) {
        Json json = Json::object({{"id", type.id}, {"name", type.name}});
        json.addAll(writeFields(type.fields));
        Json costs = Json::object();
        for (const auto& [material, cost] : type.costs) {
            costs.add(material.text(), cost);
        }
        json.add("costs", std::move(costs));
        return json;
    });
}

BakeSettings BakeSettings::from(const AgentType& type) {
    const Fields& fields = type.fields;
    BakeSettings settings{.radius = fields.get<double>("radius"),
                          .height = fields.get<double>("height"),
                          .climb = fields.get<double>("climb"),
                          .slope = fields.get<double>("slope"),
                          .voxelSize = fields.get<double>("voxel_size"),
                          .voxelHeight = fields.get<double>("voxel_height"),
                          .tileVoxels = fields.get<std::int32_t>("tile_size"),
                          .prunesIslands = fields.get<bool>("prune_islands"),
                          .costs = type.costs};
    std::erase_if(settings.costs, [](const auto& cost) { return cost.second == 1.0; });
    return settings;
}

BakeSettings BakeSettings::standard() {
    return from({{.fields = Fields(agentTypeDescriptor())}});
}

} // namespace sandtable
