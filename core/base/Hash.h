#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace sandtable {

/// 64-bit FNV-1a: simple enough to repeat bit for bit in any language.
class Hasher {
public:
    void write(std::span<const std::byte> bytes) {
        for (const std::byte byte : bytes) {
            m_hash = (m_hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001b3U;
        }
    }
    std::uint64_t value() const { return m_hash; }

private:
    std::uint64_t m_hash = 0xcbf29ce484222325U;
};

inline std::uint64_t hashOf(std::string_view text) {
    Hasher hasher;
    hasher.write(std::as_bytes(std::span(text)));
    return hasher.value();
}

} // namespace sandtable
