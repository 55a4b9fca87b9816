#pragma once

#include "base/Problem.h"
#include "sandtable/sandtable.h"

#include <span>
#include <stdexcept>

namespace sandtable {

// What every function of the C API does with its arguments and its failures.

/// A call that is turned down before it has changed anything.
struct Refusal : std::runtime_error {
    Refusal(st_result given, const std::string& message, std::string pointer = {})
        : std::runtime_error(message), result(given), path(std::move(pointer)) {}
    Refusal(st_result given, const Problem& problem)
        : Refusal(given, problem.toString(), problem.path) {}

    st_result result;
    std::string path;
};

/// Keeps the message for this thread, and gives `result`.
st_result noteFailure(st_result result, const char* message, const char* path = "") noexcept;

/// Runs `body`, which gives a result or nothing, and lets no exception out.
template <class Body>
st_result guarded(const Body& body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return ST_OK;
        } else {
            return body();
        }
    } catch (const Refusal& refusal) {
        return noteFailure(refusal.result, refusal.what(), refusal.path.c_str());
    } catch (const std::exception& error) {
        return noteFailure(ST_ERROR_INTERNAL, error.what());
    } catch (...) {
        return noteFailure(ST_ERROR_INTERNAL, "A callback threw an exception.");
    }
}

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) {
        throw Refusal(ST_ERROR_ARGUMENT, std::string("`") + name + "` is null.");
    }
    return *pointer;
}

inline std::string requiredText(const char* text, const char* name) {
    return &required(text, name);
}

template <class T>
std::span<T> requiredItems(T* items, std::size_t count, const char* name) {
    return count == 0 ? std::span<T>() : std::span(&required(items, name), count);
}

/// `known` is the size of our own struct.
void requireSize(std::size_t given, std::size_t known, const char* name);

/// A struct with a `size`, for reading or for filling in.
template <class T>
T& sized(T* pointer, const char* name) {
    requireSize(required(pointer, name).size, sizeof(T), name);
    return *pointer;
}

/// That there is no `what` called `name`, with the likeliest slip among `known`.
[[noreturn]] void refuseName(std::string_view what, std::string_view name,
                             const std::vector<std::string>& known);

/// The place among `items` of the one with this id, or else with this name.
template <class Items>
std::size_t placeNamed(const Items& items, std::string_view name, std::string_view what) {
    for (const bool byId : {true, false}) {
        for (std::size_t place = 0; place < items.size(); ++place) {
            if ((byId ? items[place].id.text() : items[place].name) == name) {
                return place;
            }
        }
    }
    std::vector<std::string> known;
    known.reserve(items.size());
    for (const auto& item : items) {
        known.push_back(item.name);
    }
    refuseName(what, name, known);
}

} // namespace sandtable
