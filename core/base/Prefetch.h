#pragma once

#include <span>

namespace sandtable {

/// Starts to bring it into the cache, where the compiler can ask for that.
template <class T>
void prefetch([[maybe_unused]] std::span<const T> items) {
#ifdef __GNUC__
    constexpr std::size_t cacheLine = 64;
    const std::span<const std::byte> bytes = std::as_bytes(items);
    for (std::size_t offset = 0; offset < bytes.size(); offset += cacheLine) {
        __builtin_prefetch(&bytes[offset]);
    }
#endif
}

} // namespace sandtable
