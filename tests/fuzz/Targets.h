#pragma once

#include <span>
#include <string>
#include <vector>

namespace sandtable {

using Seeds = std::vector<std::string>;

struct FuzzTarget {
    std::string_view name;
    /// Whether the input was accepted. It throws if what it accepted breaks a promise.
    bool (*take)(std::string_view input);
    /// Inputs that it accepts.
    Seeds (*seeds)();
    /// The folder of the corpus with more of them, if there is one.
    std::string_view corpus;
};

std::span<const FuzzTarget> fuzzTargets();

Seeds projectSeeds();
Seeds bundleSeeds();
Seeds expressionSeeds();
Seeds recordingSeeds();
Seeds traceSeeds();
Seeds tiledSeeds();
Seeds ldtkSeeds();
Seeds treeSeeds();
Seeds actorSeeds();
Seeds gridSeeds();
Seeds meshSeeds();
Seeds motionSeeds();
/// Its small files. Not all of them are accepted.
Seeds corpusSeeds(std::string_view folder);

/// The export that every fuzzed recording holds.
const std::string& recordedBundle();

} // namespace sandtable
