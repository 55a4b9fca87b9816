#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

/// One input stands for several files, so that what one says of another is fuzzed too.
using Parts = std::vector<std::pair<std::string, std::string>>;

inline constexpr std::string_view partMark = "\n--- ";

inline std::string joinParts(const Parts& parts) {
    std::string input;
    for (const auto& [name, bytes] : parts) {
        input.append(partMark).append(name).append("\n").append(bytes);
    }
    return input;
}

inline Parts splitParts(std::string_view input) {
    Parts parts;
    for (std::size_t mark = input.find(partMark); mark != std::string_view::npos;) {
        const std::size_t name = mark + partMark.size();
        const std::size_t bytes = input.find('\n', name);
        if (bytes == std::string_view::npos) {
            break;
        }
        mark = input.find(partMark, bytes + 1);
        parts.emplace_back(input.substr(name, bytes - name),
                           input.substr(bytes + 1, mark - bytes - 1));
    }
    return parts;
}

} // namespace sandtable
