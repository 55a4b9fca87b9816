#pragma once

#include "brain/blackboard/Storage.h"

#include <map>

namespace sandtable {

class Tick;
struct BrainLibrary;

/// A value that expressions read as they would a key, but which the runtime supplies.
struct Fact {
    std::string name;
    FieldType type = FieldType::Bool;
    std::string help;
    Operand (*read)(const Tick& tick) = nullptr;
    /// The ids of the components without which it never changes.
    std::vector<std::string> needs;
};

/// The facts that need no world.
const std::vector<Fact>& brainFacts();

/// What a name in an expression stands for.
struct Key {
    ValueType type;
    KeyRef place;
    const Record* declaration = nullptr; ///< Null for a fact.
    const Fact* fact = nullptr;
    bool isInput = false;
};

/// A data layer, or a field of a data component. Expressions call both by name.
struct LayerSymbol {
    ValueType type;
    Value unpainted;         ///< For a field, what an actor without the component has.
    std::uint32_t index = 0; ///< Among the library's layers, or its component fields.
    bool isField = false;
};

/// The names that one place can use. Its own hide those of the table around it.
class KeyTable {
public:
    explicit KeyTable(const KeyTable* outer = nullptr) : m_outer(outer) {}

    void declare(const std::string& name, Key key) {
        m_keys.insert_or_assign(name, std::move(key));
    }
    const Key* find(std::string_view name) const;
    std::vector<std::string> names() const;

    /// Its data layers, and the fields of its data components.
    void declareLayers(const BrainLibrary& library);
    const LayerSymbol* findLayer(std::string_view name) const;
    std::vector<std::string> layerNames() const;

private:
    const KeyTable* m_outer;
    std::map<std::string, Key, std::less<>> m_keys;
    std::map<std::string, LayerSymbol, std::less<>> m_layers;
};

} // namespace sandtable
