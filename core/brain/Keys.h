#pragma once

#include "base/Descriptor.h"

#include <array>
#include <cstddef>
#include <map>

namespace sandtable {

/// Who shares a blackboard key.
enum class Scope : std::uint8_t { Actor, Team, World };
inline constexpr std::size_t scopeCount = 3;

/// Where a key's value lies in its scope's block of bytes.
struct KeyRef {
    Scope scope = Scope::Actor;
    FieldType type = FieldType::Bool;
    std::uint32_t offset = 0;
    bool operator==(const KeyRef&) const = default;
};

const TypeDescriptor& keyDescriptor();

/// The type that a key's "type" field names.
FieldType keyTypeNamed(std::string_view name);
std::string_view nameOfKeyType(FieldType type);

/// Why a key's record is unusable, as the rest of a sentence about the key.
std::optional<std::string> whyInvalidKey(const Record& key);

/// Lays the declared keys out in one block for each scope.
class KeyTable {
public:
    explicit KeyTable(const std::vector<Record>& keys);

    const KeyRef* find(std::string_view name) const;
    std::vector<std::string> names() const;
    /// A scope's block with every key at its initial value.
    const std::vector<std::byte>& initialBlock(Scope scope) const;

private:
    std::map<std::string, KeyRef, std::less<>> m_keys;
    std::array<std::vector<std::byte>, scopeCount> m_initialBlocks;
};

Value loadKey(const std::byte* block, const KeyRef& key);
void storeKey(std::byte* block, const KeyRef& key, const Value& value);

/// A change to a key. Changes to team and world keys wait until every brain has thought.
struct KeyWrite {
    enum class Operation : std::uint8_t { Set, Add };

    KeyRef key;
    Operation operation = Operation::Set;
    Value operand; ///< Of the key's type.

    /// Sums stop at the type's largest value rather than wrap or become infinite.
    Value appliedTo(const Value& old) const;
    void applyTo(std::byte* block) const { storeKey(block, key, appliedTo(loadKey(block, key))); }
};

} // namespace sandtable
