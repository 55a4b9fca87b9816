#include "import/trees/BuiltIns.h"

#include "import/sources/Words.h"
#include "import/trees/Script.h"
#include "import/trees/Translation.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct BuiltInTranslator {
    TreeScope& scope;
    const TreeModels& models;
    const XmlNode& source;
    std::map<std::string, std::string>& attributes;
    std::vector<Branch>& children;

    std::optional<Branch> translate() {
        const std::string& tag = source.type;
        if (const auto* twin = std::ranges::find(plainTwins, tag, &PlainTwin::tag);
            twin != plainTwins.end()) {
            return plain(*twin);
        }
        if (tag.starts_with("Always")) {
            return with("condition", {{"value", tag == "AlwaysSuccess"}});
        }
        if (tag.starts_with("Force")) {
            return with("force_result",
                        {{"result", tag == "ForceSuccess" ? "success" : "failure"}});
        }
        if (tag.starts_with("Switch")) {
            return decideByValue();
        }
        using Rule = std::optional<Branch> (BuiltInTranslator::*)();
        const std::map<std::string_view, Rule> rules{
            {"KeepRunningUntilFailure", &BuiltInTranslator::keepRunning},
            {"Parallel", &BuiltInTranslator::parallel},
            {"Precondition", &BuiltInTranslator::precondition},
            {"RunOnce", &BuiltInTranslator::runOnce},
            {"Script", &BuiltInTranslator::script},
            {"ScriptCondition", &BuiltInTranslator::scriptCondition},
            {"SetBlackboard", &BuiltInTranslator::setBlackboard},
            {"WhileDoElse", &BuiltInTranslator::whileDoElse}};
        return rules.contains(tag) ? (this->*rules.at(tag))() : std::nullopt;
    }

    std::string take(std::string_view name, const char* fallback = "") {
        auto taken = attributes.extract(std::string(name));
        return taken.empty() ? fallback : taken.mapped();
    }

    Branch with(std::string_view type, Values fields = {}) {
        return branchOf(std::string(type), std::move(fields), std::move(children));
    }

    std::optional<Branch> plain(const PlainTwin& twin) {
        if (twin.port.empty()) {
            return with(twin.type);
        }
        const std::string text = take(twin.port);
        const std::optional<Value> value =
            twin.field == "times" ? timesFrom(text) : secondsFrom(text, twin.type == "timeout");
        return value ? std::optional(with(twin.type, {{std::string(twin.field), *value}}))
                     : std::nullopt;
    }

    /// Their -1 is for ever, as our 0 is. Their 0 never runs the child.
    std::optional<Value> timesFrom(const std::string& text) {
        if (const std::optional<std::string> key = keyIn(text)) {
            return scope.number(*key, FieldType::Int);
        }
        const std::int32_t times =
            std::get<std::int32_t>(valueFromText(text, {FieldType::Int}).value_or(0));
        return times == -1 || times > 0 ? std::optional<Value>(std::max(times, 0)) : std::nullopt;
    }

    /// Their Timeout of 0 has no limit.
    std::optional<Value> secondsFrom(const std::string& text, bool isTimeout) {
        if (const std::optional<std::string> key = keyIn(text)) {
            const std::optional<Binding> milliseconds = scope.number(*key, FieldType::Float);
            return milliseconds ? std::optional<Value>(Binding{milliseconds->text + " / 1000"})
                                : std::nullopt;
        }
        const double milliseconds = decimalIn(text).value_or(-1);
        return milliseconds > 0 || (milliseconds == 0 && !isTimeout)
                   ? std::optional<Value>(milliseconds / 1000)
                   : std::nullopt;
    }

    /// It fails when its child does, where our Until Failure succeeds.
    std::optional<Branch> keepRunning() { return with("repeat", {{"times", 0}}); }

    std::optional<Branch> parallel() {
        const auto all = static_cast<int>(children.size());
        const auto count = [&](const std::string& text) {
            const int number = numberIn<int>(trimmed(text)).value_or(0);
            return number < 0 ? all + number + 1 : number;
        };
        const int successes = count(take("success_count", "-1"));
        const std::string failures = take("failure_count", "1");
        if (successes < 1 || successes > all) {
            return std::nullopt;
        }
        // Ours fails only when it can no longer succeed.
        if (count(failures) <= all - successes) {
            attributes["failure_count"] = failures;
        }
        if (successes == all || successes == 1) {
            return with("parallel", {{"policy", successes == all ? "all" : "any"}});
        }
        return with("parallel", {{"policy", "count"}, {"count", successes}});
    }

    std::optional<Branch> precondition() {
        const std::optional<Term> question = scope.condition(take("if"));
        const std::string otherwise = take("else", "FAILURE");
        if (question && otherwise == "FAILURE") {
            return with("guard", {{"condition", scope.fieldFor(*question)}, {"aborts", "nothing"}});
        }
        if (!question || otherwise != "SUCCESS") {
            return std::nullopt;
        }
        children.insert(children.begin(),
                        branchOf("condition", {{"value", scope.fieldFor(negated(*question))}}));
        return with("selector");
    }

    /// Ours gives the same result again, which theirs does only if it is told not to skip.
    std::optional<Branch> runOnce() {
        if (const std::string skips = take("then_skip", "true");
            valueFromText(skips, {}) != Value(false)) {
            attributes["then_skip"] = skips;
        }
        return with("run_once");
    }

    std::optional<Branch> script() {
        const auto effects = scope.effects(take("code"));
        return effects && children.empty() ? std::optional(inSequence(*effects)) : std::nullopt;
    }

    std::optional<Branch> scriptCondition() {
        const std::optional<Term> question = scope.condition(take("code"));
        return question ? std::optional(with("condition", {{"value", scope.fieldFor(*question)}}))
                        : std::nullopt;
    }

    std::optional<Branch> setBlackboard() {
        const std::string key = take("output_key");
        const std::string text = take("value");
        // In braces, it would name a key that holds the name. People mean the key itself.
        const std::optional<GraphNode> node =
            key.empty() ? std::nullopt : scope.assignment(keyIn(key).value_or(key), text);
        return node ? std::optional(with("set", node->fields.values)) : std::nullopt;
    }

    std::optional<Branch> whileDoElse() {
        if (children.size() < 2 || children.size() > 3 ||
            !models.isCondition(source.children.front()) || !children.front().children.empty()) {
            return std::nullopt;
        }
        children.front() = branchOf("only_if", {}, {children.front()});
        return with("decide");
    }

    std::optional<Branch> decideByValue() {
        const std::optional<std::string> key = keyIn(take("variable"));
        const std::size_t cases = source.type.back() - '0';
        if (!key || children.size() != cases + 1) {
            return std::nullopt;
        }
        const Binding variable = scope.read(*key);
        std::vector<Value> values;
        for (std::size_t number = 1; number <= cases; ++number) {
            const std::optional<Value> value =
                scope.passed(take(fmt::format("case_{}", number)), {"in", scope.slotOf(*key)});
            if (!value) {
                return std::nullopt;
            }
            values.push_back(*value);
        }
        for (std::size_t index = 0; index < cases; ++index) {
            Branch branch = branchOf("case", {{"equals", values[index]}});
            branch.children.push_back(std::move(children[index]));
            children[index] = std::move(branch);
        }
        return with("decide_by_value", {{"value", variable}});
    }
};

} // namespace

std::optional<Branch> translateBuiltIn(const Translation& translation, const XmlNode& source,
                                       std::map<std::string, std::string>& attributes,
                                       std::vector<Branch>& children) {
    return BuiltInTranslator{translation.scope, translation.models, source, attributes, children}
        .translate();
}

} // namespace sandtable
