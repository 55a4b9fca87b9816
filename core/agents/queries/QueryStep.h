#pragma once

#include "agents/NodeFields.h"

namespace sandtable {

/// One actor putting one query.
struct Asking {
    Tick& tick;
    /// In a preview, it stands for a place that is not known until play.
    std::optional<Vec3> probe;
    mutable bool usedProbe = false;

    AgentContext context() const { return AgentContext::of(tick); }
    Vec3 place(const Input& input) const {
        const Vec3 value = tick.read<Vec3>(input);
        if (!probe || input.isConstant() || value != Vec3(0.0)) {
            return value;
        }
        usedProbe = true;
        return *probe;
    }
};

/// Hangs below a Query, which calls it. It is never ticked.
class QueryStep : public Node {
public:
    using Node::Node;

    /// Completes a step's type.
    static NodeType describe(NodeType type);

private:
    Status tick(Tick& /*tick*/) const final { return Status::Success; }
};

/// Offers the candidates.
class Generator : public QueryStep {
public:
    explicit Generator(NodeSetup& setup)
        : QueryStep(setup), m_centre(setup.input("centre")), m_radius(setup.input("radius")) {}

    /// With the "centre" and the "radius" before the step's own fields.
    static NodeType describe(NodeType type, double radius);
    /// It may stop once there are as many as a query can have.
    virtual void generate(const Asking& asking, std::vector<Candidate>& candidates) const = 0;

protected:
    Vec3 centre(const Asking& asking) const { return asking.place(m_centre); }
    double radius(const Asking& asking) const { return asking.tick.read<double>(m_radius); }
    /// Adds the floor at a point, if the actor could stand there.
    static void offerFloor(const Asking& asking, const Vec3& point,
                           std::vector<Candidate>& candidates);

private:
    Input m_centre;
    Input m_radius;
};

/// Measures each candidate, to drop those outside a range, to rank the rest, or both.
class QueryTest : public QueryStep {
public:
    /// Dearer tests come later, when there are fewer candidates left. The order changes no result.
    enum class Cost : std::uint8_t { Arithmetic, Ray, Search };

    QueryTest(NodeSetup& setup, Cost cost);

    /// With the fields that all tests end on. `range` gives the unit, limits and default of "most".
    static NodeType describe(NodeType type, const FieldDescriptor& range, bool prefersHigh);
    /// For one that measures 1 or 0, and wants 1.
    static NodeType describeYesOrNo(NodeType type);
    /// `what` is the measure's name.
    static std::string caption(const Fields& fields, const std::string& what);

    /// Nothing drops the candidate, whatever the test is used for.
    virtual std::optional<double> measure(const Asking& asking,
                                          const Candidate& candidate) const = 0;

    Cost cost() const { return m_cost; }
    bool admits(const Asking& asking, double value) const;
    /// 0 if it only filters.
    double weight(const Asking& asking) const {
        return m_scores ? asking.tick.read<double>(m_weight) : 0.0;
    }
    bool prefersHigh() const { return m_prefersHigh; }

private:
    Cost m_cost;
    bool m_filters;
    bool m_scores;
    bool m_prefersHigh = true;
    std::optional<std::pair<Input, Input>> m_range;
    Input m_weight;
};

} // namespace sandtable
