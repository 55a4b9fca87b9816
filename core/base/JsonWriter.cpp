#include "base/JsonText.h"
#include "base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

class JsonWriter {
public:
    std::string take() { return std::move(m_text); }

    void write(const Json& json, bool oneLine) {
        std::visit([&](const auto& value) { this->put(value, oneLine || json.isOnOneLine()); },
                   json.storage());
    }

private:
    void put(std::nullptr_t, bool /*oneLine*/) { m_text += "null"; }

    template <std::integral T>
    void put(T value, bool /*oneLine*/) {
        m_text += fmt::format("{}", value);
    }

    void put(double value, bool /*oneLine*/) {
        if (!std::isfinite(value)) {
            m_text += "null";
        } else if (value == 0.0 && std::signbit(value)) {
            // "-0" would be read back as the integer 0, which changes the state hash.
            m_text += "-0.0";
        } else {
            m_text += fmt::format("{}", value);
        }
    }

    void put(const std::string& text, bool /*oneLine*/) {
        m_text += '"';
        for (const char letter : toValidUtf8(text)) {
            if (letter == '"' || letter == '\\') {
                m_text += {'\\', letter};
            } else if (letter == '\n') {
                m_text += "\\n";
            } else if (static_cast<unsigned char>(letter) < 0x20) {
                m_text += fmt::format("\\u{:04x}", static_cast<int>(letter));
            } else {
                m_text += letter;
            }
        }
        m_text += '"';
    }

    void put(const Json::Array& array, bool oneLine) {
        const bool flat = oneLine || std::ranges::all_of(array, &Json::isNumber);
        putItems(array, "[]", flat, [&](const Json& item) { write(item, flat); });
    }

    void put(const Json::Object& object, bool oneLine) {
        putItems(object, "{}", oneLine, [&](const Json::Member& member) {
            put(member.first, oneLine);
            m_text += ": ";
            write(member.second, oneLine);
        });
    }

    template <class Items, class PutItem>
    void putItems(const Items& items, std::string_view brackets, bool oneLine,
                  const PutItem& putItem) {
        m_text += brackets[0];
        ++m_depth;
        for (const auto& item : items) {
            if (&item != items.data()) {
                m_text += oneLine ? ", " : ",";
            }
            if (!oneLine) {
                breakLine();
            }
            putItem(item);
        }
        --m_depth;
        if (!oneLine && !items.empty()) {
            breakLine();
        }
        m_text += brackets[1];
    }

    void breakLine() {
        m_text += '\n';
        m_text.append(m_depth * 2, ' ');
    }

    std::string m_text;
    std::size_t m_depth = 0;
};

} // namespace

std::string toText(const Json& json) {
    JsonWriter writer;
    writer.write(json, false);
    return writer.take() + '\n';
}

std::string toOneLine(const Json& json) {
    JsonWriter writer;
    writer.write(json, true);
    return writer.take();
}

} // namespace sandtable
