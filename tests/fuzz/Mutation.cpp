#include "tests/fuzz/Mutation.h"

#include <algorithm>
#include <cctype>

namespace sandtable {
namespace {

constexpr std::array awkwardTokens{"0",
                                   "1",
                                   "-1",
                                   "2",
                                   "3",
                                   "0.5",
                                   "-0.5",
                                   "255",
                                   "4097",
                                   "65536",
                                   "2147483647",
                                   "-2147483648",
                                   "4294967296",
                                   "1e9",
                                   "-1e9",
                                   "1e-9",
                                   "1e-300",
                                   "1e308",
                                   "-1e308",
                                   "nan",
                                   "inf",
                                   "null",
                                   "true",
                                   "false",
                                   "[]",
                                   "{}",
                                   "\"\"",
                                   "",
                                   "9223372036854775807"};

struct TextSpan {
    std::size_t start = 0;
    std::size_t size = 0;
};

bool isInToken(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' ||
           letter == '.' || letter == '-';
}

/// Round a random place, as far as `belongs` holds.
TextSpan anySpan(std::string_view text, SplitMix64& random, bool (*belongs)(char)) {
    std::size_t start = random.next() % text.size();
    while (start < text.size() && !belongs(text[start])) {
        ++start;
    }
    std::size_t end = start;
    while (start > 0 && belongs(text[start - 1])) {
        --start;
    }
    while (end < text.size() && belongs(text[end])) {
        ++end;
    }
    return {start, end - start};
}

/// Keys are most of a file, and changing one only takes its value away.
TextSpan anyValue(std::string_view text, SplitMix64& random) {
    TextSpan token;
    for (int tries = 0; tries < 4; ++tries) {
        token = anySpan(text, random, isInToken);
        const std::string_view after = text.substr(token.start + token.size);
        if (!after.starts_with("\":") && !after.starts_with("=\"")) {
            break;
        }
    }
    return token;
}

} // namespace

std::string mutateToken(std::string text, SplitMix64& random) {
    if (text.empty()) {
        return text;
    }
    const auto isInLine = [](char letter) { return letter != '\n'; };
    const std::uint64_t kind = random.next() % 8;
    if (kind < 2) {
        const TextSpan line = anySpan(text, random, isInLine);
        return kind == 0 ? text.erase(line.start, line.size + 1)
                         : text.insert(anySpan(text, random, isInLine).start,
                                       text.substr(line.start, line.size + 1));
    }
    const TextSpan token = anyValue(text, random);
    const TextSpan other = anyValue(text, random);
    const bool isNumber = text.find_first_of("-0123456789", token.start) == token.start;
    return text.replace(token.start, token.size,
                        kind < (isNumber ? 7U : 3U)
                            ? awkwardTokens[random.next() % awkwardTokens.size()]
                            : text.substr(other.start, other.size));
}

} // namespace sandtable
