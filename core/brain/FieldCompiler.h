#pragma once

#include "base/Problem.h"
#include "brain/Symbols.h"
#include "brain/expression/ExpressionCompiler.h"

#include <set>

namespace sandtable {

/// Something wrong with a node. `cause` continues a sentence whose subject is the node.
struct Fault {
    std::uint32_t node = 0; ///< Its index in its own graph's definition.
    Severity severity = Severity::Error;
    std::string code;
    std::string cause;
};

/// The code of a fault about a reference that is empty, or names nothing.
inline constexpr const char* missingReferenceCode = "reference.missing";

/// What compiling learned.
struct Findings {
    std::vector<Fault> faults;
    std::set<const Record*> keysRead;
    std::set<const Record*> keysWritten;
    std::set<const Fact*> factsRead;
    /// For each component that it needs, the name of one node that does.
    std::map<std::string, std::string> needs;

    const Fault* firstError() const;
};

/// Compiles the fields of one node or stand-in. Whatever is wrong becomes a fault, and gives a
/// harmless result, so that callers need not check.
class FieldCompiler {
public:
    /// Faults are put down to `faultIndex`, and dropped if there is none: a subgraph's are reported
    /// once, when it is compiled on its own.
    FieldCompiler(const std::string& name, const Fields& fields, const KeyTable& keys,
                  Symbols& symbols, Findings& findings, std::optional<std::uint32_t> faultIndex)
        : m_name(name), m_fields(fields), m_keys(&keys), m_symbols(symbols), m_findings(findings),
          m_faultIndex(faultIndex) {}

    const std::string& name() const { return m_name; }
    const Fields& fields() const { return m_fields; }
    const KeyTable& keys() const { return *m_keys; }
    Symbols& symbols() const { return m_symbols; }
    Findings& findings() const { return m_findings; }
    /// The same, with other names in view.
    FieldCompiler with(const KeyTable& keys) const;
    /// For another's fields, whose faults are that one's to report.
    FieldCompiler quietFor(const Fields& fields, const KeyTable& keys) const;

    Input input(std::string_view field);
    /// `label` names it in a fault.
    Expression expression(const Value& value, const ValueType& type, const std::string& label);
    /// Of whatever type a Formula field has. Nothing if it is empty or wrong.
    std::optional<TypedExpression> formula(std::string_view field);
    /// Applies `value` to the key in a Key field.
    Assignment assignment(std::string_view keyField, KeyWrite::Operation operation,
                          const Value& value);
    /// From a field that lists them. A fault calls each `label` with its number. The keys that they
    /// change are appended to `changed`, if that is given.
    std::vector<Assignment> effects(std::string_view field, std::string_view label,
                                    std::vector<const Key*>* changed = nullptr);
    /// The key that a Key field names, which must be able to hold a `type`. Nothing if it is empty.
    std::optional<KeyRef> output(std::string_view field, const ValueType& type);
    /// Null, with a fault, unless the name is of a key that may be written.
    const Key* writableKey(const std::string& name);

    /// What a Reference field names among `items`; null, with a fault, if nothing.
    template <class Items>
    const typename Items::value_type* referred(std::string_view field, const Items& items) {
        const auto* found = findById(items, m_fields.get<Id>(field));
        if (found == nullptr) {
            rejectReference(field);
        }
        return found;
    }
    void rejectReference(std::string_view field);

    void reject(std::string code, std::string cause);
    void warn(std::string code, std::string cause);
    void need(const std::vector<std::string>& components);

private:
    Assignment effect(const std::string& text, const std::string& label,
                      std::vector<const Key*>* changed);
    std::optional<TypedExpression> compile(const tl::expected<Term, ExpressionFault>& term,
                                           const ValueType& expected, const std::string& label);
    Expression checked(std::optional<TypedExpression> compiled, const ValueType& type,
                       const std::string& label, const std::string& text);
    /// The type of the operand that `operation` takes for `key`.
    ValueType operandType(const Key& key, KeyWrite::Operation operation);
    const std::string& labelOf(std::string_view field) const;

    const std::string& m_name;
    const Fields& m_fields;
    const KeyTable* m_keys;
    Symbols& m_symbols;
    Findings& m_findings;
    std::optional<std::uint32_t> m_faultIndex;
};

} // namespace sandtable
