#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <stop_token>

namespace sandtable {

/// Where parallel work runs. This one uses the calling thread; an application or a game overrides
/// it with its own pool, so that the core owns no threads.
class Jobs {
public:
    virtual ~Jobs() = default;

    /// Calls `task` once for each index below `count`, in any order, and waits for all.
    virtual void run(std::size_t count, const std::function<void(std::size_t)>& task) const {
        for (std::size_t index = 0; index < count; ++index) {
            task(index);
        }
    }
};

/// A slice of a parallelFor. Slices depend on the count alone, never on the number of threads, so
/// results gathered by `number` come out in one order.
struct Batch {
    std::size_t number;
    std::size_t begin;
    std::size_t end;

    template <class Items>
    auto of(Items& items) const {
        return std::span(items).subspan(begin, end - begin);
    }
};

inline constexpr std::size_t batchSize = 64;

inline std::size_t batchCount(std::size_t count) {
    return (count + batchSize - 1) / batchSize;
}

template <class Body>
void parallelFor(const Jobs& jobs, std::size_t count, const Body& body) {
    jobs.run(batchCount(count), [&body, count](std::size_t number) {
        body(Batch{number, number * batchSize, std::min(count, (number + 1) * batchSize)});
    });
}

/// What long work needs from whoever started it.
struct WorkContext {
    const Jobs& jobs;
    std::stop_token cancel;
    /// Optional. Called from any thread.
    std::function<void(std::size_t done, std::size_t total)> progress;
};

} // namespace sandtable
