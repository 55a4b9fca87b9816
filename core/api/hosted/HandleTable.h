#pragma once

#include "api/hosted/Border.h"

#include <memory>
#include <mutex>
#include <unordered_map>

namespace sandtable {

/// No two tables give the same number, so a handle of the wrong kind is refused too.
std::uint64_t newHandle();

/// What handles stand for. Only a table can tell that one is stale, so this is the core's one
/// mutable global. It holds nothing that a run depends on.
template <class T>
class HandleTable {
public:
    static HandleTable& all() {
        // Never destroyed, since a game may end a run while the process is shutting down.
        static auto* const table = new HandleTable;
        return *table;
    }

    std::uint64_t add(std::shared_ptr<T> object, std::uint64_t handle = newHandle()) {
        const std::scoped_lock lock(m_mutex);
        m_objects.emplace(handle, std::move(object));
        return handle;
    }

    std::shared_ptr<T> at(std::uint64_t handle) const {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_objects.find(handle);
        if (found == m_objects.end()) {
            throw Refusal(ST_ERROR_HANDLE,
                          std::string("The handle is not that of ") + T::living + '.');
        }
        return found->second;
    }

    void remove(std::uint64_t handle) {
        const std::shared_ptr<T> last = at(handle); // It is destroyed outside the lock.
        const std::scoped_lock lock(m_mutex);
        m_objects.erase(handle);
    }

private:
    mutable std::mutex m_mutex;
    std::unordered_map<std::uint64_t, std::shared_ptr<T>> m_objects;
};

} // namespace sandtable
