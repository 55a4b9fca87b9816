#pragma once

#include <array>
#include <chrono>
#include <string_view>

namespace sandtable {

enum class TimedSystem : std::uint8_t {
    Senses,
    Brains,
    Scripts,
    Navmesh,
    Steering,
    Crowd,
    Physics,
    Gameplay
};
inline constexpr std::array<std::string_view, 8> timedSystemNames{
    "Senses", "Brains", "Scripts", "Navmesh", "Steering", "Crowd", "Physics", "Gameplay"};

/// The real time that the parts of a tick took. No result depends on it.
class SystemTimes {
public:
    using Seconds = std::array<double, timedSystemNames.size()>;

    void start() {
        m_seconds = {};
        m_last = Clock::now();
    }
    /// Puts the time since the last call down to `system`.
    void charge(TimedSystem system) {
        const Clock::time_point now = Clock::now();
        m_seconds[static_cast<std::size_t>(system)] +=
            std::chrono::duration<double>(now - m_last).count();
        m_last = now;
    }
    const Seconds& seconds() const { return m_seconds; }

private:
    using Clock = std::chrono::steady_clock;

    Seconds m_seconds{};
    Clock::time_point m_last;
};

} // namespace sandtable
