#pragma once

#include <sys/resource.h>

#include <csignal>

namespace sandtable {

/// While it lives, the system refuses to let any file of this process grow past `room` bytes.
class FullDisk {
public:
    explicit FullDisk(rlim_t room) : m_handler(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &m_limit);
        const rlimit lowered{room, m_limit.rlim_max};
        setrlimit(RLIMIT_FSIZE, &lowered);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &m_limit);
        std::signal(SIGXFSZ, m_handler);
    }

private:
    void (*m_handler)(int);
    rlimit m_limit{};
};

} // namespace sandtable
