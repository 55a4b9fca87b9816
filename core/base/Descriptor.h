#pragma once

#include "base/Id.h"
#include "base/Math.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sandtable {

/// An expression over blackboard keys, in place of a literal. In a Key field, one key's name.
struct Binding {
    std::string text;
    bool operator==(const Binding&) const = default;
};

struct ValueList;
using Value = std::variant<bool, std::int32_t, double, std::string, Vec3, Id, Binding, ValueList>;

struct ValueList {
    std::vector<Value> items;
    bool operator==(const ValueList& other) const;
};

/// Each comment names what the field's Value holds.
enum class FieldType : std::uint8_t {
    Bool,      ///< bool
    Int,       ///< int32_t
    Float,     ///< double
    Vector,    ///< Vec3
    Text,      ///< string
    Choice,    ///< string, one of `choices`
    Actor,     ///< The empty Id: "nobody" is the only actor that can be named before play
    Colour,    ///< string, "#rrggbb"
    Point,     ///< Vec3 whose z is zero: a point of a curve
    Reference, ///< Id of an object of the kind `refersTo`
    Key,       ///< Binding: a key that the node writes
    Formula,   ///< Binding: an expression of any type
    KeyValue,  ///< A literal of the type of what the field `typedBy` names, or else of its parent's
               ///< value
};

/// The type of a key, a port, a payload or an expression.
struct ValueType {
    FieldType element = FieldType::Bool;
    bool isList = false;
    std::vector<std::string> options; ///< Of a Choice, which designers know as an enum.
    bool operator==(const ValueType&) const = default;
};

/// A field that counts only while another holds one of these values.
struct FieldCondition {
    std::string field;
    std::vector<Value> values;
    bool operator==(const FieldCondition&) const = default;
};

struct FieldDescriptor {
    std::string id;
    std::string label;
    std::string help;
    FieldType type = FieldType::Float;
    Value defaultValue;
    std::string unit;
    /// Inclusive. For a vector, of each part.
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
    std::vector<std::string> choices;
    std::string refersTo;
    std::string typedBy;
    bool required = false;       ///< A reference that may not be left empty.
    bool bindable = false;       ///< May hold a Binding in place of a literal.
    bool isList = false;         ///< Holds a ValueList of `type`.
    bool isItem = false;         ///< A KeyValue that, for a list, is one of its items.
    bool optional = false;       ///< A Key, a Formula or a reference that is as good left empty.
    bool offersBuiltIns = false; ///< A reference that may name an event or a component of ours.
    FieldCondition usedIf;
    std::string emptyLabel; ///< What an empty reference means, if "None" would mislead.

    ValueType valueType() const { return {type, isList, choices}; }
    /// The same field, holding values of `held`.
    FieldDescriptor holding(const ValueType& held) const;
    /// `values` gives the other fields' values by id.
    template <class Values>
    bool isUsedIn(const Values& values) const {
        return usedIf.field.empty() || std::ranges::count(usedIf.values, values[usedIf.field]) > 0;
    }
    bool operator==(const FieldDescriptor&) const = default;
};

/// The one description of a node type, a component or a group of settings. The palette, the
/// inspector, the files, validation and the reference page all come from it.
struct TypeDescriptor {
    std::string id;
    std::string label;
    std::string category;
    std::string help;
    std::vector<FieldDescriptor> fields;

    const FieldDescriptor* field(std::string_view fieldId) const;
    bool operator==(const TypeDescriptor&) const = default;
};

/// A value for every field of a type: what a bundle holds, once defaults and overrides are applied.
class Fields {
public:
    Fields() = default;
    /// Starts at the defaults. `type` must outlive this.
    explicit Fields(const TypeDescriptor& type);
    /// For a type that a project declares.
    explicit Fields(std::shared_ptr<const TypeDescriptor> type);

    const TypeDescriptor& type() const { return *m_type; }
    const Value& operator[](std::string_view field) const { return m_values[indexOf(field)]; }
    Value& operator[](std::string_view field) { return m_values[indexOf(field)]; }
    template <class T>
    const T& get(std::string_view field) const {
        return std::get<T>((*this)[field]);
    }
    /// For two of one type.
    bool hasValuesOf(const Fields& other) const { return m_values == other.m_values; }

private:
    std::size_t indexOf(std::string_view field) const;

    std::shared_ptr<const TypeDescriptor> m_type;
    std::vector<Value> m_values;
};

/// A named entry of a bundle's table: a material, a team, an agent type or a key.
struct Record {
    Id id;
    std::string name;
    Fields fields;
};

/// The position of the item with this id, if there is one.
template <class Items>
std::optional<std::size_t> indexOfId(const Items& items, const Id& id) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].id == id) {
            return index;
        }
    }
    return std::nullopt;
}

template <class Items>
const typename Items::value_type* findById(const Items& items, const Id& id) {
    const auto index = indexOfId(items, id);
    return index ? &items[*index] : nullptr;
}

/// The enumerator at the place of `name` among `names`, which must have it.
template <class Enum, class Names>
Enum valueNamed(const Names& names, std::string_view name) {
    return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

/// Why the field cannot hold `value`, as the rest of a sentence: "has not been chosen".
std::optional<std::string> whyInvalid(const FieldDescriptor& field, const Value& value);

/// `value` as a literal of `type`, where nothing is lost. Zero stands for any type's blank value.
std::optional<Value> convertTo(const ValueType& type, const Value& value);
/// No, zero, no text, the first option, nobody or an empty list.
Value blankValue(const ValueType& type);

/// What a reference, or a list of them, names. It leaves out those that are empty.
std::vector<Id> idsIn(const Value& value);

/// "#rrggbb" as 0xrrggbb; black if it is not a colour.
std::uint32_t colourValue(std::string_view text);

/// As a designer reads it: "2.5 m/s", "yes", "(1, 0, 2)".
std::string displayText(const FieldDescriptor& field, const Value& value);
/// The same without a unit, and with a string in quotes, so that "5" cannot be taken for 5.
std::string quotedText(const Value& value);

} // namespace sandtable
