#include "brain/NodeSetup.h"
#include "brain/Tick.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class Parallel final : public Node {
public:
    explicit Parallel(NodeSetup& setup)
        : Node(setup), m_followsMain(setup.fields().get<std::string>("policy") == "main_child"),
          m_needed(successesNeeded(setup)),
          m_results(setup.state<std::uint8_t>(children().size(), Holds::ByChild)),
          m_verdict(setup.state<std::uint8_t>()) {
        if (!children().empty() && m_needed > children().size()) {
            setup.reject("node.parallel_count",
                         fmt::format("needs {} children to succeed, but has only {}", m_needed,
                                     children().size()));
        }
        if (setup.fields()["policy"] == Value("all")) {
            warnOfEndlessWait(setup);
        }
        for (std::size_t channel = 0; channel < channelNames.size(); ++channel) {
            warnOfRivals(setup, channel);
        }
    }

private:
    static void warnOfEndlessWait(NodeSetup& setup) {
        const std::vector<NodeSetup*>& all = setup.children();
        const auto endless = std::ranges::find_if(
            all, [](const NodeSetup* child) { return !child->traits.can(Status::Success); });
        const auto ending =
            std::ranges::find_if(all, [](const NodeSetup* child) { return child->traits.hasAim; });
        if (endless != all.end() && ending != all.end()) {
            setup.warn(
                "node.parallel_endless",
                fmt::format(R"(waits for "{}", which never succeeds, so once "{}" has ended )"
                            "it is not run again; use the main child policy, or keep it "
                            "from ending",
                            (*endless)->name(), (*ending)->name()));
        }
    }

    static void warnOfRivals(NodeSetup& setup, std::size_t channel) {
        ChannelUse first;
        for (const NodeSetup* child : setup.children()) {
            const ChannelUse& use = child->traits.channels[channel];
            if (first.node == nullptr) {
                first = use;
            } else if (use.node != nullptr && !(first.isShared && use.isShared)) {
                setup.warn(
                    "node.channel_clash",
                    fmt::format(
                        R"(can run "{}" beside "{}", but only one of them can have the {} at a time)",
                        *first.node, *use.node, channelNames[channel]));
                return;
            }
        }
    }

    static std::size_t successesNeeded(const NodeSetup& setup) {
        const auto& policy = setup.fields().get<std::string>("policy");
        if (policy == "count") {
            return setup.fields().get<std::int32_t>("count");
        }
        return policy == "all" ? setup.children().size() : 1;
    }

    Status tick(Tick& tick) const override {
        std::array<std::size_t, 2> tally{};
        for (std::uint32_t child = 0; child < children().size(); ++child) {
            if (const std::uint8_t result = tick.get(resultOf(child)); result != 0) {
                weigh(tick, child, static_cast<Status>(result - 1), tally);
            }
        }
        for (std::uint32_t child = 0; child < children().size(); ++child) {
            const Node& node = *children()[child];
            if (tick.get(m_verdict) != 0 ? !tick.isLocked(node) : tick.get(resultOf(child)) != 0) {
                continue;
            }
            if (const Status status = tick.run(node); status != Status::Running) {
                tick.set(resultOf(child), static_cast<std::uint8_t>(status) + 1);
                weigh(tick, child, status, tally);
            }
        }
        return tick.get(m_verdict) != 0 && stopAll(tick)
                   ? static_cast<Status>(tick.get(m_verdict) - 1)
                   : Status::Running;
    }

    /// False if a child is uninterruptible, and must be waited for.
    bool stopAll(Tick& tick) const {
        bool stopped = true;
        for (const Node* child : children()) {
            if (tick.isLocked(*child)) {
                stopped = false;
            } else {
                tick.stop(*child);
            }
        }
        return stopped;
    }

    Slot<std::uint8_t> resultOf(std::uint32_t child) const { return {m_results.offset + child}; }

    /// For a child that has ended. `tally` counts the successes and the failures.
    void weigh(Tick& tick, std::uint32_t child, Status status,
               std::array<std::size_t, 2>& tally) const {
        const bool succeeded = status == Status::Success;
        const std::size_t decisive = succeeded ? m_needed : children().size() - m_needed + 1;
        const bool decides = m_followsMain ? child == 0 : ++tally[succeeded ? 0 : 1] >= decisive;
        if (decides && tick.get(m_verdict) == 0) {
            tick.set(m_verdict, static_cast<std::uint8_t>(status) + 1);
        }
    }

    bool m_followsMain;
    std::size_t m_needed;
    Slot<std::uint8_t> m_results; ///< By child: a Status plus one; 0 until it has ended.
    Slot<std::uint8_t> m_verdict; ///< A Status plus one; 0 until it is known.
};

std::string parallelCaption(const Fields& fields) {
    const auto& policy = fields.get<std::string>("policy");
    if (policy == "main_child") {
        return "Until the first ends";
    }
    if (policy == "count") {
        return "Until {count} succeed";
    }
    return policy == "all" ? "Until all succeed" : "Until one succeeds";
}

} // namespace

NodeType describeParallel() {
    return {
        .descriptor = {.id = "parallel",
                       .label = "Parallel",
                       .category = "Flow",
                       .help =
                           "Ticks all its children in order, and none again once it has finished. "
                           "Ends as soon as its policy is met or cannot be, and stops the rest.",
                       .fields = {{.id = "policy",
                                   .label = "Policy",
                                   .help = "Which children must succeed. With the main child, the "
                                           "first one's result is the node's.",
                                   .type = FieldType::Choice,
                                   .defaultValue = "all",
                                   .choices = {"all", "any", "count", "main_child"}},
                                  {.id = "count",
                                   .label = "Count",
                                   .help = "How many must succeed, under the count policy.",
                                   .type = FieldType::Int,
                                   .defaultValue = 2,
                                   .min = 1,
                                   .max = 65'535,
                                   .usedIf = {"policy", {"count"}}}}},
        .kind = NodeKind::Composite,
        .chooseCaption = parallelCaption,
        .create = createNode<Parallel>};
}

} // namespace sandtable
