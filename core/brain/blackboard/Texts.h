#pragma once

#include "base/StateArchive.h"
#include "brain/blackboard/Storage.h"

#include <map>

namespace sandtable {

/// Numbers every string that brains can hold, so that run state stays plain data. It also converts
/// between literals and operands, since strings are all that make that need a table.
class Texts {
public:
    Texts() { operandOf(std::string()); }
    /// It gives the `inherited` the numbers that they had in the `all` of another.
    explicit Texts(std::span<const std::string> inherited) : Texts() {
        for (const std::string& text : inherited) {
            operandOf(text);
        }
    }
    const std::vector<std::string>& all() const { return m_texts; }

    bool holds(std::string_view text) const { return m_numbers.contains(text); }
    /// Not while brains think. For a literal that is not a list.
    Operand operandOf(const Value& literal);
    /// An actor comes back as its index, or as the empty Id for nobody.
    Value valueOf(const Operand& operand, FieldType type) const;

    /// It lasts until a string is added.
    const std::string& textOf(const Operand& operand) const;

    /// `literal` must be of the key's type. Items past a list's capacity are dropped.
    void store(std::byte* block, const KeyRef& key, const Value& literal);
    Value load(const std::byte* block, const KeyRef& key) const;

    /// For the strings that a game has brought in since `seal`. The rest come with the bundle.
    void archive(StateArchive& archive);
    void seal() { m_sealed = m_texts.size(); }

private:
    std::size_t m_sealed = 0;
    std::vector<std::string> m_texts;
    std::map<std::string, std::size_t, std::less<>> m_numbers;
};

} // namespace sandtable
