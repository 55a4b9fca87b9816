// The only file that includes nlohmann/json, which is slow to compile and keeps no positions.
#include "base/JsonText.h"
#include "base/Limits.h"
#include "base/Text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <istream>

namespace sandtable {
namespace {

constexpr std::string_view jsonSpace = " \t\r\n";

/// Lets the builder see how far the parser has read.
class TextBuffer final : public std::streambuf {
public:
    explicit TextBuffer(std::string& text) {
        setg(text.data(), text.data(), text.data() + text.size());
    }
    std::size_t consumed() const { return static_cast<std::size_t>(gptr() - eback()); }
};

struct SyntaxError {
    std::size_t offset = 0;
    std::string code;
    std::string message;
};

std::string explainSyntax(std::string_view text, std::size_t offset, std::string_view detail) {
    if (text.find_first_not_of(jsonSpace) == std::string_view::npos) {
        return "The file is empty.";
    }
    if (offset >= text.size()) {
        return "The file ends in the middle of its JSON, so it was probably cut short.";
    }
    if (text.substr(offset).starts_with("<<<<<<<")) {
        return "The file holds an unresolved merge conflict.";
    }
    if (text[offset] == '/') {
        return "JSON has no comments, and saving would lose this one.";
    }
    // Drops the library's exception id, its own copy of the position, and its echo of the input.
    const std::size_t dash = detail.find(" - ");
    detail.remove_prefix(dash == std::string_view::npos ? detail.find("] ") + 2 : dash + 3);
    return fmt::format("This is not valid JSON: {}.", detail.substr(0, detail.find("; last read")));
}

class JsonBuilder final : public nlohmann::json::json_sax_t {
public:
    JsonBuilder(std::string_view text, const TextBuffer& buffer) : m_text(text), m_buffer(buffer) {}

    Json root;
    SyntaxError error;

    bool null() override { return place({}); }
    bool boolean(bool value) override { return place(value); }
    bool number_integer(std::int64_t value) override { return place(value); }
    bool number_unsigned(std::uint64_t value) override { return place(value); }
    bool number_float(double value, const std::string& /*text*/) override { return place(value); }
    bool string(std::string& value) override { return place(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::Object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::Array()); }
    bool end_object() override { return hasDistinctKeys() && close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        m_key = std::move(name);
        takeToken();
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& exception) override {
        error = {position - 1, "json.syntax",
                 explainSyntax(m_text, position - 1, exception.what())};
        return false;
    }

private:
    /// Where the token just read began.
    std::size_t takeToken() {
        const std::size_t start = m_text.find_first_not_of(" \t\r\n,:", m_tokenEnd);
        m_tokenEnd = m_buffer.consumed();
        return start;
    }

    bool place(Json value) {
        value.setOffset(takeToken());
        if (m_open.empty()) {
            m_last = &(root = std::move(value));
        } else if (auto* array = std::get_if<Json::Array>(&m_open.back()->storage())) {
            m_last = &array->emplace_back(std::move(value));
        } else {
            auto& object = std::get<Json::Object>(m_open.back()->storage());
            m_last = &object.emplace_back(m_key, std::move(value)).second;
        }
        return true;
    }

    bool open(Json container) {
        place(std::move(container));
        m_open.push_back(m_last);
        if (m_open.size() > limits::jsonDepth) {
            error = {m_last->offset(), "limit.json_depth",
                     fmt::format("The JSON nests deeper than the limit of {}.", limits::jsonDepth)};
            return false;
        }
        return true;
    }

    bool close() {
        takeToken();
        m_open.pop_back();
        return true;
    }

    /// A bad merge can repeat a key, and keeping either value would silently lose the other.
    bool hasDistinctKeys() {
        m_keys.clear();
        for (const auto& [name, value] : m_open.back()->asObject()) {
            m_keys.emplace_back(name, value.offset());
        }
        std::ranges::sort(m_keys);
        const auto twin = std::ranges::adjacent_find(m_keys, {}, &PlacedKey::first);
        if (twin != m_keys.end()) {
            error = {std::next(twin)->second, "json.duplicate_key",
                     fmt::format("The key \"{}\" appears twice in one object.", twin->first)};
        }
        return twin == m_keys.end();
    }

    using PlacedKey = std::pair<std::string_view, std::size_t>;

    std::string_view m_text;
    const TextBuffer& m_buffer;
    std::size_t m_tokenEnd = 0;
    std::vector<Json*> m_open;
    Json* m_last = nullptr;
    std::string m_key;
    std::vector<PlacedKey> m_keys;
};

/// The path of `target` below `json`. Searching for it after a failure keeps reading free of it.
std::optional<std::string> pathTo(const Json& json, const Json* target) {
    if (&json == target) {
        return "";
    }
    if (json.is<Json::Array>()) {
        for (std::size_t index = 0; index < json.asArray().size(); ++index) {
            if (const auto rest = pathTo(json.asArray()[index], target)) {
                return fmt::format("/{}{}", index, *rest);
            }
        }
    } else if (json.is<Json::Object>()) {
        for (const auto& [key, value] : json.asObject()) {
            if (const auto rest = pathTo(value, target)) {
                return fmt::format("/{}{}", pointerToken(key), *rest);
            }
        }
    }
    return std::nullopt;
}

Problem problemAt(std::string_view text, const SyntaxError& error, const std::string& file) {
    Problem problem{
        .code = error.code, .message = error.message, .file = file, .line = 1, .column = 1};
    for (const char letter : text.substr(0, error.offset)) {
        const bool continuesCharacter = (static_cast<unsigned char>(letter) & 0xc0U) == 0x80;
        if (letter == '\n') {
            ++problem.line;
            problem.column = 1;
        } else if (!continuesCharacter) {
            ++problem.column;
        }
    }
    return problem;
}

} // namespace

std::string pointerToken(std::string_view key) {
    std::string token;
    for (const char letter : key) {
        if (letter == '~' || letter == '/') {
            token += letter == '~' ? "~0" : "~1";
        } else {
            token += letter;
        }
    }
    return token;
}

std::optional<Problem> visitJson(std::string_view bytes, const std::string& file,
                                 const std::function<void(Json&)>& read) {
    std::string text = decodeText(bytes);
    // The parser takes a zero byte for the end, and would ignore whatever follows it.
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        return problemAt(text, {zero, "json.syntax", "The file holds binary data, not JSON."},
                         file);
    }
    TextBuffer buffer(text);
    std::istream stream(&buffer);
    JsonBuilder builder(text, buffer);
    if (!nlohmann::json::sax_parse(stream, &builder)) {
        return problemAt(text, builder.error, file);
    }
    try {
        read(builder.root);
    } catch (const JsonError& error) {
        const std::string path = pathTo(builder.root, error.value).value_or("");
        const std::string message =
            fmt::format("{} {}.", path.empty() ? "The file" : path, error.what());
        Problem problem = problemAt(text, {error.value->offset(), error.code, message}, file);
        problem.path = path;
        return problem;
    }
    return std::nullopt;
}

} // namespace sandtable
