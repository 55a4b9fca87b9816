#pragma once

#include "tests/support/Drawing.h"
#include "tests/support/Testing.h"

namespace sandtable {

inline constexpr int anyStoreysSide = 6;

inline CellContent anyContent() {
    const int kind = pick(0, 7);
    if (kind == 6) {
        return {};
    }
    CellContent content{Id(std::string(1, "...#gl"[kind])), pick(0, 2) * pick(-10, 10) / 10.0};
    if (pick(0, 3) == 0) {
        content.rise = pick(1, 20) / 10.0;
        content.uphill = static_cast<Side>(pick(0, 4));
    }
    if (pick(0, 4) == 0) {
        content.wall = pick(0, 20) / 10.0;
    }
    return content;
}

inline void paintAnywhere(CellGrid& cells, int strokes) {
    const auto anyCell = [&] { return Cell{pick(0, cells.width()), pick(0, cells.height())}; };
    for (; strokes > 0; --strokes) {
        cells.fill(CellRect::spanning(anyCell(), anyCell()), anyContent());
    }
}

inline Terrain anyStoreys() {
    std::vector<Storey> storeys(pick(1, 4));
    for (std::size_t index = 0; index < storeys.size(); ++index) {
        CellGrid cells(anyStoreysSide, anyStoreysSide);
        paintAnywhere(cells, 8);
        storeys[index] = Storey(index == 0 ? Id() : Id(std::to_string(index)), "Storey",
                                std::array{0.0, 3.0, -2.5}[index], cells, drawingMaterials());
    }
    return {storeys, pick(1, 5) / 2.0};
}

} // namespace sandtable
