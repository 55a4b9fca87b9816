#pragma once

#include <atomic>
#include <memory>
#include <utility>

namespace sandtable {

/// A copy-on-write value. Copies share storage until one is edited, so that undo steps and
/// snapshots for other threads hold only what changed.
template <class T>
class Cow {
public:
    Cow() : m_value(std::make_shared<T>()) {}
    explicit Cow(T value) : m_value(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }

    /// The reference must not be used once this has been copied again.
    T& edit() {
        if (m_value.use_count() > 1) {
            m_value = std::make_shared<T>(*m_value);
        }
        // The count is read relaxed; another thread may only just have let go of its copy.
        std::atomic_thread_fence(std::memory_order_acquire);
        return *m_value;
    }

    /// For one who will only read it. A later edit then copies it.
    std::shared_ptr<const T> shared() const { return m_value; }
    bool sharesWith(const Cow& other) const { return m_value == other.m_value; }
    bool operator==(const Cow& other) const { return sharesWith(other) || **this == *other; }

private:
    std::shared_ptr<T> m_value;
};

} // namespace sandtable
