#pragma once

#include "brain/expression/Syntax.h"

#include <functional>
#include <map>

namespace sandtable {

/// Works out the types of keys and ports, which the XML seldom gives, from what flows between them.
/// Each is a slot, known by a name of the caller's choosing.
class Typing {
public:
    /// Gives the slot of a key that a script names.
    using Slots = std::function<std::string(const std::string&)>;

    /// As it is declared. The first wins.
    void fix(const std::string& slot, const ValueType& type);
    /// They are of one type, unless they are declared otherwise.
    void link(const std::string& slot, const std::string& other);
    /// What an attribute gives it. That counts for less than a script.
    void noteText(const std::string& slot, std::string_view text);
    /// Gives the slot of its result.
    std::string noteTerm(const Term& term, const Slots& slots);
    void noteUse(const std::string& slot, FieldType type);

    /// Whether nothing says what type it is.
    bool isOpen(const std::string& slot);
    /// A string, where nothing says otherwise.
    ValueType typeOf(const std::string& slot);
    /// Nothing if its parts do not fit together.
    std::optional<ValueType> typeOf(const Term& term, const Slots& slots);

private:
    struct Facts {
        std::size_t parent = 0;
        std::optional<ValueType> declared;
        unsigned scripted = 0; ///< A bit for each FieldType, and one for any number.
        unsigned written = 0;
    };

    std::size_t rootOf(const std::string& slot);
    std::string slotWith(unsigned scripted);

    std::map<std::string, std::size_t> m_places;
    std::vector<Facts> m_facts;
};

/// An attribute's text as a value of `type`, if it is one.
std::optional<Value> valueFromText(std::string_view text, const ValueType& type);
/// Ours for a port's C++ type: a string for one that we lack, and nothing if it takes any.
std::optional<ValueType> typeFromCpp(std::string_view name);
std::string cppNameOf(const ValueType& type);
/// The field "type" of a key or a port: "string" for all but a bool, an int or a float.
std::string typeFieldOf(const ValueType& type);

} // namespace sandtable
