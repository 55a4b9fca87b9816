#include "import/levels/SourceSpace.h"

#include "base/CommonFields.h"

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

} // namespace sandtable
