#pragma once

#include <tl/expected.hpp>

#include <string>
#include <string_view>

namespace sandtable {

/// Or a clause that says why not.
using Unpacked = tl::expected<std::string, std::string>;

/// White space is passed over.
Unpacked fromBase64(std::string_view text);

/// `method` is "zlib", "gzip" or "zstd". It stops one byte past `mostBytes`, so the cost of a bomb
/// is that of an honest file.
Unpacked decompress(std::string_view bytes, std::string_view method, std::size_t mostBytes);

} // namespace sandtable
