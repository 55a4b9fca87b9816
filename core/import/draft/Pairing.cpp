#include "import/draft/Pairing.h"

#include <fmt/format.h>

namespace sandtable {

std::vector<std::optional<std::size_t>> pairUp(const std::vector<Likeness>& before,
                                               const std::vector<Likeness>& now) {
    std::vector<std::optional<std::size_t>> places(now.size());
    std::vector<bool> isTaken(before.size());
    for (std::size_t mark = 0; !now.empty() && mark < now.front().size(); ++mark) {
        std::map<std::string_view, std::vector<std::size_t>> waiting; // The first at the back.
        for (std::size_t old = before.size(); old-- > 0;) {
            if (!isTaken[old]) {
                waiting[before[old][mark]].push_back(old);
            }
        }
        for (std::size_t place = 0; place < now.size(); ++place) {
            if (std::vector<std::size_t>& alike = waiting[now[place][mark]];
                !places[place] && !alike.empty()) {
                places[place] = alike.back();
                isTaken[alike.back()] = true;
                alike.pop_back();
            }
        }
    }
    return places;
}

std::string markOf(const Properties& properties) {
    std::string mark;
    for (const auto& [field, value] : properties.values) {
        mark += fmt::format("{}={};", field, quotedText(value));
    }
    return mark + '\n';
}

} // namespace sandtable
