#include "widgets/scene3d/shot/Drapes.h"

#include "widgets/level/ArtPainter.h"
#include "widgets/level/LayerPainter.h"

#include <QPainter>

namespace sandtable {

const std::map<Id, QImage>& Drapes::follow(const LevelScene& scene, const Layer& painted) {
    const Project& project = scene.project();
    const Terrain& terrain = scene.level().terrain;
    Source source{.settings = project.settings,
                  .assets = project.assets,
                  .size = {terrain.cells().width(), terrain.cells().height()}};
    if (const Level* level = findDocument(project.levels, scene.level().id)) {
        source.level = {.properties = level->properties,
                        .markers = level->markers,
                        .artLayers = level->artLayers,
                        .hiddenLayers = level->hiddenLayers};
    }
    for (const DataSheet& sheet : scene.level().data) {
        if (painted == Layer{Layer::Kind::Data, sheet.layer} && scene.isVisible(painted) &&
            sheet.storey == scene.storey().id()) {
            std::tie(source.dataLayer, source.dataStorey, source.data) =
                std::tie(sheet.layer, sheet.storey, sheet.cells);
        }
    }
    if (std::exchange(m_source, source) != source) {
        m_pictures.clear();
        for (const Storey& storey : terrain.storeys()) {
            if (const QImage picture = paint(scene, storey.id()); !picture.isNull()) {
                m_pictures[storey.id()] = picture;
            }
        }
    }
    return m_pictures;
}

QImage Drapes::paint(const LevelScene& scene, const Id& storey) const {
    const LevelDefinition& level = scene.level();
    const auto isShown = [&](const ArtSheet& art) {
        return art.storey == storey && scene.isVisible({Layer::Kind::Art, art.id});
    };
    const bool hasData = !m_source.dataLayer.empty() && m_source.dataStorey == storey;
    const bool hasArt = std::ranges::any_of(level.art, isShown);
    const bool hasPictures = storey.empty() && scene.isVisible({Layer::Kind::Objects}) &&
                             std::ranges::any_of(level.markers, [](const Record& marker) {
                                 return marker.fields["shape"] == Value("picture");
                             });
    const auto [width, height] = m_source.size;
    if ((!hasData && !hasArt && !hasPictures) || width * height == 0) {
        return {};
    }
    constexpr int usualSide = 2048;
    const int cellPixels =
        hasArt || hasPictures ? std::clamp(usualSide / std::max(width, height), 1, 32) : 1;
    QImage picture(width * cellPixels, height * cellPixels, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    const Viewport view{picture.size(), level.terrain.size() / 2.0,
                        cellPixels / level.terrain.cellSize()};
    ArtPainter artPainter(painter, view, scene);
    for (const ArtSheet& art : level.art) {
        if (isShown(art)) {
            painter.setOpacity(art.fields.get<double>("opacity"));
            artPainter.paintLayer(art);
        }
    }
    painter.setOpacity(1);
    if (hasPictures) {
        artPainter.paintPictures({});
    }
    if (hasData) {
        LayerPainter(painter, view, scene)
            .paintLoose({Layer::Kind::Data, m_source.dataLayer}, m_source.data, {});
    }
    painter.end();
    return picture;
}

} // namespace sandtable
