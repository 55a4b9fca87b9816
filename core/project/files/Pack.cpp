#include "project/files/Pack.h"

#include "base/Hash.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

std::string packHeader(std::string_view body) {
    return fmt::format("sandtable pack 1 {:016x}\n", hashOf(body));
}

/// Takes "LENGTH:BYTES\n" off the front.
std::optional<std::string> takePackedString(std::string_view& bytes) {
    std::size_t length = 0;
    const auto [colon, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), length);
    const std::size_t start = colon - bytes.data() + 1;
    if (error != std::errc() || start > bytes.size() || length >= bytes.size() - start) {
        return std::nullopt;
    }
    std::string taken(bytes.substr(start, length));
    bytes.remove_prefix(start + length + 1);
    return taken;
}

} // namespace

std::string writePack(const Pack& pack) {
    std::string body;
    for (const auto& [name, bytes] : pack) {
        body += fmt::format("{}:{}\n{}:{}\n", name.size(), name, bytes.size(), bytes);
    }
    return packHeader(body) + body;
}

std::optional<Pack> readPack(std::string_view bytes) {
    std::string_view body = bytes.substr(bytes.find('\n') + 1);
    if (!bytes.starts_with(packHeader(body))) {
        return std::nullopt;
    }
    Pack pack;
    while (!body.empty()) {
        std::optional<std::string> name = takePackedString(body);
        std::optional<std::string> value = takePackedString(body);
        if (!name || !value) {
            return std::nullopt;
        }
        pack.emplace(std::move(*name), std::move(*value));
    }
    return pack;
}

} // namespace sandtable
