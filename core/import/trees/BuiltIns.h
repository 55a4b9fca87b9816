#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace sandtable {

/// One of BehaviorTree.CPP's nodes that is one of ours under another name.
struct PlainTwin {
    std::string_view tag;
    std::string_view type;
    std::string_view port;  ///< Its one port, if it has one.
    std::string_view field; ///< What that is here: "times", or "duration" for milliseconds.
};

inline constexpr std::array<PlainTwin, 12> plainTwins{
    {{"Sequence", "sequence"},
     {"Fallback", "selector"},
     {"SequenceWithMemory", "memory_sequence"},
     {"ReactiveSequence", "reactive_sequence"},
     {"ReactiveFallback", "reactive_selector"},
     {"IfThenElse", "if_else"},
     {"Inverter", "invert"},
     {"Repeat", "repeat", "num_cycles", "times"},
     {"RetryUntilSuccessful", "retry", "num_attempts", "times"},
     {"Timeout", "timeout", "msec", "duration"},
     {"Delay", "delay", "delay_msec", "duration"},
     {"Sleep", "wait", "msec", "duration"}}};

/// Those that are translated by rules of their own.
inline constexpr auto translatedTags = std::to_array<std::string_view>(
    {"AlwaysFailure", "AlwaysSuccess", "ForceFailure", "ForceSuccess", "KeepRunningUntilFailure",
     "Parallel", "Precondition", "RunOnce", "Script", "ScriptCondition", "SetBlackboard", "SubTree",
     "Switch2", "Switch3", "Switch4", "Switch5", "Switch6", "WhileDoElse"});

/// Those that nothing here matches. They become custom nodes.
inline constexpr auto foreignTags = std::to_array<std::string_view>(
    {"AsyncFallback", "AsyncSequence", "BlackboardCheckBool", "BlackboardCheckDouble",
     "BlackboardCheckInt", "BlackboardCheckString", "LoopBool", "LoopDouble", "LoopInt",
     "LoopString", "ManualSelector", "ParallelAll", "SkipUnlessUpdated", "TryCatch",
     "UnsetBlackboard", "WaitValueUpdate", "WasEntryUpdated"});

inline bool isTranslatedNode(std::string_view tag) {
    return std::ranges::count(plainTwins, tag, &PlainTwin::tag) > 0 ||
           std::ranges::count(translatedTags, tag) > 0;
}

inline bool isLibraryNode(std::string_view tag) {
    return isTranslatedNode(tag) || std::ranges::count(foreignTags, tag) > 0;
}

} // namespace sandtable
