#include "brain/PackedChecks.h"

namespace sandtable {

PackedChecks::PackedChecks(const std::vector<RangeCheck>& checks) {
    for (const RangeCheck& check : checks) {
        const double lowest = std::max<double>(std::ceil(check.low), INT32_MIN);
        const double highest = std::min<double>(std::floor(check.high), INT32_MAX);
        if (check.key.type == FieldType::Float || lowest > highest ||
            (!m_wholes.empty() && check.key.scope != m_scope)) {
            m_others.push_back(check);
            continue;
        }
        m_scope = check.key.scope;
        m_wholes.push_back({check.key.offset,
                            static_cast<std::uint32_t>(static_cast<std::int32_t>(lowest)),
                            static_cast<std::uint32_t>(highest - lowest)});
    }
}

bool PackedChecks::othersPass(const Tick& tick) const {
    return std::ranges::all_of(m_others, [&](const RangeCheck& check) {
        const double value = check.key.load(tick.block(check.key.scope)).x;
        return value >= check.low && value <= check.high;
    });
}

} // namespace sandtable
