#pragma once

#include "base/Hash.h"
#include "base/Transform.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace sandtable {

/// One walk over run state serves saving, restoring and hashing, so none of the three can miss a
/// field. A struct takes part by having `void archive(StateArchive&)`.
class StateArchive {
public:
    virtual ~StateArchive() = default;

    template <class... Parts>
    void operator()(Parts&... parts) {
        (visit(parts), ...);
    }

    /// For a list whose length changes while running. A plain vector's is fixed by the bundle.
    template <class T>
    void list(std::vector<T>& items) {
        auto count = static_cast<std::uint32_t>(items.size());
        visit(count);
        if (admits(count)) {
            items.resize(count);
            visit(items);
        }
    }

    virtual bool isRestoring() const { return false; }

    void text(std::string& text) {
        std::vector<char> letters(text.begin(), text.end());
        list(letters);
        if (!std::ranges::equal(letters, text)) {
            text.assign(letters.begin(), letters.end());
        }
    }

protected:
    virtual void bytes(std::span<std::byte> data) = 0;
    virtual bool admits(std::size_t /*count*/) { return true; }

private:
    template <class T>
    void visit(T& part) {
        if constexpr (std::is_same_v<T, bool>) {
            auto byte = static_cast<std::uint8_t>(part);
            visit(byte);
            if (part != (byte != 0)) {
                part = !part; // Only when restoring: saving and hashing must not write.
            }
        } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                             std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3> ||
                             std::is_same_v<T, Quat>) {
            bytes(std::as_writable_bytes(std::span(&part, 1)));
        } else if constexpr (std::is_same_v<T, Transform>) {
            (*this)(part.position, part.rotation);
        } else if constexpr (requires { part.has_value(); }) {
            visitOptional(part);
        } else if constexpr (std::is_convertible_v<T&, std::span<std::byte>>) {
            bytes(part);
        } else if constexpr (requires { part.begin(); }) {
            for (auto& item : part) {
                visit(item);
            }
        } else {
            part.archive(*this);
        }
    }

    template <class T>
    void visitOptional(std::optional<T>& part) {
        bool exists = part.has_value();
        visit(exists);
        if (exists != part.has_value()) {
            part = exists ? std::optional<T>(std::in_place) : std::nullopt;
        }
        if (part) {
            visit(*part);
        }
    }
};

class StateHasher final : public StateArchive {
public:
    std::uint64_t value() const { return m_hasher.value(); }

private:
    void bytes(std::span<std::byte> data) override { m_hasher.write(data); }
    Hasher m_hasher;
};

class StateWriter final : public StateArchive {
public:
    const std::string& data() const { return m_data; }

private:
    void bytes(std::span<std::byte> data) override {
        m_data.append(reinterpret_cast<const char*>(data.data()), data.size());
    }
    std::string m_data;
};

class StateReader final : public StateArchive {
public:
    explicit StateReader(std::string_view data) : m_rest(data) {}
    bool isRestoring() const override { return true; }
    /// Whether the data held exactly what was asked of it.
    bool fitted() const { return !m_overrun && m_rest.empty(); }

private:
    bool admits(std::size_t count) override {
        m_overrun = m_overrun || count > m_rest.size();
        return !m_overrun;
    }
    void bytes(std::span<std::byte> data) override {
        if (!data.empty() && admits(data.size())) {
            std::memcpy(data.data(), m_rest.data(), data.size());
            m_rest.remove_prefix(data.size());
        }
    }

    std::string_view m_rest;
    bool m_overrun = false;
};

} // namespace sandtable
