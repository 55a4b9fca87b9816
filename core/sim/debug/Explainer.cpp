#include "sim/debug/Explainer.h"

#include "sim/debug/PlanReport.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// For nodes that fail for a reason of their own. Failing that, what the type's help says of it.
std::string failureOfType(const TypeDescriptor& type) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> reasons{
        {{"cooldown", " is still cooling down"},
         {"chance", " lost its draw"},
         {"run_once", " has had its one run"},
         {"timeout", " ran out of time"},
         {"claim", " found no slot to be had"},
         {"query", " found no candidate that passes"},
         {"plan", " had no possible action, or its planner's end had come"},
         {"heard", " remembers no noise"},
         {"last_known_position", " knows of no enemy"},
         {"switch", " has no branch for its value"},
         {"decide_by_value", " has no branch for its value"}}};
    const auto* found =
        std::ranges::find(reasons, type.id, [](const auto& reason) { return reason.first; });
    if (found != reasons.end()) {
        return std::string(found->second);
    }
    const std::size_t start = type.help.find("Fails if ");
    return start == std::string::npos
               ? " failed"
               : " f" + type.help.substr(start + 1, type.help.find('.', start) - start - 1);
}

} // namespace

Phrase Explainer::namedBranch(std::uint32_t node) const {
    Phrase phrase = named(node);
    if (const std::string name = nameOfBranch(m_graph, node); name != definition(node).name) {
        phrase.text = '"' + name + '"';
    }
    return phrase;
}

void Explainer::whyUnreached(std::uint32_t node) {
    std::uint32_t child = node;
    std::uint32_t parent = m_graph.anatomy(child).parent.value_or(0);
    while (!wasReached(parent) && !m_think[parent].wasRunning && typeOf(child) != "transition" &&
           !isState(child)) {
        child = std::exchange(parent, m_graph.anatomy(parent).parent.value_or(0));
    }
    if (!wasReached(parent) && !isState(parent) && typeOf(parent) != "any_state") {
        whyUnreached(parent);
    } else if (!wasReached(machineOf(child))) {
        whyUnreached(machineOf(child));
    } else if (typeOf(child) == "transition") {
        whyNotTaken(child);
    } else if (isState(child)) {
        if (child != node) {
            m_answer << "it is in the state " << named(child) << ", and ";
        }
        whyNotEntered(child);
    } else {
        whyPassedBy(parent, child);
    }
}

void Explainer::whyPassedBy(std::uint32_t parent, std::uint32_t child) {
    const std::vector<std::uint32_t>& children = m_graph.anatomy(parent).children;
    const bool isAttached = std::ranges::count(children, child) == 0;
    if (isState(parent) && m_think[parent].wasStopped) {
        whyNotEntered(parent);
    } else if (isAttached) {
        m_answer << named(parent) << " had no call for it on this tick";
    } else if (typeOf(parent) == "planner" &&
               typeOf(m_graph.anatomy(parent).parent.value_or(0)) == planType) {
        whyNotPlanned(parent, child);
    } else if (typeOf(parent) == planType && m_think[parent].result == Status::Running) {
        m_answer << named(parent) << " is still searching";
    } else if (m_think[child].score) {
        whyOutscored(parent, child);
    } else if (typeOf(parent) == "parallel") {
        m_answer << "it has ended already under " << named(parent) << ", or that was decided first";
    } else if (std::ranges::any_of(children,
                                   [this](std::uint32_t other) { return wasReached(other); })) {
        whyOutranked(parent, child);
    } else if (m_think[parent].result == Status::Running) {
        m_answer << named(parent) << " is still waiting";
        tellValues(parent);
    } else {
        whyItselfFailed(parent);
    }
}

void Explainer::whyOutranked(std::uint32_t parent, std::uint32_t child) {
    std::uint32_t last = 0;
    for (const std::uint32_t other : m_graph.anatomy(parent).children) {
        last = wasReached(other) ? other : last;
    }
    const std::string& type = typeOf(parent);
    const bool isSequence = type.ends_with("sequence");
    const bool isRunning = m_think[last].result == Status::Running;
    if (m_think[last].wasLocked) {
        m_answer << namedBranch(last) << " cannot be interrupted";
    } else if (const std::uint32_t test = m_graph.anatomy(parent).children.front();
               type == "if_else" && m_think[test].result == Status::Failure) {
        whyFailed(test);
    } else if (!isSequence && !type.ends_with("selector")) {
        m_answer << named(parent) << " chose " << namedBranch(last);
        tellValues(parent);
    } else if (type == "random_selector" || type == "weighted_selector") {
        m_answer << named(parent) << " drew " << namedBranch(last);
    } else if (last > child) {
        m_answer << named(parent) << " had got as far as " << namedBranch(last)
                 << ", and does not look back until that ends";
    } else if (!isSequence) {
        m_answer << namedBranch(last) << " outranks it in " << named(parent)
                 << (isRunning ? ", and is running" : ", and succeeded");
    } else if (isRunning) {
        m_answer << namedBranch(last) << " comes before it, and is still running";
    } else {
        whyFailed(last);
    }
}

void Explainer::whyOutscored(std::uint32_t parent, std::uint32_t child) {
    const auto scoreOf = [this](std::uint32_t task) {
        return shortText(m_think[task].score.value_or(0));
    };
    if (m_think[child].score < 0 && tellClosedGate(child)) {
        return;
    }
    m_answer << namedBranch(child) << " scored " + scoreOf(child);
    tellValues(child);
    for (const std::uint32_t other : m_graph.anatomy(parent).children) {
        if (wasReached(other)) {
            m_answer << ", and " << namedBranch(other) << " outranked it with " + scoreOf(other);
        }
    }
}

void Explainer::whyNotPlanned(std::uint32_t planner, std::uint32_t action) {
    const std::uint32_t plan = m_graph.anatomy(planner).parent.value_or(0);
    const std::vector<PlanReport> reports = reportPlans(m_think.world().brains(), m_think.actor());
    const auto report = std::ranges::find(reports, plan, &PlanReport::index);
    const PlanReport::Branch* choice = report != reports.end() ? report->choice() : nullptr;
    if (choice == nullptr) {
        whyOutranked(planner, action);
        return;
    }
    const auto own =
        std::ranges::find(report->first, definition(action).id, &PlanReport::Branch::node);
    m_answer << namedBranch(plan)
             << fmt::format(" chose \"{}\", with {} visits and a value of {}, while ", choice->name,
                            choice->visits, shortText(choice->value))
             << namedBranch(action);
    if (own != report->first.end()) {
        m_answer << fmt::format(" had {} and {}", own->visits, shortText(own->value));
    } else if (const auto* needs = std::get_if<Binding>(&definition(action).fields["condition"])) {
        m_answer << fmt::format(" needs {}, which was false as it planned", needs->text);
    } else {
        m_answer << " was never tried";
    }
}

void Explainer::whyFailed(std::uint32_t node) {
    constexpr std::size_t mostTold = 3;
    std::vector<std::uint32_t> tried = m_graph.anatomy(node).children;
    std::erase_if(tried, [this](std::uint32_t child) { return !m_think[child].result; });
    const auto failed = [this](std::uint32_t child) {
        return m_think[child].result == Status::Failure;
    };
    const auto culprit = std::ranges::find_if(tried, failed);
    if (tried.size() > 1 && std::ranges::all_of(tried, failed)) {
        m_answer << "every branch of " << named(node) << " failed: ";
        for (std::size_t told = 0; told < std::min(tried.size(), mostTold); ++told) {
            m_answer << (told > 0 ? "; " : "");
            whyFailed(tried[told]);
        }
        m_answer << (tried.size() > mostTold ? "; and so on" : "");
    } else if (culprit != tried.end()) {
        whyFailed(*culprit);
    } else if (typeOf(node) == "invert" && !tried.empty()) {
        m_answer << named(tried.front()) << " succeeded";
        tellValues(tried.front());
        m_answer << ", which " << named(node) << " turns round";
    } else {
        whyItselfFailed(node);
    }
}

void Explainer::whyItselfFailed(std::uint32_t node) {
    const NodeRecord& record = m_think[node];
    if (typeOf(node).starts_with("can_see") && record.sight) {
        m_answer << named(node) << " failed: " << *record.sight;
    } else if (record.hindrance) {
        m_answer << named(node) << " cannot fire: " << *record.hindrance;
    } else if (!tellClosedGate(node)) {
        const TypeDescriptor& type = definition(node).fields.type();
        const bool moveFailed = record.wasRunning && record.move > MoveStatus::Arrived &&
                                type.field("speed") != nullptr;
        m_answer << named(node)
                 << (moveFailed
                         ? fmt::format(" failed, as its move ended {}",
                                       moveStatusNames[static_cast<std::size_t>(record.move)])
                         : failureOfType(type));
        tellValues(node);
    }
}

bool Explainer::tellClosedGate(std::uint32_t node) {
    const NodeRecord& record = m_think[node];
    const auto closed = std::ranges::find_if(record.evidence, &Evidence::isFalse);
    if (closed != record.evidence.end()) {
        m_answer << namedBranch(node) << fmt::format(" needs {}, which is false", closed->text);
        tellParts(node, *closed);
        if (record.sight) {
            m_answer << ", and " << *record.sight;
        }
        return true;
    }
    const std::vector<std::uint32_t>& attached = m_graph.anatomy(node).attachments;
    const auto refusal = std::ranges::find_if(attached, [this](std::uint32_t test) {
        return typeOf(test) == "only_if" && m_think[test].result == Status::Failure;
    });
    if (refusal != attached.end()) {
        whyFailed(*refusal);
    }
    return refusal != attached.end();
}

void Explainer::tellValues(std::uint32_t node) {
    for (const Evidence& evidence : m_think[node].evidence) {
        const bool isOnePart =
            !evidence.parts.empty() && evidence.parts.front().text == evidence.text;
        if (!isOnePart && !evidence.value.empty()) {
            m_answer << fmt::format(", as {} is {}", evidence.text, evidence.value);
        }
        tellParts(node, evidence);
    }
}

void Explainer::tellParts(std::uint32_t node, const Evidence& evidence) {
    const char* joint = ": ";
    for (const Evidence::Part& part : evidence.parts) {
        m_answer << fmt::format("{}{} is {}", std::exchange(joint, ", "), part.text, part.value);
        if (part.key) {
            m_answer << " (";
            tellWriter(node, *part.key);
            m_answer << ")";
        }
    }
}

void Explainer::tellWriter(std::uint32_t node, const KeySeen& key) {
    const World& world = m_think.world();
    const std::vector<NodeTrace>& traces = m_think.traces();
    for (std::size_t place = std::min(m_think[node].tracesBefore, traces.size()); place-- > 0;) {
        if (const NodeTrace& trace = traces[place]; trace.kind == NodeTrace::Kind::Wrote &&
                                                    trace.key.scope == key.place.scope &&
                                                    trace.key.offset == key.place.offset) {
            m_answer << writtenBy(world, trace, world.tick());
            return;
        }
    }
    m_answer << whoChanged(m_history, key, world.tick() - 1, m_work);
}

} // namespace sandtable
