#include "import/levels/SourceSpace.h"

#include "base/CommonFields.h"

#include <fmt/format.h>

namespace sandtable {

SourceSpace SourceSpace::asked(Draft& draft) const {
    constexpr double smallest = 0.0001;
    constexpr double largest = 1000;
    const FieldDescriptor scale =
        numberField("scale", "Scale", "Metres for each of the file's units.",
                    metresPerUnit >= smallest && metresPerUnit <= largest ? metresPerUnit : 1.0,
                    "m", largest, smallest);
    FieldDescriptor up =
        choiceField("up", "Up axis", "The file's axis that points up.", {"y", "z"});
    up.defaultValue = isZUp ? "z" : "y";
    return {std::get<double>(draft.ask(scale)), draft.ask(up) == Value("z")};
}

void requireNearOrigin(const Vec3& point, std::string_view what, const SourcePlace& place) {
    if (!glm::all(glm::lessThanEqual(glm::abs(point), Vec3(maxCoordinate)))) {
        place.refuse("limit.coordinate",
                     fmt::format("{} is at ({}, {}, {}), past the limit of {} m from the origin.",
                                 what, point.x, point.y, point.z, maxCoordinate),
                     "If the file is not in metres, set the option scale.");
    }
}

} // namespace sandtable
