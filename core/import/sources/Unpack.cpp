#include "import/sources/Unpack.h"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

namespace sandtable {
namespace {

/// Lengthens `bytes`, and gives the new room.
std::size_t addRoom(std::string& bytes, std::size_t mostBytes) {
    const std::size_t room =
        std::min(std::max<std::size_t>(bytes.size(), 4096), mostBytes + 1 - bytes.size());
    bytes.resize(bytes.size() + room);
    return room;
}

Unpacked inflateAll(std::string_view packed, std::size_t mostBytes) {
    constexpr int eitherHeader = MAX_WBITS + 32;
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size())};
    int status = inflateInit2(&stream, eitherHeader);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
    std::string bytes;
    while (status == Z_OK && bytes.size() <= mostBytes) {
        stream.avail_out = static_cast<uInt>(addRoom(bytes, mostBytes));
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + bytes.size() - stream.avail_out);
        status = inflate(&stream, Z_NO_FLUSH);
        bytes.resize(bytes.size() - stream.avail_out);
    }
    if (status != Z_OK && status != Z_STREAM_END) {
        return tl::unexpected(fmt::format("it cannot be decompressed ({})",
                                          stream.msg != nullptr ? stream.msg : "it is cut short"));
    }
    return bytes;
}

Unpacked unzstdAll(std::string_view packed, std::size_t mostBytes) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    std::string bytes;
    for (std::size_t wanted = 1; wanted != 0 && bytes.size() <= mostBytes;) {
        const std::size_t room = addRoom(bytes, mostBytes);
        ZSTD_outBuffer output{bytes.data() + bytes.size() - room, room, 0};
        wanted = ZSTD_decompressStream(context.get(), &output, &input);
        const bool hasFailed = ZSTD_isError(wanted) != 0;
        if (hasFailed || (wanted != 0 && input.pos == input.size && output.pos < room)) {
            return tl::unexpected(
                fmt::format("it cannot be decompressed ({})",
                            hasFailed ? ZSTD_getErrorName(wanted) : "it is cut short"));
        }
        bytes.resize(bytes.size() - room + output.pos);
    }
    return bytes;
}

} // namespace

Unpacked fromBase64(std::string_view text) {
    static constexpr auto digits = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (std::size_t digit = 0; digit < alphabet.size(); ++digit) {
            table[static_cast<unsigned char>(alphabet[digit])] = static_cast<int>(digit);
        }
        return table;
    }();
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char letter : text) {
        const int digit = digits[static_cast<unsigned char>(letter)];
        if (digit < 0) {
            if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos) {
                return tl::unexpected<std::string>("it is not base64");
            }
            continue;
        }
        bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>((bits >> held) & 0xffU);
        }
    }
    return bytes;
}

Unpacked decompress(std::string_view bytes, std::string_view method, std::size_t mostBytes) {
    if (method == "zlib" || method == "gzip") {
        return inflateAll(bytes, mostBytes);
    }
    if (method == "zstd") {
        return unzstdAll(bytes, mostBytes);
    }
    return tl::unexpected(
        fmt::format("its compression \"{}\" is none of zlib, gzip and zstd", method));
}

} // namespace sandtable
