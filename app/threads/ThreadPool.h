#pragma once

#include "base/Jobs.h"

#include <memory>

namespace sandtable {

/// Jobs on oneTBB. Only the applications link this; the core takes whatever Jobs it is given.
class ThreadPool final : public Jobs {
public:
    /// 0 threads means one for each core.
    explicit ThreadPool(int threads = 0);
    ~ThreadPool() override;

    void run(std::size_t count, const std::function<void(std::size_t)>& task) const override;

private:
    struct Arena;
    std::unique_ptr<Arena> m_arena;
};

} // namespace sandtable
