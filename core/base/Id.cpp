#include "base/Id.h"

#include <algorithm>
#include <array>
#include <random>

namespace sandtable {
namespace {

bool isWindowsDeviceName(std::string_view name) {
    constexpr std::array<std::string_view, 4> plain{"con", "prn", "aux", "nul"};
    const bool numbered = name.size() == 4 && name[3] >= '0' && name[3] <= '9' &&
                          (name.starts_with("com") || name.starts_with("lpt"));
    return numbered || std::ranges::find(plain, name) != plain.end();
}

} // namespace

Id Id::random() {
    constexpr std::string_view alphabet = "0123456789abcdefghijklmnopqrstuvwxyz";
    std::random_device device;
    std::string text(10, '0');
    for (char& letter : text) {
        letter = alphabet[device() % alphabet.size()];
    }
    return Id(text);
}

Id Id::fromName(std::string_view name) {
    constexpr std::size_t longest = 40;
    std::string text;
    for (const char letter : name.substr(0, longest)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            text += letter;
        } else if (letter >= 'A' && letter <= 'Z') {
            text += static_cast<char>(letter - 'A' + 'a');
        } else if (!text.empty() && text.back() != '-') {
            text += '-';
        }
    }
    if (text.ends_with('-')) {
        text.pop_back();
    }
    return text.empty() || isWindowsDeviceName(text) ? random() : Id(text);
}

} // namespace sandtable
