#include "import/grids/GridScenario.h"

#include "base/Limits.h"
#include "import/sources/TextLines.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

#include <span>

namespace sandtable {
namespace {

Result<void> readQuestion(const TextLines& lines, GridScenario& scenario) {
    const std::vector<std::string_view> words = lines.words();
    if (words.size() < 9) {
        return failure(lines.problem(
            "scenario.row",
            fmt::format("The row has {} fields, and should have 9: bucket, map, width, height, the "
                        "start's x and y, the goal's x and y, and the length.",
                        words.size())));
    }
    // From the end, since the map's name may have spaces in it.
    const auto fields = std::span(words).last(7);
    constexpr std::array names{"The width",     "The height",   "The start's x",
                               "The start's y", "The goal's x", "The goal's y"};
    std::array<int, 6> numbers{};
    for (std::size_t field = 0; field < numbers.size(); ++field) {
        const bool isSide = field < 2;
        const Result<int> number =
            lines.wholeNumber(fields[field], names[field], isSide ? 1 : 0,
                              isSide ? limits::levelSide : numbers[field % 2] - 1);
        if (!number) {
            return failure(number.error());
        }
        numbers[field] = *number;
    }
    const std::optional<double> length = numberIn<double>(fields.back());
    if (!length || !std::isfinite(*length)) {
        return failure(lines.problem(
            "import.number",
            fmt::format("The length should be a number, but is {}.", quotedWord(fields.back())),
            fields.back()));
    }
    const std::string_view last = words[words.size() - 8];
    std::string_view map(words[1].begin(), last.end());
    map.remove_prefix(map.find_last_of("/\\") + 1);
    map = map.substr(0, map.rfind('.'));
    if (scenario.questions.empty()) {
        scenario = {std::string(map), numbers[0], numbers[1]};
    } else if (map != scenario.map) {
        Problem problem =
            lines.problem("scenario.map",
                          fmt::format("The row is for the map {}, and the first row for {}.",
                                      quotedWord(map), quotedWord(scenario.map)),
                          words[1]);
        problem.fix = "Give each map a scenario file of its own.";
        return failure(problem);
    } else if (numbers[0] != scenario.width || numbers[1] != scenario.height) {
        return failure(lines.problem("scenario.size",
                                     "The row is for a map of another size than the first row's.",
                                     fields[0]));
    }
    scenario.questions.push_back({{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, *length});
    return {};
}

} // namespace

Result<GridScenario> readGridScenario(std::string_view bytes, const std::string& file) {
    TextLines lines(bytes, file);
    lines.next();
    const std::vector<std::string_view> header = lines.words();
    if (header.size() != 2 || lowerCase(header[0]) != "version" ||
        numberIn<double>(header[1]) != 1.0) {
        return failure(lines.problem("scenario.header",
                                     "A scenario file should start with the line \"version 1\"."));
    }
    GridScenario scenario;
    while (lines.next()) {
        if (const Result<void> read = readQuestion(lines, scenario); !read) {
            return failure(read.error());
        }
    }
    return scenario;
}

} // namespace sandtable
