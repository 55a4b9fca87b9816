#include "terrain/Storey.h"

namespace sandtable {
namespace {

CellShape shapeOf(const CellContent& content, const Material& material, double elevation) {
    constexpr std::array<Vec2, 4> towards{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    CellShape shape{.materialId = content.material,
                    .material = material,
                    .bottom = elevation + std::min(content.floor, 0.0) - Storey::slabThickness,
                    .floor = elevation + content.floor,
                    .climb =
                        (towards[static_cast<std::size_t>(content.uphill)] * content.rise) + 0.0};
    shape.floor -= std::min(shape.climb.x + shape.climb.y, 0.0);
    shape.material.height = content.wall.value_or(material.height);
    shape.top = shape.highestFloor() + shape.material.height;
    return shape;
}

} // namespace

const TypeDescriptor& storeyDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "storey",
        .label = "Storey",
        .help = "Another sheet of cells, above or below the ground: an upper floor, a bridge or a "
                "cellar.",
        .fields = {{.id = "elevation",
                    .label = "Elevation",
                    .help = "The height of its floor. The ground is at 0.",
                    .defaultValue = 3.0,
                    .unit = "m",
                    .min = -CellContent::highest,
                    .max = CellContent::highest}}};
    return descriptor;
}

Storey::Storey(Id id, std::string name, double elevation, CellGrid cells,
               const std::vector<Record>& materials)
    : m_id(std::move(id)), m_name(std::move(name)), m_elevation(elevation),
      m_cells(std::move(cells)), m_shapes(m_cells.palette().size()) {
    std::map<Id, Material> known;
    for (const Record& material : materials) {
        known.emplace(material.id, Material::from(material.fields));
    }
    for (std::size_t paint = 1; paint < m_shapes.size(); ++paint) {
        const CellContent& content = m_cells.palette()[paint];
        if (const auto material = known.find(content.material); material != known.end()) {
            m_shapes[paint] = shapeOf(content, material->second, elevation);
        }
    }
}

void Storey::forEachDifference(const Storey& other,
                               const std::function<void(const CellRect&)>& visit) const {
    const auto [mine, theirs] =
        std::ranges::mismatch(m_shapes, other.m_shapes, &CellShape::isAlikeToWalk);
    const bool paintsAgree = mine == m_shapes.end() || theirs == other.m_shapes.end();
    const auto differs = [&](Cell cell) {
        return (!paintsAgree || m_cells.paintAt(cell) != other.m_cells.paintAt(cell)) &&
               !shapeAt(cell).isAlikeToWalk(other.shapeAt(cell));
    };
    for (const CellRect& chunk : m_cells.chunks()) {
        if (paintsAgree && m_cells.sharesChunkWith(other.m_cells, chunk.first)) {
            continue;
        }
        for (int row = chunk.first.row; row <= chunk.last.row; ++row) {
            for (int column = chunk.first.column; column <= chunk.last.column; ++column) {
                const int first = column;
                while (column <= chunk.last.column && differs({column, row})) {
                    ++column;
                }
                if (column > first) {
                    visit({{first, row}, {column - 1, row}});
                }
            }
        }
    }
}

} // namespace sandtable
