// sandtable-fuzz --list
// sandtable-fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's arguments]
#include "base/Files.h"
#include "tests/fuzz/Mutation.h"
#include "tests/fuzz/Targets.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <optional>

namespace {

const sandtable::FuzzTarget* chosen = nullptr;

std::optional<std::string_view> optionIn(std::span<char*> arguments, std::string_view name) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(name)) {
            return argument.substr(name.size());
        }
    }
    return std::nullopt;
}

void writeSeeds(const sandtable::FilePath& folder) {
    sandtable::Seeds seeds = chosen->seeds();
    if (!chosen->corpus.empty()) {
        std::ranges::move(sandtable::corpusSeeds(chosen->corpus), std::back_inserter(seeds));
    }
    for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
        std::ofstream(folder / ("seed" + std::to_string(seed)), std::ios::binary) << seeds[seed];
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): they are
// libFuzzer's.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::span arguments(*argv, *argc);
    for (const sandtable::FuzzTarget& target : sandtable::fuzzTargets()) {
        if (optionIn(arguments, "--list")) {
            std::cout << target.name << '\n';
        } else if (optionIn(arguments, "--target=") == target.name) {
            chosen = &target;
        }
    }
    if (chosen == nullptr) {
        std::cerr << "Choose a target with --target=NAME.\n";
        std::exit(optionIn(arguments, "--list") ? 0 : 2);
    }
    if (const auto folder = optionIn(arguments, "--seeds=")) {
        writeSeeds(sandtable::pathFromUtf8(*folder));
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->take({reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
    sandtable::SplitMix64 random(seed);
    if (random.next() % 4 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    const std::string text = sandtable::mutateToken({data, data + size}, random).substr(0, room);
    std::ranges::copy(text, data);
    return text.size();
}

} // extern "C"
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
