#include "base/Format.h"

#include <fmt/format.h>

namespace sandtable {

std::span<const Migration> migrations() {
    return {};
}

int currentFormat() {
    return static_cast<int>(migrations().size()) + 1;
}

void migrate(Json& file, std::string_view kind, std::span<const Migration> chain) {
    const auto format = static_cast<std::size_t>(file.at("format").asInt(1));
    if (format > chain.size() + 1) {
        file.at("format").fail(fmt::format("is {}, and this Sandtable reads formats up to {}: the "
                                           "file needs a newer Sandtable",
                                           format, chain.size() + 1),
                               "format.newer");
    }
    for (const Migration step : chain.subspan(format - 1)) {
        step(file, kind);
    }
}

} // namespace sandtable
