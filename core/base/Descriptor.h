#pragma once

#include "base/Id.h"
#include "base/Math.h"

#include <cstdint>
#include <limits>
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

using Value = std::variant<bool, std::int32_t, double, std::string, Vec3, Id, Binding>;

/// Each comment names what the field's Value holds.
enum class FieldType : std::uint8_t {
    Bool,      ///< bool
    Int,       ///< int32_t
    Float,     ///< double
    Vector,    ///< Vec3
    Choice,    ///< string, one of `choices`
    Colour,    ///< string, "#rrggbb"
    Reference, ///< Id of an object of the kind `refersTo`
    Key,       ///< Binding: a key that the node writes
    KeyValue,  ///< bool, number or Vec3, to suit the key or key type in the field `typedBy`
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
    bool required = false; ///< A reference that may not be left empty.
    bool bindable = false; ///< May hold a Binding in place of a literal.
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
};

/// A value for every field of a type: what a bundle holds, once defaults and overrides are applied.
class Fields {
public:
    Fields() = default;
    /// Starts at the defaults. `type` must outlive this.
    explicit Fields(const TypeDescriptor& type);

    const TypeDescriptor& type() const { return *m_type; }
    const Value& operator[](std::string_view field) const { return m_values[indexOf(field)]; }
    Value& operator[](std::string_view field) { return m_values[indexOf(field)]; }
    template <class T>
    const T& get(std::string_view field) const {
        return std::get<T>((*this)[field]);
    }

private:
    std::size_t indexOf(std::string_view field) const;

    const TypeDescriptor* m_type = nullptr;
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

/// Why the field cannot hold `value`, as the rest of a sentence: "should be at most 5 m, but is 7
/// m".
std::optional<std::string> whyInvalid(const FieldDescriptor& field, const Value& value);

/// `value` as a Bool, Int, Float or Vector, where nothing is lost. Zero is false, or a zero vector.
std::optional<Value> convertTo(FieldType type, const Value& value);

/// "#rrggbb" as 0xrrggbb; black if it is not a colour.
std::uint32_t colourValue(std::string_view text);

/// As a designer reads it: "2.5 m/s", "yes", "(1, 0, 2)".
std::string displayText(const FieldDescriptor& field, const Value& value);

} // namespace sandtable
