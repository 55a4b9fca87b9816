#include "terrain/CellContent.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

constexpr std::string_view emptyCellText = ".";
constexpr std::string_view sideLetters = "eswn";

bool takeMark(std::string_view& rest, char mark) {
    const bool found = rest.starts_with(mark);
    rest.remove_prefix(found ? 1 : 0);
    return found;
}

bool takeHeight(std::string_view& rest, double lowest, double& height) {
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), height);
    rest.remove_prefix(end - rest.data());
    height += 0.0; // "-0" is 0.
    return error == std::errc() && height >= lowest && height <= CellContent::highest;
}

bool takeRamp(std::string_view& rest, CellContent& content) {
    const std::size_t side = rest.empty() ? std::string_view::npos : sideLetters.find(rest.front());
    if (side == std::string_view::npos) {
        return false;
    }
    rest.remove_prefix(1);
    const bool valid = takeHeight(rest, 0.0, content.rise);
    content.uphill = content.rise > 0 ? static_cast<Side>(side) : Side::East;
    return valid;
}

} // namespace

bool fitsInCellText(std::string_view materialId) {
    return materialId != emptyCellText && materialId.find_first_of(" *@/^") == std::string::npos;
}

std::string toText(const CellContent& content) {
    if (content.isEmpty()) {
        return std::string(emptyCellText);
    }
    std::string text = content.material.text();
    if (content.floor != 0.0) {
        text += fmt::format("@{}", content.floor);
    }
    if (content.rise > 0.0) {
        text += fmt::format("/{}{}", sideLetters[static_cast<int>(content.uphill)], content.rise);
    }
    if (content.wall) {
        text += fmt::format("^{}", *content.wall);
    }
    return text;
}

std::optional<CellContent> parseCellContent(std::string_view text) {
    if (text == emptyCellText) {
        return CellContent();
    }
    const std::string_view material = text.substr(0, text.find_first_of("@/^"));
    std::string_view rest = text.substr(material.size());
    CellContent content{Id(std::string(material))};
    const bool valid =
        !material.empty() && fitsInCellText(material) &&
        (!takeMark(rest, '@') || takeHeight(rest, -CellContent::highest, content.floor)) &&
        (!takeMark(rest, '/') || takeRamp(rest, content)) &&
        (!takeMark(rest, '^') || takeHeight(rest, 0.0, content.wall.emplace())) && rest.empty();
    return valid ? std::optional(content) : std::nullopt;
}

} // namespace sandtable
