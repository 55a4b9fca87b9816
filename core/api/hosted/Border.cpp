#include "api/hosted/Border.h"

#include "base/Text.h"

#include <fmt/format.h>

#include <array>

namespace sandtable {
namespace {

/// Plain bytes: noting a failure must not allocate, and MinGW cannot destroy a thread's own
/// objects.
struct LatestFailure {
    std::array<char, 16'384> message;
    std::array<char, 1024> path;
};

thread_local LatestFailure latestFailure{};

void keep(std::span<char> room, std::string_view text) {
    std::size_t size = std::min(text.size(), room.size() - 1);
    // Not in the middle of a character.
    while (size < text.size() && size > 0 && (static_cast<unsigned char>(text[size]) >> 6U) == 2) {
        --size;
    }
    room[text.copy(room.data(), size)] = '\0';
}

} // namespace

st_result noteFailure(st_result result, const char* message, const char* path) noexcept {
    keep(latestFailure.message, message);
    keep(latestFailure.path, path);
    return result;
}

// When a struct grows, its earlier sizes must be accepted here, and its new members left alone.
void requireSize(std::size_t given, std::size_t known, const char* name) {
    if (given != known) {
        throw Refusal(ST_ERROR_ARGUMENT,
                      fmt::format("The `size` of `{}` is {}, but should be the sizeof its struct, "
                                  "which is {} in this version of the library.",
                                  name, given, known));
    }
}

void refuseName(std::string_view what, std::string_view name,
                const std::vector<std::string>& known) {
    throw Refusal(ST_ERROR_NOT_FOUND, fmt::format("There is no {} \"{}\"{}.", what,
                                                  toValidUtf8(name), suggestionFor(name, known)));
}

} // namespace sandtable

const char* st_error_message() {
    return sandtable::latestFailure.message.data();
}

const char* st_error_path() {
    return sandtable::latestFailure.path.data();
}

const char* st_version() {
    return SANDTABLE_VERSION;
}
