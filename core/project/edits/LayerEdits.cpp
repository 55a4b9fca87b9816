#include "project/edits/LayerEdits.h"

#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void setMember(std::set<Id>& members, const Id& id, bool isMember) {
    if (isMember) {
        members.insert(id);
    } else {
        members.erase(id);
    }
}

void forgetLayer(Level& level, const Id& key) {
    level.hiddenLayers.erase(key);
    level.lockedLayers.erase(key);
}

void numberInOrder(Project& project, const Id& level, const std::vector<Id>& upwards) {
    for (int order = 0; order < std::ssize(upwards); ++order) {
        setField(project, {ObjectKind::ArtLayer, upwards[order], level}, artLayerDescriptor(),
                 "order", order);
    }
}

/// Offers the data of every storey and stamp to `change`. What it leaves alone stays shared.
template <class Change>
void changeAllData(Project& project, const Change& change) {
    for (auto& [id, stored] : project.levels) {
        Level level = *stored;
        change(level.data);
        for (auto& [storeyId, storey] : level.storeys) {
            change(storey.data);
        }
        if (level != *stored) {
            stored = Cow(std::move(level));
        }
    }
    for (auto& [id, saved] : project.settings.edit().stamps) {
        change(saved.stamp.data);
    }
}

std::string stemOf(const std::string& fileName) {
    return fileName.substr(0, fileName.rfind('.'));
}

} // namespace

void setLayerHidden(Project& project, const Id& level, const Layer& layer, bool hidden) {
    setMember(project.levels.at(level).edit().hiddenLayers, layer.key(), hidden);
}

void setLayerLocked(Project& project, const Id& level, const Layer& layer, bool locked) {
    setMember(project.levels.at(level).edit().lockedLayers, layer.key(), locked);
}

std::optional<ObjectRef> addArtLayer(Project& project, const Id& level, const Id& storey,
                                     const std::string& name) {
    const Level& source = *project.levels.at(level);
    if (whyTooManyLayers(source.cells.width(), source.cells.height(), countLayers(source) + 1)) {
        return std::nullopt;
    }
    std::vector<Id> upwards = artLayersUpwards(source, storey);
    ObjectRef layer = addObject(project, ObjectKind::ArtLayer, name, level);
    setField(project, layer, artLayerDescriptor(), "storey", storey);
    upwards.push_back(layer.id);
    numberInOrder(project, level, upwards);
    return layer;
}

void raiseArtLayer(Project& project, const ObjectRef& layer, int steps) {
    const Level& level = *project.levels.at(layer.document);
    std::vector<Id> upwards =
        artLayersUpwards(level, storeyOf(level, level.artLayers.at(layer.id)));
    const std::ptrdiff_t from = std::ranges::find(upwards, layer.id) - upwards.begin();
    const auto to = std::clamp<std::ptrdiff_t>(from + steps, 0, std::ssize(upwards) - 1);
    if (to != from) {
        upwards.erase(upwards.begin() + from);
        upwards.insert(upwards.begin() + to, layer.id);
        numberInOrder(project, layer.document, upwards);
    }
}

Id addAsset(Project& project, const std::string& fileName, const std::string& bytes) {
    for (const auto& [path, stored] : project.assets) {
        if (*stored == bytes) {
            return path;
        }
    }
    // A name that is safe everywhere also cannot differ from another by its case alone.
    const std::string stem = Id::fromName(stemOf(fileName)).text();
    const std::string extension = fileName.substr(stemOf(fileName).size());
    Id path(stem + extension);
    for (int number = 2; project.assets.contains(path) ||
                         project.isUnreadable(fileOf(project, {ObjectKind::Picture, path}));
         ++number) {
        path = Id(fmt::format("{}-{}{}", stem, number, extension));
    }
    project.assets.emplace(path, bytes);
    return path;
}

ObjectRef addTileset(Project& project, const Id& picture, Cell tilePixels) {
    ObjectRef tileset = addObject(project, ObjectKind::Tileset, stemOf(picture.text()));
    setField(project, tileset, tilesetDescriptor(), "image", picture);
    setField(project, tileset, tilesetDescriptor(), "tile_width", tilePixels.column);
    setField(project, tileset, tilesetDescriptor(), "tile_height", tilePixels.row);
    return tileset;
}

ObjectRef addReferenceImage(Project& project, const Id& level, const Id& picture, Cell pixels) {
    const Vec2 room = resolveTerrain(project, level).size();
    const Vec2 size =
        Vec2(pixels.column, pixels.row) * std::min(room.x / pixels.column, room.y / pixels.row);
    ObjectRef image =
        placeObject(project, ObjectKind::ReferenceImage, level, atHeight(room / 2.0, 0), picture);
    for (const auto& [field, metres] : {std::pair{"width", size.x}, {"length", size.y}}) {
        setField(project, image, referenceImageDescriptor(), field,
                 std::max(roundTo(metres, 1000), 0.01));
    }
    setLayerLocked(project, level, {Layer::Kind::Reference, image.id}, true);
    return image;
}

void dropLayersOf(Project& project, const ObjectRef& object) {
    if (object.kind == ObjectKind::ArtLayer || object.kind == ObjectKind::ReferenceImage) {
        forgetLayer(project.levels.at(object.document).edit(), object.id);
    } else if (object.kind == ObjectKind::Storey) {
        Level& level = project.levels.at(object.document).edit();
        for (const Id& art : artLayersUpwards(level, object.id)) {
            forgetLayer(level, art);
            level.artLayers.erase(art);
        }
    } else if (object.kind == ObjectKind::DataLayer) {
        changeAllData(project, [&](Sheets& data) { data.erase(object.id); });
        for (auto& [id, level] : project.levels) {
            if (!isEditable(*level, {Layer::Kind::Data, object.id})) {
                forgetLayer(level.edit(), object.id);
            }
        }
    }
}

void renamePaintedOption(Project& project, const Id& enumId, const std::string& old,
                         const std::string& name) {
    const auto renamed = [from = dataCell(old), to = dataCell(name)](const CellContent& cell) {
        return cell == from ? to : cell;
    };
    for (const Record& layer : resolveTable(project, ObjectKind::DataLayer)) {
        if (layer.fields.get<Id>("enum") == enumId) {
            changeAllData(project, [&](Sheets& data) {
                if (CellGrid* cells = findIn(data, layer.id)) {
                    *cells = cells->mapped(renamed);
                }
            });
        }
    }
}

} // namespace sandtable
