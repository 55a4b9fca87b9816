#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

/// Named bytes in one file. Unlike JSON, it holds any file name and any picture as they are.
using Pack = std::map<std::string, std::string>;

std::string writePack(const Pack& pack);
/// Nothing if it is cut short or damaged.
std::optional<Pack> readPack(std::string_view bytes);

} // namespace sandtable
