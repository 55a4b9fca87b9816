#include "import/meshes/GltfParts.h"

#include "import/sources/Unpack.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {

const Json& gltfItem(const Json& file, std::string_view list, const Json& index) {
    const Json::Array& items = LooseReader::list(file, list);
    if (index.asInt(0) >= std::ssize(items)) {
        index.fail(fmt::format("is not one of the {}", list));
    }
    return items[index.asInt()];
}

std::string withoutEscapes(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string digits(uri.substr(at + 1, 2));
        const char* end = digits.data() + digits.size();
        unsigned code = 0;
        const bool isEscape = uri[at] == '%' && digits.size() == 2 &&
                              std::from_chars(digits.data(), end, code, 16).ptr == end;
        path += isEscape ? static_cast<char>(code) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return path;
}

std::string bytesOfDataUri(const Json& uri) {
    const std::string_view text = uri.asString();
    Unpacked bytes = fromBase64(text.substr(text.find(',') + 1));
    if (!bytes) {
        uri.fail("is not base64");
    }
    return std::move(*bytes);
}

} // namespace sandtable
