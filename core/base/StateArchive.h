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

/// Archives members under their own names, by which a mismatch is reported and an edit finds them.
#define ARCHIVE_FIELDS(archive, ...) (archive).fields(#__VA_ARGS__, __VA_ARGS__)

/// One step of the way from a whole state down to a value.
struct StateStep {
    std::string_view label; ///< For people. Empty for an actor, and for a place in a list.
    std::string_view key;   ///< What makes it the same thing after an edit.
    std::uint32_t number = 0;
    bool isActor = false;
};

/// One walk over run state serves saving, restoring, hashing, comparing and carrying it over an
/// edit, so none of them can miss a field. A struct takes part by having
/// `void archive(StateArchive&)`.
class StateArchive {
public:
    /// What is archived while this lives lies one step further down.
    class Within {
    public:
        Within(StateArchive& archive, const StateStep& step) : m_archive(archive) {
            if (archive.m_followsSteps) {
                archive.enter(step);
            }
        }
        Within(const Within&) = delete;
        Within& operator=(const Within&) = delete;
        ~Within() {
            if (m_archive.m_followsSteps) {
                m_archive.leave();
            }
        }

    private:
        StateArchive& m_archive;
    };

    virtual ~StateArchive() = default;

    /// For parts that need no names of their own.
    template <class... Parts>
    void operator()(Parts&... parts) {
        (visit(parts), ...);
    }
    /// Through ARCHIVE_FIELDS.
    template <class... Parts>
    void fields(std::string_view names, Parts&... parts) {
        (within(m_followsSteps ? takeName(names) : StateStep(), parts), ...);
    }
    template <class T>
    void within(const StateStep& step, T& part) {
        const Within inside(*this, step);
        visit(part);
    }

    /// For a list whose length changes while running. A plain vector's is fixed by the bundle.
    template <class T>
    void list(std::string_view name, std::vector<T>& items) {
        const Within inside(*this, {name, name});
        auto count = static_cast<std::uint32_t>(items.size());
        visit(count);
        if (admits(count)) {
            items.resize(count);
            visit(items);
        }
    }

    /// Whether the state is going from one bundle's world to another's.
    virtual bool isCarrying() const { return false; }
    /// For a place in one of the bundle's lists, just after it is archived: an edit may move it.
    virtual void renumber(std::string_view /*list*/, std::uint32_t& /*place*/) {}
    virtual bool isRestoring() const { return false; }
    /// What is only for show is saved and carried, but left out of this.
    virtual bool isHashing() const { return false; }

    void text(std::string_view name, std::string& text) {
        std::vector<char> letters(text.begin(), text.end());
        list(name, letters);
        if (!std::ranges::equal(letters, text)) {
            text.assign(letters.begin(), letters.end());
        }
    }

protected:
    explicit StateArchive(bool followsSteps = false) : m_followsSteps(followsSteps) {}

    virtual void enter(const StateStep& /*step*/) {}
    virtual void leave() {}
    virtual void bytes(std::span<std::byte> data) = 0;
    virtual bool admits(std::size_t /*count*/) { return true; }

private:
    static StateStep takeName(std::string_view& names) {
        const std::string_view name = names.substr(0, names.find(','));
        names.remove_prefix(std::min(names.size(), name.size() + 2));
        return {name, name};
    }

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
        } else if constexpr (requires { part.tidy(); }) {
            part.forEach([this](std::uint32_t actor, auto& value) {
                this->within({.number = actor, .isActor = true}, value);
            });
        } else if constexpr (requires { part.begin(); }) {
            std::uint32_t place = 0;
            for (auto& item : part) {
                within({.number = place++}, item);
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

    bool m_followsSteps;
};

class StateHasher final : public StateArchive {
public:
    std::uint64_t value() const { return m_hasher.value(); }
    bool isHashing() const override { return true; }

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
