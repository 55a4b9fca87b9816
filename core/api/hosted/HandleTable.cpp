#include "api/hosted/HandleTable.h"

#include <atomic>

namespace sandtable {

std::uint64_t newHandle() {
    // Far from the small numbers that a mistake would give.
    static std::atomic<std::uint64_t> next = 0x5354'0000'0000'0001U;
    return next++;
}

} // namespace sandtable
