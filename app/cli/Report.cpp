#include "app/cli/Report.h"

#include "base/JsonText.h"
#include "base/Text.h"

#include <algorithm>
#include <iostream>
#include <sstream>

namespace sandtable {
namespace {

Json writeProblem(const Problem& problem) {
    Json json = Json::object({{"severity", nameOf(problem.severity)},
                              {"code", problem.code},
                              {"message", problem.placedMessage()},
                              {"file", problem.file}});
    if (problem.line > 0) {
        json.add("line", problem.line);
        json.add("column", problem.column);
    }
    json.addUnlessEmpty("object", problem.object);
    json.addUnlessEmpty("fix", problem.fix);
    if (problem.place) {
        json.add("place", *problem.place);
    }
    if (problem.remedy) {
        json.add("remedy",
                 Json::object({{"field", problem.remedy->field}, {"value", problem.remedy->value}})
                     .onOneLine());
    }
    return json;
}

/// A line and a column, by id; zeros for an id that is not there.
using Places = std::map<std::string, std::pair<int, int>>;

/// Of the members that start a line and open an object, as objects do in a project's files. An id
/// that is there twice has no place, rather than perhaps the wrong one.
Places placesOfObjects(const std::string& text) {
    Places places;
    std::istringstream lines(text);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        const std::size_t open = line.find_first_not_of(" \t");
        const std::size_t close = line.find("\": {");
        if (close != std::string::npos && close > open && line[open] == '"') {
            const auto [place, isNew] = places.try_emplace(line.substr(open + 1, close - open - 1),
                                                           number, static_cast<int>(open) + 1);
            place->second = isNew ? place->second : std::pair(0, 0);
        }
    }
    return places;
}

/// A name must not break the line or send the terminal a command.
std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < 0x20 || letter == 0x7f; }, ' ');
    return text;
}

} // namespace

void Report::line(const std::string& text) {
    m_text += printable(text) + '\n';
}

void Report::problemsIn(const FilePath& folder, const Problems& problems) {
    std::map<std::string, Places> placesByFile;
    for (Problem placed : problems) {
        const FilePath path = folder / pathFromUtf8(placed.file);
        placed.file = toUtf8(path);
        if (placed.line == 0 && !placed.object.empty()) {
            if (!placesByFile.contains(placed.file)) {
                placesByFile[placed.file] =
                    placesOfObjects(decodeText(readFile(path).value_or("")));
            }
            std::tie(placed.line, placed.column) = placesByFile[placed.file][placed.object.text()];
        }
        problem(std::move(placed));
    }
}

void Report::print(bool asJson) const {
    if (asJson) {
        Json json = m_values;
        json.add("problems", Json::arrayOf(m_problems, writeProblem));
        std::cout << toText(json);
        return;
    }
    for (const Problem& problem : m_problems) {
        std::cerr << printable(problem.toString()) << '\n';
    }
    std::cout << m_text;
}

} // namespace sandtable
