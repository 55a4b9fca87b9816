#include "project/teamwork/TokenRows.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace sandtable {
namespace {

/// False if a count is not a number from 1.
template <class Visit>
bool forEachRun(std::string_view text, const Visit& visit) {
    for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::string_view run = text.substr(start, text.find(' ', start) - start);
        const std::size_t star = run.find('*');
        int length = 1;
        if (star != std::string_view::npos) {
            const char* end = run.data() + run.size();
            const auto [stopped, error] = std::from_chars(run.data() + star + 1, end, length);
            if (star == 0 || error != std::errc() || stopped != end || length < 1) {
                return false;
            }
        }
        visit(run.substr(0, star), length);
        start = text.find_first_not_of(' ', start + run.size());
    }
    return true;
}

void collectGrids(const Json& json, GridSize size, JsonPath& path, std::vector<JsonPath>& grids) {
    for (const auto& [key, value] : json.asObject()) {
        path.push_back(key);
        if (key == "rows" && isGridOrAbsent(&value, size)) {
            grids.push_back(path);
        } else if (value.is<Json::Object>()) {
            collectGrids(value, size, path, grids);
        }
        path.pop_back();
    }
}

std::string spanOf(std::string_view noun, int first, int last) {
    return first == last ? fmt::format("{} {}", noun, first)
                         : fmt::format("{}s {} to {}", noun, first, last);
}

} // namespace

GridSize sizeOfLevel(const Json* level) {
    return level == nullptr ? GridSize()
                            : GridSize{level->at("width").asInt(), level->at("height").asInt()};
}

bool isGridOrAbsent(const Json* rows, GridSize size) {
    if (rows == nullptr) {
        return true;
    }
    const auto fits = [&](const Json& row) {
        std::int64_t width = 0;
        return row.is<std::string>() &&
               forEachRun(row.asString(), [&](std::string_view, int length) { width += length; }) &&
               width == size.width;
    };
    return size.height > 0 && rows->is<Json::Array>() &&
           std::ssize(rows->asArray()) == size.height && std::ranges::all_of(rows->asArray(), fits);
}

std::vector<JsonPath> gridsOf(const Json& level) {
    std::vector<JsonPath> grids;
    JsonPath path;
    collectGrids(level, sizeOfLevel(&level), path, grids);
    return grids;
}

std::string_view rowText(const Json* rows, int row) {
    if (rows == nullptr || row >= std::ssize(rows->asArray())) {
        return {};
    }
    return rows->asArray()[row].asString();
}

TokenRow expandRow(std::string_view text, int width) {
    TokenRow cells;
    cells.reserve(width);
    forEachRun(text, [&](std::string_view token, int length) {
        cells.insert(cells.end(), std::min<std::size_t>(length, width - cells.size()), token);
    });
    cells.resize(width, emptyToken);
    return cells;
}

std::string compressRow(const TokenRow& cells) {
    std::string text;
    for (auto start = cells.begin(); start != cells.end();) {
        const auto end =
            std::find_if(start, cells.end(), [&](std::string_view cell) { return cell != *start; });
        text += text.empty() ? "" : " ";
        text += *start;
        text += end - start > 1 ? fmt::format("*{}", end - start) : "";
        start = end;
    }
    return text;
}

void CellTally::add(int column, int row) {
    ++m_count;
    m_left = std::min(m_left, column);
    m_right = std::max(m_right, column);
    m_top = std::min(m_top, row);
    m_bottom = std::max(m_bottom, row);
}

std::string CellTally::amount() const {
    return fmt::format("{} cell{}", m_count, m_count == 1 ? "" : "s");
}

std::string CellTally::place() const {
    return spanOf("column", m_left, m_right) + ", " + spanOf("row", m_top, m_bottom);
}

} // namespace sandtable
