#include "import/trees/Script.h"
#include "import/trees/Translation.h"

#include <functional>

namespace sandtable {
namespace {

Branch over(const char* type, Branch first, Branch second) {
    Branch parent = branchOf(type);
    parent.children.push_back(std::move(first));
    parent.children.push_back(std::move(second));
    return parent;
}

/// The whole succeeds if `test` holds, or else it fails unless `test` holds.
Branch withPrecondition(const Value& test, bool succeeds, bool keepsAsking, Branch branch) {
    if (!succeeds && !keepsAsking) {
        Branch guard = branchOf("guard", {{"condition", test}, {"aborts", "nothing"}});
        guard.children.push_back(std::move(branch));
        return guard;
    }
    const char* selector = keepsAsking ? "reactive_selector" : "selector";
    return over(succeeds ? selector : "reactive_sequence", branchOf("condition", {{"value", test}}),
                std::move(branch));
}

Branch withPostcondition(std::string_view name, const std::vector<GraphNode>& effects,
                         Branch branch) {
    const Branch failing = branchOf("force_result", {{"result", "failure"}}, {inSequence(effects)});
    if (name == "_onFailure") {
        return over("selector", std::move(branch), failing);
    }
    Branch whole =
        over(name == "_post" ? "if_else" : "sequence", std::move(branch), inSequence(effects));
    if (name == "_post") {
        whole.children.push_back(failing);
    }
    return whole;
}

} // namespace

std::optional<std::vector<Wrapper>> translateConditions(const Translation& translation,
                                                        const XmlNode& source,
                                                        std::string_view parentType) {
    const auto& attributes = source.attributes;
    TreeScope& scope = translation.scope;
    // A skipped child is passed over, as one that succeeds is by a sequence, or one that fails by a
    // fallback. They differ when all the children are skipped.
    const bool skipSucceeds = !parentType.ends_with("Fallback");
    bool isWhole = !attributes.contains("_onHalted");
    // From the innermost to the outermost. The library asks in the opposite order.
    std::vector<Wrapper> wrappers;
    for (const std::string_view name : {"_while", "_skipIf", "_successIf", "_failureIf"}) {
        const std::string* script = findIn(attributes, std::string(name));
        const std::optional<Term> question =
            script != nullptr ? scope.condition(*script) : std::nullopt;
        const bool skips = name == "_while" || name == "_skipIf";
        isWhole &= script == nullptr || (question && (!skips || translation.approximatesSkips));
        if (question) {
            const bool succeeds = skips ? skipSucceeds : name == "_successIf";
            const Value test =
                scope.fieldFor(succeeds == (name == "_while") ? negated(*question) : *question);
            wrappers.emplace_back(
                std::bind_front(withPrecondition, test, succeeds, name == "_while"));
        }
    }
    for (const std::string_view name : {"_onSuccess", "_onFailure", "_post"}) {
        const std::string* script = findIn(attributes, std::string(name));
        const auto effects = script != nullptr ? scope.effects(*script) : std::nullopt;
        isWhole &= script == nullptr || effects;
        if (effects) {
            wrappers.emplace_back(std::bind_front(withPostcondition, name, *effects));
        }
    }
    if (const std::string* script = findIn(attributes, "_onHalted")) {
        scope.effects(*script); // So that its keys are declared.
    }
    return isWhole ? std::optional(std::move(wrappers)) : std::nullopt;
}

} // namespace sandtable
