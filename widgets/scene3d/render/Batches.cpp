#include "widgets/scene3d/render/Batches.h"

#include "project/Project.h"
#include "widgets/scene3d/geometry/MeshGeometry.h"

namespace sandtable {
namespace {

/// How many in view it takes to draw them with the next coarser shape.
constexpr std::array<std::size_t, 2> crowdSizes{300, 3000};

Box boundsOfInstance(const Box& own, const Instance& instance) {
    const glm::dmat3 axes = glm::mat3_cast(instance.place.rotation);
    const Vec3 half = (own.max - own.min) * instance.scale / 2.0;
    const Vec3 reach =
        (glm::abs(axes[0]) * half.x) + (glm::abs(axes[1]) * half.y) + (glm::abs(axes[2]) * half.z);
    const Vec3 middle =
        instance.place.position + (axes * ((own.min + own.max) * instance.scale / 2.0));
    return {middle - reach, middle + reach};
}

} // namespace

Vec3 originFor(const Camera& camera) {
    return glm::round(camera.eye() / 1024.0) * 1024.0;
}

void Batches::gather(const Shot& shot, const std::vector<Frustum>& views) {
    m_batches.clear();
    m_origin = originFor(shot.camera);
    addModels(shot);
    addGround(shot, views);
}

void Batches::add(Batch batch, std::span<const Instance> instances) {
    if (batch.details[0]->indices.empty()) {
        return;
    }
    batch.castsShadows = batch.castsShadows && !batch.draw.style->isSeenThrough();
    Box own = batch.details[0]->bounds;
    std::size_t jointsEach = 0;
    if (batch.draw.joints && !instances.empty()) {
        // It may be turned any way, and reach out.
        own = Box{Vec3(0.0), Vec3(0.0)}.grown(1.5 * glm::length(glm::max(-own.min, own.max)));
        jointsEach = batch.draw.joints->size() / instances.size();
    }
    for (const Instance& instance : instances) {
        const Quat& turn = instance.place.rotation;
        batch.draw.instances.push_back({instance.place.position - m_origin,
                                        glm::dvec4(turn.x, turn.y, turn.z, turn.w),
                                        instance.scale,
                                        {static_cast<std::uint8_t>(qRed(instance.colour)),
                                         static_cast<std::uint8_t>(qGreen(instance.colour)),
                                         static_cast<std::uint8_t>(qBlue(instance.colour)), 255},
                                        static_cast<float>(batch.bounds.size() * jointsEach)});
        Box box = boundsOfInstance(own, instance);
        box.min.y = std::min(box.min.y, batch.draw.cutHeights.x);
        batch.bounds.push_back(box);
        batch.whole.include(box);
    }
    m_batches.push_back(std::move(batch));
}

void Batches::addModels(const Shot& shot) {
    std::erase_if(m_meshes, [](const auto& mesh) {
        return mesh.first.first.use_count() == 1 || mesh.first.second.use_count() == 1;
    });
    for (const Model& model : shot.models) {
        Draw draw{.style = model.styles.front(),
                  .cutHeights = {Cutaway::none, model.isCut ? shot.cutaway.height : Cutaway::none}};
        if (!model.joints.empty()) {
            draw.joints = std::make_shared<const std::vector<JointRows>>(model.joints);
        }
        if (model.form != Form::Mesh) {
            add({draw, m_primitives.at(static_cast<std::size_t>(model.form))}, model.instances);
            continue;
        }
        std::vector<GeometryPointer>& parts = m_meshes[{model.mesh.geometry, model.mesh.finish}];
        if (parts.empty()) {
            parts = geometryOf(model.mesh);
        }
        for (std::size_t part = 0; part < parts.size(); ++part) {
            draw.style = model.styles.at(part);
            add({draw, {parts[part], parts[part], parts[part]}}, model.instances);
        }
    }
}

void Batches::addGround(const Shot& shot, const std::vector<Frustum>& views) {
    const Ground& ground = shot.ground;
    const auto drawOn = [&](const Id& storey, const StylePointer& style) {
        const QImage* drape = findIn(ground.drapes, storey);
        return Draw{.style = style,
                    .isCells = true,
                    .drape = drape != nullptr ? *drape : QImage(),
                    .cutHeights = {shot.cutaway.height, Cutaway::none}};
    };
    m_terrain.follow(ground.terrain);
    const TerrainGeometry::Found found = m_terrain.find(
        [&](const Box& box) {
            return ground.showsCells && std::ranges::any_of(views, [&](const Frustum& view) {
                       return view.touches(box);
                   });
        },
        shot.camera.eye(), shot.cutaway);
    m_isWhole = found.isWhole;
    for (const auto& [storey, piece] : found.pieces) {
        // A floor then covers a wall that reaches just up to it.
        const double lift =
            std::ranges::find(ground.terrain.storeys(), storey, &Storey::id)->elevation() / 1000;
        if (const CellStyles* styles = findIn(ground.styles, piece.material)) {
            add({drawOn(storey, piece.isSeenThrough ? styles->seenThrough : styles->solid),
                 {piece.geometry, piece.geometry, piece.geometry},
                 piece.castsShadows},
                std::array{Instance{{{0.0, std::clamp(lift, -0.05, 0.05), 0.0}}}});
        }
    }
    if (ground.table) {
        constexpr double thickness = 0.3;
        const Vec2 size = glm::max(ground.terrain.size(), 0.001);
        const double top = std::min(shot.bounds.min.y, -Storey::slabThickness);
        add({drawOn({}, ground.table), m_primitives[static_cast<std::size_t>(Form::Box)], false},
            std::array{Instance{{atHeight(size / 2.0, top - (thickness / 2))},
                                atHeight(size, thickness),
                                ground.tableColour}});
    }
}

std::vector<Draw> Batches::within(const Frustum& view, Purpose purpose) const {
    std::vector<Draw> draws;
    for (const Batch& batch : m_batches) {
        if ((purpose == Purpose::Shadows && !batch.castsShadows) || batch.bounds.empty() ||
            !view.touches(batch.whole)) {
            continue;
        }
        const Draw& all = batch.draw;
        Draw draw{{}, all.style, all.isCells, all.drape, all.cutHeights, all.joints};
        for (std::size_t index = 0; index < batch.bounds.size(); ++index) {
            if (view.touches(batch.bounds[index])) {
                draw.instances.push_back(all.instances[index]);
            }
        }
        if (!draw.instances.empty()) {
            draw.geometry =
                batch.details[std::ranges::lower_bound(crowdSizes, draw.instances.size()) -
                              crowdSizes.begin()];
            draws.push_back(std::move(draw));
        }
    }
    return draws;
}

} // namespace sandtable
