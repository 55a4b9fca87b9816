#include "import/tiled/TiledObjects.h"

#include "import/tiled/TiledParts.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using ObjectShape = TiledObject::Shape;

Vec2 inLayer(const TiledObject& object, const Vec2& own) {
    return onGround(Placement{atHeight(object.position, 0), directionOf(-object.rotation)}.toLevel(
        atHeight(own, 0)));
}

/// From its position, before it is turned.
Vec2 ownMiddleOf(const TiledObject& object, const TiledMap& map) {
    if (object.tile.tileset == nullptr) {
        return object.size / 2.0;
    }
    std::string anchor = object.tile.tileset->alignment;
    if (anchor.empty() || anchor == "unspecified") {
        anchor = map.orientation == "isometric" ? "bottom" : "bottomleft";
    }
    const auto share = [](bool isAtStart, bool isAtEnd) {
        return (isAtStart ? 0.5 : 0.0) - (isAtEnd ? 0.5 : 0.0);
    };
    return object.size * Vec2(share(anchor.ends_with("left"), anchor.ends_with("right")),
                              share(anchor.starts_with("top"), anchor.starts_with("bottom")));
}

struct ThingMaker {
    const TiledLayer& layer;
    const Id& artLayer;
    const TiledMap& map;
    double cellSize;
    TiledArt& art;
    Draft& draft;

    Thing thingOf(const TiledObject& object, std::int32_t order) const {
        // Objects have had ids since Tiled 0.11.
        Thing thing{.key = object.id != 0 ? fmt::format("object {}", object.id)
                                          : fmt::format("{} object {}", layer.key, order),
                    .name = object.name,
                    .kind = object.kind,
                    .position = inLevel(object.position),
                    .facing = -object.rotation,
                    .traits = traitsOf(object),
                    .place = object.place};
        if (object.tile.tileset != nullptr) {
            shapeAsPicture(object, order, thing);
        } else if (object.shape == ObjectShape::Polyline) {
            for (const Vec2& point : outlineOf(object, map)) {
                thing.path.push_back(inLevel(point));
            }
            // A line that comes back to its start is a loop.
            thing.isLoop = thing.path.size() > 2 && thing.path.front() == thing.path.back();
            thing.path.resize(thing.path.size() - (thing.isLoop ? 1 : 0));
        } else if (object.shape == ObjectShape::Polygon) {
            shapeAsPolygon(object, thing);
        } else if (object.shape != ObjectShape::Point && object.size != Vec2(0.0)) {
            setBox(object, object.shape == ObjectShape::Ellipse ? "ellipse" : "box",
                   object.size / 2.0, object.size, thing);
        }
        return thing;
    }

    Vec3 inLevel(const Vec2& pixels) const {
        return atHeight(map.cellsAt(pixels + layer.offset) * cellSize, 0);
    }

    void setBox(const TiledObject& object, const char* shape, const Vec2& middle, const Vec2& size,
                Thing& thing) const {
        constexpr double height = 2.0;
        constexpr double thinnest = 0.01;
        const Vec2 metres = glm::max(glm::abs(size) / map.objectPixels * cellSize, thinnest);
        thing.position = inLevel(inLayer(object, middle));
        thing.look = {{"shape", shape},
                      {"size", Vec3(roundTo(metres.x, 1e5), height, roundTo(metres.y, 1e5))}};
    }

    void shapeAsPolygon(const TiledObject& object, Thing& thing) const {
        Box bounds;
        for (const Vec2& point : object.points) {
            bounds.include(atHeight(point, 0));
        }
        const Vec2 middle = onGround(bounds.min + bounds.max) / 2.0;
        const Vec2 size = onGround(bounds.max - bounds.min);
        setBox(object, "polygon", middle, size, thing);
        ValueList corners;
        for (const Vec2& point : object.points) {
            const Vec2 share = (point - middle) / glm::max(size, 1e-9);
            corners.items.emplace_back(Vec3(roundTo(share.x, 1e6), 0, roundTo(share.y, 1e6)));
        }
        thing.look["corners"] = std::move(corners);
        for (const Vec2& point : outlineOf(object, map)) {
            thing.outline.push_back(inLevel(point));
        }
    }

    void shapeAsPicture(TiledObject object, std::int32_t order, Thing& thing) const {
        const TiledTileset& tileset = *object.tile.tileset;
        const TiledLook look = art.lookOf(object.tile);
        const Vec2 pixels(look.pixels.column, look.pixels.row);
        for (const int axis : {0, 1}) {
            object.size[axis] = object.size[axis] != 0 ? object.size[axis] : pixels[axis];
        }
        const bool isShown = object.isVisible && !look.picture.empty();
        setBox(object, isShown ? "picture" : "box",
               ownMiddleOf(object, map) +
                   (Vec2(tileset.offset.column, tileset.offset.row) * object.size / pixels),
               object.size, thing);
        thing.kind = thing.kind.empty() ? tileset.factsOf(object.tile.id).kind : thing.kind;
        if (!object.isVisible) {
            draft.warn(object.place, "import.look",
                       "A hidden tile object comes without its picture.");
        }
        if (!isShown) {
            return;
        }
        if (!tileset.keyColour.empty() && !tileset.isCollection) {
            art.addSheet(tileset);
        }
        // What is flipped from left to right faces the other way.
        const Orientation& turn = object.tile.turn;
        thing.facing += turn.flipsColumns ? 180 : 0;
        thing.look.insert({{"mirrored", turn.flipsColumns != turn.flipsRows},
                           {"image", look.picture},
                           {"crop_x", look.corner.column},
                           {"crop_y", look.corner.row},
                           {"crop_width", look.pixels.column},
                           {"crop_height", look.pixels.row},
                           {"art_layer", artLayer},
                           {"order", order}});
    }
};

} // namespace

std::vector<Vec2> outlineOf(const TiledObject& object, const TiledMap& map) {
    std::vector<Vec2> points = object.points;
    const Vec2 half = object.size / 2.0;
    if (object.shape == ObjectShape::Rectangle && object.size != Vec2(0.0)) {
        for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
            points.push_back(ownMiddleOf(object, map) + (half * corner));
        }
    } else if (object.shape == ObjectShape::Ellipse) {
        for (int degrees = 0; degrees < 360; degrees += 15) {
            points.push_back(half + (half * onGround(directionOf(degrees))));
        }
    }
    for (Vec2& point : points) {
        point = inLayer(object, point);
    }
    return points;
}

std::vector<Trait> traitsOf(const TiledObject& object) {
    std::vector<Trait> traits = object.tile.tileset != nullptr
                                    ? object.tile.tileset->factsOf(object.tile.id).traits
                                    : std::vector<Trait>();
    overrideTraits(traits, object.traits);
    return traits;
}

void addThingsOf(const TiledLayer& layer, const Id& artLayer, const TiledMap& map, double cellSize,
                 TiledArt& art, Draft& draft, std::vector<Thing>& things) {
    ThingMaker maker{layer, artLayer, map, cellSize, art, draft};
    for (std::size_t order = 0; order < layer.objects.size(); ++order) {
        if (const TiledObject& object = layer.objects[order];
            object.tile.tileset == nullptr && !(layer.isVisible && object.isVisible)) {
            draft.warn(object.place, "import.look", "A hidden object is like any other here.");
        }
        things.push_back(maker.thingOf(layer.objects[order], static_cast<std::int32_t>(order)));
    }
}

} // namespace sandtable
