#include "base/StatePaths.h"

#include <fmt/format.h>

namespace sandtable {

std::optional<std::string> StateComparer::firstDifference() const {
    return m_difference || m_rest.empty() ? m_difference : "what follows the last field";
}

void StateComparer::enter(const StateStep& step) {
    m_steps.push_back(step);
}

void StateComparer::bytes(std::span<std::byte> data) {
    const std::string_view own(reinterpret_cast<const char*>(data.data()), data.size());
    if (m_difference) {
        return;
    }
    if (m_rest.starts_with(own)) {
        m_rest.remove_prefix(own.size());
        return;
    }
    std::string path;
    for (const StateStep& step : m_steps) {
        if (step.label.empty()) {
            path += fmt::format("[{}]",
                                step.isActor ? m_names(step.number) : std::to_string(step.number));
        } else {
            path += path.empty() ? "" : ".";
            path += step.label.substr(step.label.starts_with("m_") ? 2 : 0);
        }
    }
    m_difference = path;
}

std::uint32_t Renumbering::operator()(std::string_view list, std::uint32_t place) const {
    const auto found = m_lists.find(list);
    return found != m_lists.end() && place < found->second.size() ? found->second[place] : gone;
}

void StateCarrier::turnRound() {
    m_isGiving = true;
    m_paths = {0};
}

void StateCarrier::renumber(std::string_view list, std::uint32_t& place) {
    if (m_hasJustGiven) {
        place = m_renumbering(list, place);
    }
}

// Each value that is archived adds one to its level's path, so the low bits are left out here.
void StateCarrier::enter(const StateStep& step) {
    constexpr unsigned countBits = 8;
    const std::array<std::uint64_t, 2> numbers{m_paths.back() >> countBits, step.number};
    Hasher hasher;
    hasher.write(std::as_bytes(std::span(numbers)));
    hasher.write(std::as_bytes(std::span(step.key)));
    m_paths.push_back(hasher.value() << countBits);
}

void StateCarrier::bytes(std::span<std::byte> data) {
    const std::uint64_t path = m_paths.back()++;
    if (!m_isGiving) {
        m_entries.push_back({path, m_data.size(), data.size()});
        m_data.insert(m_data.end(), data.begin(), data.end());
        return;
    }
    const Entry* entry = find(path);
    m_hasJustGiven = entry != nullptr && entry->size == data.size();
    if (m_hasJustGiven) {
        std::ranges::copy(std::span(m_data).subspan(entry->offset, entry->size), data.begin());
    }
}

const StateCarrier::Entry* StateCarrier::find(std::uint64_t path) {
    if (m_next >= m_entries.size() || m_entries[m_next].path != path) {
        m_index.reserve(m_entries.size());
        for (std::size_t place = m_index.empty() ? 0 : m_entries.size(); place < m_entries.size();
             ++place) {
            m_index.emplace(m_entries[place].path, place);
        }
        const auto found = m_index.find(path);
        if (found == m_index.end()) {
            return nullptr;
        }
        m_next = found->second;
    }
    return &m_entries[m_next++];
}

} // namespace sandtable
