#include "brain/NodeSetup.h"

#include "brain/Declarations.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string portLabel(const Record& port) {
    return fmt::format("its port \"{}\"", port.name);
}

/// An output is the caller's own key under another name.
void bindOutput(Key& key, const Value& passed, FieldCompiler& caller) {
    const Record& port = *key.declaration;
    const auto* binding = std::get_if<Binding>(&passed);
    const Key* outer = binding != nullptr ? caller.writableKey(binding->text) : nullptr;
    if (binding == nullptr) {
        caller.reject("node.field_type", fmt::format("needs a key for {}", portLabel(port)));
    } else if (outer != nullptr && outer->type != key.type) {
        caller.reject("node.field_type",
                      fmt::format("needs a key of type {} for {}, but \"{}\" is of type {}",
                                  nameOf(key.type), portLabel(port), binding->text,
                                  nameOf(outer->type)));
    } else if (outer != nullptr) {
        key.place = outer->place;
        if (directionOf(port) == PortDirection::InOut) {
            caller.findings().keysRead.insert(outer->declaration);
        }
    }
}

} // namespace

std::vector<NodeSetup*> NodeSetup::attachments(std::string_view typeId) const {
    std::vector<NodeSetup*> found;
    std::ranges::copy_if(m_attachments, std::back_inserter(found),
                         [&](const NodeSetup* attached) { return attached->is(typeId); });
    return found;
}

PortFrame bindPorts(const std::vector<Record>& declared, const PortValues& passed,
                    FieldCompiler& caller, std::vector<std::byte>& state) {
    Symbols& symbols = caller.symbols();
    PortFrame frame{KeyTable(&symbols.keys())};
    for (const Record& record : declared) {
        Key key = symbols.place(record, Scope::Local, state);
        frame.stored.push_back(key);
        const auto given = passed.find(record.name);
        if (given != passed.end() && key.isInput) {
            const Value& value = given->second;
            Expression code = caller.expression(value, key.type, portLabel(record));
            if (const auto literal = convertTo(key.type, value)) {
                symbols.texts().store(state.data(), key.place, *literal);
            } else {
                frame.inputs.push_back({.key = key.place, .value = std::move(code)});
            }
        } else if (given != passed.end() && directionOf(record) != PortDirection::None) {
            bindOutput(key, given->second, caller);
        }
        frame.places.push_back(key.place);
        frame.keys.declare(record.name, std::move(key));
    }
    for (const auto& [name, value] : passed) {
        const auto port = std::ranges::find(declared, name, &Record::name);
        if (port == declared.end() || directionOf(*port) == PortDirection::None) {
            caller.warn(
                "node.unknown_port",
                fmt::format("passes a value to \"{}\", which is not one of its ports", name));
        }
    }
    return frame;
}

} // namespace sandtable
