#include "app/threads/ThreadPool.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace sandtable {

struct ThreadPool::Arena {
    explicit Arena(int threads)
        : limit(tbb::global_control::max_allowed_parallelism,
                std::max(threads, tbb::info::default_concurrency())),
          arena(threads) {}

    tbb::global_control limit; ///< Without it, oneTBB never starts more threads than cores.
    tbb::task_arena arena;
};

ThreadPool::ThreadPool(int threads)
    : m_arena(std::make_unique<Arena>(threads > 0 ? threads : tbb::info::default_concurrency())) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& task) const {
    if (count < 2) {
        Jobs::run(count, task);
    } else {
        m_arena->arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
    }
}

} // namespace sandtable
