#include "bundle/looks/RenderMaterial.h"

#include "base/CommonFields.h"
#include "base/FieldsJson.h"

namespace sandtable {
namespace {

std::vector<FieldDescriptor> surfaceFields() {
    return {
        colourField("colour", "Colour", "It multiplies the texture.", "#ffffff"),
        boolField(
            "tinted", "Tinted",
            "It is also multiplied by the colour of the cell's material, the actor or its team.",
            true),
        optionalReference("texture", "Texture",
                          "One of the pictures in the project's assets folder.", "picture"),
        numberField("texture_size", "Texture size",
                    "How often the texture repeats, except on a mesh that says where it goes.", 2,
                    "m", 10'000, 0.01),
        boolField("cut_out", "Cut out", "The texture's transparent parts are holes.", false),
        numberField("opacity", "Opacity", "Below 1 it is seen through, and casts no shadow.", 1, "",
                    1),
        boolField("two_sided", "Two-sided", "Triangles are also drawn from behind.", false)};
}

FieldDescriptor shadingField() {
    FieldDescriptor field{.id = "shading",
                          .label = "Shading",
                          .help = "The pass that draws the surface.",
                          .type = FieldType::Choice};
    for (const RenderPass& pass : renderPasses()) {
        if (pass.stage == RenderPass::Stage::Shading) {
            field.choices.push_back(pass.descriptor.id);
            field.help += " " + pass.descriptor.label + ": " + pass.descriptor.help;
            field.defaultValue = pass.isUsual ? pass.descriptor.id : field.defaultValue;
        }
    }
    return field;
}

FieldCondition conditionFor(const RenderPass& pass) {
    return pass.stage == RenderPass::Stage::Shading
               ? FieldCondition{"shading", {pass.descriptor.id}}
               : FieldCondition{pass.descriptor.id, {true}};
}

TypeDescriptor describeRenderMaterial() {
    TypeDescriptor type{
        .id = "render_material",
        .label = "Render material",
        .help = "How cells, meshes and actors are drawn in 3D. It changes no behaviour.",
        .fields = surfaceFields()};
    type.fields.push_back(shadingField());
    for (const bool isShading : {true, false}) {
        for (const RenderPass& pass : renderPasses()) {
            const TypeDescriptor& own = pass.descriptor;
            if ((pass.stage == RenderPass::Stage::Shading) != isShading) {
                continue;
            }
            if (!isShading) {
                type.fields.push_back(boolField(own.id, own.label, own.help, pass.isUsual));
            }
            for (const FieldDescriptor& field : own.fields) {
                type.fields.push_back(onlyIf(conditionFor(pass), field));
            }
        }
    }
    return type;
}

} // namespace

const TypeDescriptor& renderMaterialDescriptor() {
    static const TypeDescriptor descriptor = describeRenderMaterial();
    return descriptor;
}

const std::vector<RenderPass>& renderPasses() {
    static const std::vector<RenderPass> passes = [] {
        std::vector<RenderPass> all = describeRenderPasses();
        std::ranges::stable_sort(all, {}, &RenderPass::stage);
        return all;
    }();
    return passes;
}

bool usesPass(const Fields& material, const RenderPass& pass) {
    const FieldCondition condition = conditionFor(pass);
    return material[condition.field] == condition.values.front();
}

std::vector<Record> readRenderMaterials(const Json& list) {
    requireDistinctIds(list);
    return list.asList([](const Json& json) {
        TypeDescriptor present = renderMaterialDescriptor();
        std::erase_if(present.fields, [&](const FieldDescriptor& field) {
            return json.find(field.id) == nullptr ||
                   (!field.usedIf.field.empty() && json.find(field.usedIf.field) == nullptr);
        });
        const Fields read = readFields(json, present);
        Record record{json.at("id").asId(), json.at("name").asString(),
                      Fields(renderMaterialDescriptor())};
        for (const FieldDescriptor& field : present.fields) {
            record.fields[field.id] = read[field.id];
        }
        return record;
    });
}

} // namespace sandtable
