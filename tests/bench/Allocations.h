#pragma once

#include <cstddef>
#include <functional>

namespace sandtable {

/// How often `work` calls operator new on this thread.
std::size_t countAllocations(const std::function<void()>& work);

/// What malloc has given out and not got back, on all threads.
double heapMebibytes();

} // namespace sandtable
