#include "import/ldtk/LdtkImport.h"

#include "base/CommonFields.h"
#include "import/ldtk/LdtkCanvas.h"
#include "import/levels/Ground.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// From the pixels of an LDtk level to the metres of ours.
struct PixelSpace {
    Vec2 corner;
    double metresPerPixel;

    void convert(Value& value) const {
        if (auto* point = std::get_if<Vec3>(&value)) {
            *point = (*point + atHeight(corner, 0)) * metresPerPixel;
        } else if (auto* list = std::get_if<ValueList>(&value)) {
            std::ranges::for_each(list->items, [this](Value& item) { convert(item); });
        }
    }

    Thing converted(Thing thing) const {
        constexpr double height = 2.0;
        thing.position = (thing.position + atHeight(corner, 0)) * metresPerPixel;
        if (Value* size = findIn(thing.look, "size")) {
            *size = atHeight(onGround(std::get<Vec3>(*size)) * metresPerPixel, height);
        }
        for (Trait& trait : thing.traits) {
            convert(trait.value);
        }
        return thing;
    }
};

class WorldMaker {
public:
    WorldMaker(Draft& draft, const LdtkProject& project)
        : m_draft(draft), m_project(project), m_ground(draft, project) {
        FieldDescriptor grid = wholeField("grid", "Grid", "The pixels to one of our cells.",
                                          m_ground.guessCellPixels(), 1, 32'767);
        grid.unit = "px";
        m_cellPixels = std::get<std::int32_t>(draft.ask(grid));
    }

    void addWorld(const LdtkWorld& world) {
        const bool joins =
            world.hasPositions && world.levels.size() > 1 &&
            m_draft.ask(boolField("join", "Join levels",
                                  "Lay all the levels of a world side by side in one, so that "
                                  "actors can walk from each to the next.",
                                  false)) == Value(true);
        if (!joins) {
            const std::string prefix = m_project.worlds.size() > 1 ? world.name + " " : "";
            for (const LdtkLevel& level : world.levels) {
                addLevel(level.key, prefix + level.name, {&level}, false);
            }
            return;
        }
        std::map<int, std::vector<const LdtkLevel*>> byDepth;
        for (const LdtkLevel& level : world.levels) {
            byDepth[level.depth].push_back(&level);
        }
        for (const auto& [depth, levels] : byDepth) {
            addLevel(fmt::format("world {} depth {}", world.key, depth),
                     byDepth.size() > 1 ? fmt::format("{} depth {}", world.name, depth)
                                        : world.name,
                     levels, true);
        }
    }

    std::map<Id, std::vector<Thing>> takeThings() { return std::move(m_things); }

private:
    void addLevel(const std::string& key, const std::string& name,
                  const std::vector<const LdtkLevel*>& sources, bool isInWorld) {
        Box bounds;
        const auto cornerOf = [&](const LdtkLevel* source) {
            return isInWorld ? source->position : Vec2();
        };
        for (const LdtkLevel* source : sources) {
            bounds.include(atHeight(cornerOf(source), 0));
            bounds.include(atHeight(cornerOf(source) + source->size, 0));
        }
        const Vec2 first = glm::floor(onGround(bounds.min) / m_cellPixels);
        const Vec2 size = glm::ceil(onGround(bounds.max) / m_cellPixels) - first;
        const ObjectRef document =
            m_draft.addDocument(ObjectKind::Level, {m_draft.file(), key}, name);
        LdtkCanvas canvas{
            sizeLevel(m_draft, document, size.x, size.y, sources.front()->place), m_cellPixels, {}};
        canvas.level.shift = {-static_cast<int>(first.x), -static_cast<int>(first.y)};
        for (const LdtkLevel* source : sources) {
            canvas.parts.push_back({source, cornerOf(source) - (first * m_cellPixels)});
        }
        fill(canvas, m_things[document.id]);
    }

    void fill(const LdtkCanvas& canvas, std::vector<Thing>& things) {
        const double metresPerPixel = askCellSize(m_draft, canvas.level) / m_cellPixels;
        m_ground.paint(canvas);
        paintLdtkBackdrops(m_draft, canvas);
        for (const LdtkLayerType& type : m_project.layerTypes) {
            const Id art = paintLdtkTiles(m_draft, m_project, type, canvas);
            for (const auto& [level, corner] : canvas.parts) {
                if (const LdtkLayer* layer = findIn(level->layers, type.uid)) {
                    addEntities(*layer, art, {corner, metresPerPixel}, things);
                }
            }
        }
        for (const auto& [level, corner] : canvas.parts) {
            offerHolder(m_draft,
                        PixelSpace{corner, metresPerPixel}.converted({.key = level->key,
                                                                      .name = level->name,
                                                                      .kind = "Level",
                                                                      .traits = level->traits,
                                                                      .place = level->place}),
                        things);
        }
    }

    static void addEntities(const LdtkLayer& layer, const Id& art, const PixelSpace& space,
                            std::vector<Thing>& things) {
        for (std::size_t order = 0; order < layer.entities.size(); ++order) {
            Thing& thing = things.emplace_back(space.converted(layer.entities[order]));
            if (thing.look.contains("image")) {
                thing.look.insert(
                    {{"art_layer", art}, {"order", static_cast<std::int32_t>(order)}});
            }
        }
    }

    Draft& m_draft;
    const LdtkProject& m_project;
    LdtkGround m_ground;
    double m_cellPixels = 1;
    std::map<Id, std::vector<Thing>> m_things;
};

} // namespace

void importLdtkProject(Draft& draft, const LooseReader& reader, const Json& json) {
    const LdtkProject project = readLdtkProject(draft, reader, json);
    WorldMaker maker(draft, project);
    for (const LdtkWorld& world : project.worlds) {
        maker.addWorld(world);
    }
    placeThings(draft, maker.takeThings());
}

} // namespace sandtable
