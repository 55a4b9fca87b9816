#pragma once

#include <cstdint>
#include <string_view>

namespace sandtable {

/// The number in `count` bytes from `start`, with the lowest first. Zero if they pass the end.
inline std::uint64_t littleEndianAt(std::string_view bytes, std::uint64_t start, unsigned count) {
    std::uint64_t number = 0;
    for (unsigned byte = 0; byte < count && start <= bytes.size() && count <= bytes.size() - start;
         ++byte) {
        number |= std::uint64_t{static_cast<unsigned char>(bytes[start + byte])} << (8 * byte);
    }
    return number;
}

} // namespace sandtable
