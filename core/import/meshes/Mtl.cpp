#include "import/meshes/Mtl.h"

#include "import/sources/ColourText.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/SourceText.h"
#include "import/sources/TextLines.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

#include <span>

namespace sandtable {
namespace {

using MtlWords = std::span<const std::string_view>;

/// What follows the options, each of which has at least one value. It may have spaces.
std::string textureNamedBy(MtlWords words) {
    while (words.size() > 2 && words.front().starts_with('-')) {
        words = words.subspan(2);
        while (words.size() > 1 && decimalIn(words.front())) {
            words = words.subspan(1);
        }
    }
    return fmt::format("{}", fmt::join(words, " "));
}

void applyMtlNumbers(const std::string& keyword, const std::vector<double>& numbers,
                     Values& values) {
    const double share = std::clamp(numbers.front(), 0.0, 1.0);
    if (keyword == "kd") {
        values["colour"] = colourTextOf(
            numbers.size() < 3 ? Vec3(share) : Vec3(numbers[0], numbers[1], numbers[2]));
    } else if (keyword == "d") {
        values["opacity"] = share;
    } else if (keyword == "pm") {
        values["metallic"] = share;
    } else if (keyword == "pr") {
        values["roughness"] = share;
    } else {
        // The exponent of a highlight runs to 1000.
        values.try_emplace(
            "roughness", roundTo(1 - std::sqrt(std::clamp(numbers.front() / 1000, 0.0, 1.0)), 100));
    }
}

void applyMtlStatement(Draft& draft, const std::string& keyword, MtlWords words,
                       const SourcePlace& place, SceneLook& look) {
    constexpr std::array<std::string_view, 5> numeric{"kd", "d", "pm", "pr", "ns"};
    if (keyword == "map_kd") {
        look.texture = textureNamedBy(words);
        look.place = place;
    } else if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm") {
        warnOfOtherMaps(draft, place);
    } else if (std::ranges::count(numeric, keyword) > 0) {
        std::vector<double> numbers;
        for (const std::string_view word : words) {
            const std::optional<double> number = decimalIn(word);
            if (!number) {
                break;
            }
            numbers.push_back(*number);
        }
        if (numbers.empty()) {
            draft.warn(place, "import.number",
                       fmt::format("The statement {} has no number, and is left out.",
                                   quotedWord(keyword)));
        } else {
            applyMtlNumbers(keyword, numbers, look.values);
        }
    }
}

} // namespace

std::map<std::string, SceneLook> readMtl(Draft& draft, const std::string& reference,
                                         const SourcePlace& place) {
    const std::optional<FilePath> file = findSourceFile(reference, draft.file().parent_path());
    if (!file) {
        draft.warn(
            place, "import.look",
            fmt::format("The materials' file \"{}\" is missing, so the mesh is plain.", reference),
            "Put it there, and import again.");
        return {};
    }
    std::map<std::string, SceneLook> looks;
    SceneLook* look = nullptr;
    for (TextLines lines(SourceText::read(*file).text(), toUtf8(*file)); lines.next();) {
        const std::vector<std::string_view> words = lines.words();
        const std::string keyword = lowerCase(words.front());
        const MtlWords rest(
            words.begin() + 1,
            std::ranges::find_if(words.begin() + 1, words.end(),
                                 [](std::string_view word) { return word.starts_with('#'); }));
        if (keyword == "newmtl") {
            const std::string name = fmt::format("{}", fmt::join(rest, " "));
            look = &(looks[name] = {.name = name,
                                    .values = {{"colour", "#ffffff"}},
                                    .folder = file->parent_path(),
                                    .place = place});
        } else if (look != nullptr) {
            applyMtlStatement(draft, keyword, rest, lines.place(), *look);
        }
    }
    return looks;
}

} // namespace sandtable
