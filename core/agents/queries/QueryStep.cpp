#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

FieldCondition whenScoring() {
    return {"use", {"score", "both"}};
}

FieldDescriptor testUseField(const char* initial) {
    FieldDescriptor field =
        choiceField("use", "Use", "Rank the candidates, drop those that fail, or both.",
                    {"score", "filter", "both"});
    field.defaultValue = initial;
    return field;
}

FieldDescriptor testWeightField() {
    return onlyIf(whenScoring(),
                  bindable(numberField("weight", "Weight", "Its share among the tests that score.",
                                       1, "×", 1000)));
}

} // namespace

NodeType QueryStep::describe(NodeType type) {
    type.descriptor.category = "Queries";
    type.kind = NodeKind::Branch;
    type.mostChildren = 0;
    return type;
}

NodeType Generator::describe(NodeType type, double radius) {
    std::vector<FieldDescriptor>& fields = type.descriptor.fields;
    fields.insert(
        fields.begin(),
        {placeField("centre", "Centre", "Where to look round.", "position(self)"),
         bindable(numberField("radius", "Radius", "How far from there.", radius, "m", 10'000))});
    return QueryStep::describe(std::move(type));
}

void Generator::offerFloor(const Asking& asking, const Vec3& point,
                           std::vector<Candidate>& candidates) {
    if (const std::optional<Vec3> floor =
            asking.context().host().floorAt(asking.tick.actor(), point)) {
        candidates.push_back({*floor});
    }
}

QueryTest::QueryTest(NodeSetup& setup, Cost cost)
    : QueryStep(setup), m_cost(cost), m_filters(setup.fields()["use"] != Value("score")),
      m_scores(setup.fields()["use"] != Value("filter")), m_weight(setup.input("weight")) {
    if (setup.type().descriptor.field("prefer") == nullptr) {
        return;
    }
    m_prefersHigh = setup.fields()["prefer"] == Value("high");
    const auto& [least, most] = m_range.emplace(setup.input("least"), setup.input("most"));
    if (m_filters && least.isConstant() && most.isConstant() &&
        least.expression.constant.x > most.expression.constant.x) {
        setup.warn("node.empty_range", "has a least above its most, so nothing passes it");
    }
}

bool QueryTest::admits(const Asking& asking, double value) const {
    if (!m_filters || !m_range) {
        return !m_filters || value != 0;
    }
    return value >= asking.tick.read<double>(m_range->first) &&
           value <= asking.tick.read<double>(m_range->second);
}

NodeType QueryTest::describe(NodeType type, const FieldDescriptor& range, bool prefersHigh) {
    const FieldCondition filters{"use", {"filter", "both"}};
    FieldDescriptor prefer = choiceField(
        "prefer", "Prefer", "Which end scores 1. The other end scores 0.", {"low", "high"});
    prefer.defaultValue = prefersHigh ? "high" : "low";
    type.descriptor.fields.insert(
        type.descriptor.fields.end(),
        {testUseField("score"),
         onlyIf(filters, bindable(numberField("least", "At least", "Less is dropped.", 0,
                                              range.unit, range.max, range.min))),
         onlyIf(filters, bindable(numberField("most", "At most", "More is dropped.",
                                              std::get<double>(range.defaultValue), range.unit,
                                              range.max, range.min))),
         onlyIf(whenScoring(), prefer), testWeightField()});
    return QueryStep::describe(std::move(type));
}

NodeType QueryTest::describeYesOrNo(NodeType type) {
    type.descriptor.fields.insert(type.descriptor.fields.end(),
                                  {testUseField("filter"), testWeightField()});
    return QueryStep::describe(std::move(type));
}

std::string QueryTest::caption(const Fields& fields, const std::string& what) {
    const std::string lead = fields["prefer"] == Value("high") ? "Most " : "Least ";
    return (fields["use"] == Value("filter") ? "Keep " : lead) + what +
           (fields["use"] == Value("score") ? "" : ": {least} to {most}");
}

} // namespace sandtable
