#include "nav/search/Search.h"

namespace sandtable {

void Search::begin(std::size_t nodes, bool keepsLog) {
    if (m_openMark >= UINT32_MAX - 3) {
        m_states.clear();
        m_openMark = 0;
    }
    m_states.resize(std::max(m_states.size(), nodes));
    m_openMark += 2;
    m_heap.clear();
    m_log.clear();
    m_keepsLog = keepsLog;
    m_opened = 0;
    m_closed = 0;
}

const std::vector<NodeIndex>& Search::wayTo(NodeIndex node) {
    m_way.clear();
    for (; node != noNode; node = m_states[node].parent) {
        m_way.push_back(node);
    }
    std::ranges::reverse(m_way);
    return m_way;
}

} // namespace sandtable
