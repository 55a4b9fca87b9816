#include "app/cli/Report.h"

#include "base/JsonText.h"

#include <algorithm>
#include <iostream>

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
    return json;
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
    for (Problem placed : problems) {
        placed.file = toUtf8(folder / pathFromUtf8(placed.file));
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
