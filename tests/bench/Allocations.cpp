#include "tests/bench/Allocations.h"

#include <cstdlib>
#include <malloc.h>
#include <new>
#include <stdexcept>

namespace {

thread_local std::size_t allocationsSoFar = 0;

} // namespace

// Not inlined, or GCC takes the pairing of new with free for a mistake.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocationsSoFar;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace sandtable {

std::size_t countAllocations(const std::function<void()>& work) {
    const std::size_t before = allocationsSoFar;
    operator delete(operator new(1));
    if (allocationsSoFar != before + 1) {
        throw std::runtime_error("Allocations are not being counted.");
    }
    work();
    return allocationsSoFar - before - 1;
}

double heapMebibytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1U << 20U);
}

} // namespace sandtable
