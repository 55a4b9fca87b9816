#include "project/export/Stubs.h"

#include "brain/Declarations.h"
#include "project/export/StubModel.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

bool isUpperLetter(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool isLowerLetter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// "Count Down" and "CountDown" are both "count_down".
std::string snakeCaseOf(std::string_view name) {
    std::string snake;
    char before = ' ';
    for (const char letter : name) {
        const bool isKept =
            isUpperLetter(letter) || isLowerLetter(letter) || (letter >= '0' && letter <= '9');
        if ((!isKept || (isUpperLetter(letter) && isLowerLetter(before))) && !snake.empty() &&
            !snake.ends_with('_')) {
            snake += '_';
        }
        if (isKept) {
            snake += isUpperLetter(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        before = letter;
    }
    return snake.substr(0, snake.find_last_not_of('_') + 1);
}

std::string pascalCaseOf(std::string_view snake) {
    std::string pascal;
    char before = '_';
    for (const char letter : snake) {
        if (letter != '_') {
            pascal += before == '_' && isLowerLetter(letter) ? static_cast<char>(letter - 'a' + 'A')
                                                             : letter;
        }
        before = letter;
    }
    return pascal;
}

/// Every use of a name has a word of ours before it, so none can be a keyword.
class StubNamer {
public:
    explicit StubNamer(std::string fallback) : m_fallback(std::move(fallback)) {}

    StubName take(const std::string& name) {
        std::string base = snakeCaseOf(name);
        if (base.empty() || !isLowerLetter(base.front())) {
            base = base.empty() ? m_fallback : m_fallback + '_' + base;
        }
        std::string snake = base;
        for (int twin = 2; !m_taken.insert(pascalCaseOf(snake)).second; ++twin) {
            snake = fmt::format("{}_{}", base, twin);
        }
        return {stringLiteral(name), snake, pascalCaseOf(snake)};
    }

private:
    std::string m_fallback;
    std::set<std::string> m_taken;
};

/// Nothing in it can end a comment, or join the next line to one.
std::string commentText(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    for (const std::string_view mark : {"\u2028", "\u2029", "\xc2\x85", "*/", "/*", "??", "\\"}) {
        for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark)) {
            text.replace(at, mark.size(), " ");
        }
    }
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

} // namespace

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        if (letter == '\n' || letter == '\r') {
            literal += letter == '\n' ? R"(\n)" : R"(\r)";
        } else {
            literal +=
                letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
        }
    }
    // Some languages end a line at these too.
    for (const auto& [mark, escape] : {std::pair{"\u2028", R"(\u2028)"}, {"\u2029", R"(\u2029)"}}) {
        for (std::size_t at = literal.find(mark); at != std::string::npos;
             at = literal.find(mark)) {
            literal.replace(at, std::string_view(mark).size(), escape);
        }
    }
    return literal + '"';
}

StubFile writeStubs(const BrainLibrary& library, std::string_view language) {
    std::vector<StubNode> nodes;
    StubNamer nodeNames("node");
    for (const CustomNodeDefinition& declared : library.customNodes) {
        const auto& kind = declared.fields.get<std::string>("kind");
        StubNode& node = nodes.emplace_back(
            StubNode{nodeNames.take(declared.name),
                     commentText(fmt::format("The {} {}. {}", kind, declared.name,
                                             declared.fields.get<std::string>("help"))),
                     kind == "condition"});
        StubNamer portNames("port");
        for (const Record& port : declared.ports) {
            node.ports.push_back({portNames.take(port.name),
                                  declaredType(port.fields, library.enums).value_or(ValueType()),
                                  directionOf(port) != PortDirection::In});
        }
    }
    if (language == "c") {
        return {".h", cStubs(nodes)};
    }
    if (language == "cpp") {
        return {".hpp", cppStubs(nodes)};
    }
    return language == "csharp" ? StubFile{".cs", csharpStubs(nodes)}
                                : StubFile{".ts", typescriptStubs(nodes)};
}

} // namespace sandtable
