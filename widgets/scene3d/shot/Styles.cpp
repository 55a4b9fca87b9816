#include "widgets/scene3d/shot/Styles.h"

#include "bundle/looks/RenderMaterial.h"
#include "project/compile/Resolve.h"
#include "terrain/MeshFinish.h"

namespace sandtable {
namespace {

StylePointer makeStyle(const Fields& fields, const QImage& texture = {}) {
    Style style{fields, texture};
    for (const RenderPass& pass : renderPasses()) {
        if (usesPass(fields, pass)) {
            style.passes.push_back(&pass);
        }
    }
    return std::make_shared<const Style>(std::move(style));
}

StylePointer makeSelectionStyle() {
    Fields fields(renderMaterialDescriptor());
    fields["outline"] = true;
    fields["outline_width"] = 2.5;
    fields["outline_colour"] = std::string("#ffffff");
    Style style = *makeStyle(fields);
    std::erase_if(style.passes,
                  [](const RenderPass* pass) { return pass->descriptor.id != "outline"; });
    return std::make_shared<const Style>(std::move(style));
}

} // namespace

Styles::Styles()
    : m_plain(makeStyle(Fields(renderMaterialDescriptor()))), m_selection(makeSelectionStyle()) {
    Fields dark = m_plain->fields;
    dark["colour"] = std::string("#3a3a3a");
    m_visor = makeStyle(dark);
}

void Styles::follow(const LevelScene& scene) {
    const Project& project = scene.project();
    const bool isSame = m_settings == project.settings && m_assets == project.assets;
    m_settings = project.settings;
    m_assets = project.assets;
    if (isSame) {
        return;
    }
    m_named.clear();
    for (const auto& [id, name, fields] : resolveTable(project, ObjectKind::RenderMaterial)) {
        m_named[id] = makeStyle(fields, scene.tiles().picture(fields.get<Id>("texture")));
    }
    Fields glass = m_plain->fields;
    glass["opacity"] = 0.55;
    const StylePointer seenThrough = makeStyle(glass);
    m_cells.clear();
    for (const auto& [id, name, fields] : resolveTable(project, ObjectKind::Material)) {
        const StylePointer& own = of(fields.get<Id>("render"));
        m_cells[id] = {own, own == m_plain ? seenThrough : own};
    }
}

std::vector<StylePointer> Styles::ofMesh(const MeshAsset* mesh, const StylePointer& otherwise,
                                         bool replacesOwn) const {
    const std::size_t parts = mesh != nullptr && mesh->finish ? mesh->finish->parts.size() : 0;
    std::vector<StylePointer> styles(std::max<std::size_t>(parts, 1), otherwise);
    for (std::size_t part = 0; !replacesOwn && part < parts; ++part) {
        if (part < mesh->materials.size() && !mesh->materials[part].empty()) {
            styles[part] = of(mesh->materials[part]);
        }
    }
    return styles;
}

const StylePointer& Styles::of(const Id& renderMaterial) const {
    const StylePointer* found = findIn(m_named, renderMaterial);
    return found != nullptr ? *found : m_plain;
}

} // namespace sandtable
