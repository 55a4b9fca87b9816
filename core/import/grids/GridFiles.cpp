#include "import/grids/GridFiles.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "import/sources/TextLines.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Result<void> readSide(const TextLines& lines, std::string_view word, std::string_view what,
                      int& side) {
    if (numberIn<double>(word) > limits::levelSide) {
        return failure(lines.problem("limit.level_size",
                                     fmt::format("{} is {}, past the limit of {} cells a side.",
                                                 what, quotedWord(word), limits::levelSide),
                                     word));
    }
    return lines.wholeNumber(word, what, 1, limits::levelSide).map([&](int cells) {
        side = cells;
    });
}

Result<void> readMapHeader(TextLines& lines, ForeignGrid& grid) {
    for (bool more = true; more; more = lines.next()) {
        const std::vector<std::string_view> words = lines.words();
        const std::string key = lowerCase(words.front());
        if (key == "map" && words.size() == 1 && grid.width > 0 && grid.height > 0) {
            return {};
        }
        if (words.size() != 2 || (key != "type" && key != "width" && key != "height")) {
            break;
        }
        if (key == "type" && lowerCase(words[1]) != "octile") {
            return failure(lines.problem(
                "import.header",
                fmt::format("The type is {}, and only \"octile\" is known.", quotedWord(words[1])),
                words[1]));
        }
        if (Result<void> read = key == "type" ? Result<void>()
                                              : readSide(lines, words[1], "The " + key,
                                                         key == "width" ? grid.width : grid.height);
            !read) {
            return read;
        }
    }
    return failure(lines.problem(
        "import.header",
        R"(The header should be the lines "type octile", "height N", "width N" and "map".)"));
}

Result<void> readMapRow(const TextLines& lines, ForeignGrid& grid) {
    constexpr std::string_view letters = ".G@OTSW";
    constexpr std::array meanings{GridCell::Floor, GridCell::Floor, GridCell::Wall, GridCell::Wall,
                                  GridCell::Tree,  GridCell::Swamp, GridCell::Water};
    const std::string_view row = lines.line();
    if (const std::size_t wrong = row.find_first_not_of(letters); wrong != std::string_view::npos) {
        return failure(lines.problem("import.cell",
                                     fmt::format("The cell {} is none of {}.",
                                                 quotedWord(firstCharacters(row.substr(wrong), 1)),
                                                 fmt::join(letters, " ")),
                                     row.substr(wrong)));
    }
    if (std::ssize(row) != grid.width) {
        return failure(
            lines.problem("import.size", fmt::format("The row has {} cells, but the width is {}.",
                                                     row.size(), grid.width)));
    }
    const bool hadWater = !grid.warnings.empty();
    if (const std::size_t water = row.find('W'); water != std::string_view::npos && !hadWater) {
        grid.warnings.push_back(lines.problem(
            "import.water",
            "Water blocks movement here, where the format lets an agent that is in it move on.",
            row.substr(water)));
        grid.warnings.back().severity = Severity::Warning;
    }
    std::ranges::transform(row, std::back_inserter(grid.cells),
                           [&](char letter) { return meanings[letters.find(letter)]; });
    return {};
}

Result<void> readMovingAi(TextLines& lines, ForeignGrid& grid) {
    Result<void> read = readMapHeader(lines, grid);
    for (int row = 0; read && row < grid.height; ++row) {
        read = lines.next() ? readMapRow(lines, grid)
                            : failure(lines.problem(
                                  "import.size",
                                  fmt::format("The file ends after {} rows, but the height is {}.",
                                              row, grid.height)));
    }
    if (read && lines.next()) {
        return failure(lines.problem(
            "import.size", fmt::format("There are more rows than the height of {}.", grid.height)));
    }
    return read;
}

std::size_t cellsWanted(const ForeignGrid& grid) {
    return static_cast<std::size_t>(grid.width) * grid.height;
}

Result<void> readViennaWord(const TextLines& lines, std::string_view word, ForeignGrid& grid) {
    if (grid.height == 0) {
        return grid.width == 0 ? readSide(lines, word, "The width", grid.width)
                               : readSide(lines, word, "The height", grid.height);
    }
    if (const std::size_t room = cellsWanted(grid) - grid.cells.size(); word.size() > room) {
        return failure(lines.problem(
            "import.size",
            fmt::format("There are more cells than {} by {}.", grid.width, grid.height),
            word.substr(room)));
    }
    if (const std::size_t odd = word.find_first_not_of("wo");
        odd != std::string_view::npos && grid.warnings.empty()) {
        grid.warnings.push_back(
            lines.problem("import.cell",
                          fmt::format(R"(The cell {} is a wall, as is all but "w".)",
                                      quotedWord(firstCharacters(word.substr(odd), 1))),
                          word.substr(odd)));
        grid.warnings.back().severity = Severity::Warning;
    }
    std::ranges::transform(word, std::back_inserter(grid.cells), [](char letter) {
        return letter == 'w' ? GridCell::Floor : GridCell::Wall;
    });
    return {};
}

// The library wants all cells on one line. Rows are taken too, as a person would edit it.
Result<void> readVienna(TextLines& lines, ForeignGrid& grid) {
    grid.corners = CornerRule::Always;
    for (bool more = true; more; more = lines.next()) {
        for (const std::string_view word : lines.words()) {
            if (Result<void> read = readViennaWord(lines, word, grid); !read) {
                return read;
            }
        }
    }
    if (grid.height == 0) {
        return failure(lines.problem("import.header", "The file ends before the height."));
    }
    if (grid.cells.size() < cellsWanted(grid)) {
        return failure(lines.problem(
            "import.size",
            fmt::format("The file ends after {} cells, but {} by {} is {}.", grid.cells.size(),
                        grid.width, grid.height, cellsWanted(grid))));
    }
    return {};
}

} // namespace

Result<ForeignGrid> readGridFile(std::string_view bytes, const FilePath& file) {
    TextLines lines(bytes, toUtf8(file));
    if (!lines.next()) {
        return failure(lines.problem("import.empty", "The file is empty."));
    }
    const std::string first = lowerCase(lines.words().front());
    const bool isMap = first == "type" || first == "height" || first == "width";
    if (!isMap && !numberIn<double>(first)) {
        Problem problem =
            lines.problem("import.unknown_format", "This is not a file that can be imported.");
        problem.fix = first == "version"
                          ? "Import the scenario's map, and give this file to path --scen."
                          : "";
        return failure(problem);
    }
    ForeignGrid grid{toValidUtf8(toUtf8(file.stem()))};
    return (isMap ? readMovingAi(lines, grid) : readVienna(lines, grid)).map([&] {
        return std::move(grid);
    });
}

std::string writeViennaGrid(const Terrain& terrain) {
    std::string text = fmt::format("{}\n{}\n", terrain.cells().width(), terrain.cells().height());
    for (Cell cell; cell.row < terrain.cells().height(); ++cell.row) {
        for (cell.column = 0; cell.column < terrain.cells().width(); ++cell.column) {
            text += terrain.materialAt(cell).blocksMovement ? 'o' : 'w';
        }
    }
    return text;
}

} // namespace sandtable
