#include "api/hosted/OpenBundle.h"

#include "api/hosted/HandleTable.h"
#include "base/Files.h"
#include "base/Format.h"
#include "base/Hash.h"
#include "base/JsonText.h"
#include "base/Limits.h"
#include "stage/CValues.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

const Json* memberAt(const Json& json, std::string_view token) {
    if (json.is<Json::Object>()) {
        const auto found = std::ranges::find_if(json.asObject(), [&](const Json::Member& member) {
            return pointerToken(member.first) == token;
        });
        return found != json.asObject().end() ? &found->second : nullptr;
    }
    std::size_t index = 0;
    const auto [stop, error] = std::from_chars(token.data(), token.data() + token.size(), index);
    return json.is<Json::Array>() && error == std::errc() && stop == token.data() + token.size() &&
                   index < json.asArray().size()
               ? &json.asArray()[index]
               : nullptr;
}

st_value valueOfJson(const Json& json) {
    if (json.is<Json::Array>() || json.is<Json::Object>()) {
        const std::size_t count =
            json.is<Json::Array>() ? json.asArray().size() : json.asObject().size();
        return {.type = ST_INT, .number = static_cast<double>(count)};
    }
    if (json.is<std::string>()) {
        return {.type = ST_STRING, .text = json.asString().c_str()};
    }
    if (json.is<bool>()) {
        return {.type = ST_BOOL, .number = json.asBool() ? 1.0 : 0.0};
    }
    return json.isNumber() ? st_value{.type = ST_FLOAT, .number = json.asNumber()} : st_value{};
}

st_bundle openText(std::string text, const std::string& file) {
    return {
        HandleTable<OpenBundle>::all().add(std::make_shared<OpenBundle>(std::move(text), file))};
}

} // namespace

OpenBundle::OpenBundle(std::string text, const std::string& file) : m_text(std::move(text)) {
    if (const auto problem = visitJson(m_text, file, [this](Json& json) {
            m_fingerprint = hashOf(toOneLine(json));
            m_bundle = std::make_shared<const Bundle>(bundleFrom(json));
        })) {
        throw Refusal(ST_ERROR_BUNDLE, *problem);
    }
}

const Json& OpenBundle::at(std::string_view pointer) {
    std::call_once(m_parsed, [this] {
        visitJson(std::exchange(m_text, {}), {}, [this](Json& json) {
            migrate(json, "bundle");
            m_tree = std::move(json);
        });
    });
    const Json* json = &m_tree;
    for (std::string_view rest = pointer; !rest.empty() && json != nullptr;) {
        const std::size_t end = std::min(rest.find('/', 1), rest.size());
        json = rest.front() == '/' ? memberAt(*json, rest.substr(1, end - 1)) : nullptr;
        rest.remove_prefix(end);
    }
    if (json == nullptr) {
        refuseName("value at", pointer, {});
    }
    return *json;
}

} // namespace sandtable

using namespace sandtable;

st_result st_bundle_open(const char* file, st_bundle* bundle) {
    return guarded([&] {
        st_bundle& opened = required(bundle, "bundle");
        Result<std::string> text = readFile(pathFromUtf8(requiredText(file, "file")));
        if (!text) {
            throw Refusal(ST_ERROR_FILE, text.error());
        }
        opened = openText(std::move(*text), file);
    });
}

st_result st_bundle_parse(const void* bytes, size_t size, st_bundle* bundle) {
    return guarded([&] {
        st_bundle& opened = required(bundle, "bundle");
        if (size > limits::fileBytes) {
            throw Refusal(ST_ERROR_LIMIT, fmt::format("The bundle is past the limit of {} MiB.",
                                                      limits::fileBytes >> 20U));
        }
        const std::span text = requiredItems(static_cast<const char*>(bytes), size, "bytes");
        opened = openText({text.begin(), text.end()}, "bundle");
    });
}

st_result st_bundle_close(st_bundle bundle) {
    return guarded([&] { HandleTable<OpenBundle>::all().remove(bundle.id); });
}

st_result st_bundle_get(st_bundle bundle, const char* pointer, st_value* value) {
    return guarded([&] {
        required(value, "value") = valueOfJson(
            HandleTable<OpenBundle>::all().at(bundle.id)->at(requiredText(pointer, "pointer")));
    });
}

st_result st_bundle_get_point(st_bundle bundle, const char* pointer, st_vector* point) {
    return guarded([&] {
        const std::shared_ptr<OpenBundle> open = HandleTable<OpenBundle>::all().at(bundle.id);
        try {
            required(point, "point") = toC(open->bundle()->space.toGame(
                open->at(requiredText(pointer, "pointer")).asVector()));
        } catch (const JsonError& error) {
            throw Refusal(ST_ERROR_TYPE, fmt::format("{} {}.", pointer, error.what()));
        }
    });
}
