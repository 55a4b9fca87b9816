#include "import/sources/PictureHeader.h"

#include "import/sources/Bytes.h"

namespace sandtable {
namespace {

/// Zero past the end.
int highFirst(std::string_view bytes, std::size_t start, std::size_t count) {
    std::uint32_t number = 0;
    for (std::size_t at = start; at < start + count && start + count <= bytes.size(); ++at) {
        number = (number << 8U) | static_cast<unsigned char>(bytes[at]);
    }
    return static_cast<int>(number);
}

int lowFirst(std::string_view bytes, std::size_t start, unsigned count) {
    return static_cast<int>(littleEndianAt(bytes, start, count));
}

Cell sizeOfJpeg(std::string_view bytes) {
    for (std::size_t at = 2; highFirst(bytes, at, 1) == 0xff;) {
        const int marker = highFirst(bytes, at + 1, 1);
        // Frames, but for the three tables whose markers lie among theirs.
        if (marker >= 0xc0 && marker <= 0xcf && marker != 0xc4 && marker != 0xc8 &&
            marker != 0xcc) {
            return {highFirst(bytes, at + 7, 2), highFirst(bytes, at + 5, 2)};
        }
        at += marker == 0xff ? 1 : 2 + static_cast<std::size_t>(highFirst(bytes, at + 2, 2));
    }
    return {};
}

} // namespace

std::optional<PictureHeader> readPictureHeader(std::string_view bytes) {
    PictureHeader header;
    if (bytes.starts_with("\x89PNG")) {
        header = {"png", {highFirst(bytes, 16, 4), highFirst(bytes, 20, 4)}};
    } else if (bytes.starts_with("GIF8")) {
        header = {"gif", {lowFirst(bytes, 6, 2), lowFirst(bytes, 8, 2)}};
    } else if (bytes.starts_with("BM")) {
        // The height is negative if the top row comes first.
        const int height = std::max(lowFirst(bytes, 22, 4), -INT32_MAX);
        header = {"bmp", {lowFirst(bytes, 18, 4), std::abs(height)}};
    } else if (bytes.starts_with("\xff\xd8")) {
        header = {"jpg", sizeOfJpeg(bytes)};
    }
    return header.pixels.column > 0 && header.pixels.row > 0 ? std::optional(header) : std::nullopt;
}

} // namespace sandtable
