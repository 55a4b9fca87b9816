#pragma once

#include "import/trees/TreeFiles.h"
#include "import/trees/Typing.h"

namespace sandtable {

/// A port as its callers see it.
struct PortShape {
    std::string direction; ///< "in", "out" or "in_out".
    std::string slot;
};
/// By their names in the XML.
using PortShapes = std::map<std::string, PortShape>;

/// Decides what each key of each tree is here. There every tree has a blackboard of its own, and a
/// call remaps some keys or all. Here the keys of a tree that nothing calls are the actor's, as are
/// those that reach it by `_autoremap` alone; other remapped keys are ports; and the rest are
/// local.
class TreeKeys {
public:
    TreeKeys(Draft& draft, const TreeFiles& files, Typing& typing)
        : m_draft(draft), m_files(files), m_typing(typing) {}

    // First, all uses are noted. A name that begins with "@" is of the root's blackboard.
    void note(const std::string& tree, const std::string& key, bool isWritten);
    void noteCall(const std::string& tree, const XmlNode& call);
    static std::string slotOf(const std::string& tree, const std::string& key);

    /// Then this declares the actor's keys.
    void settle();

    /// As an expression of that tree has it.
    std::string nameOf(const std::string& tree, const std::string& key) const;
    PortShapes portsOf(const std::string& tree) const;
    Table ownKeysOf(const std::string& tree) const;

private:
    enum class Home : std::uint8_t { Local, Port, Actor };

    struct KeyUse {
        bool isWritten = false;
        bool isRemapped = false;
        bool isGivenLiteral = false;
        Home home = Home::Local;
    };
    struct Call {
        std::string caller;
        const XmlNode* node;
    };

    void passUp(const Call& call);
    Home homeOf(const std::string& tree, const std::string& key, const KeyUse& use) const;
    void declareActorKey(const std::string& name);
    const XmlPort* modelPortOf(const std::string& tree, const std::string& key) const;
    std::string directionOf(const std::string& tree, const std::string& key) const;

    Draft& m_draft;
    const TreeFiles& m_files;
    Typing& m_typing;
    std::map<std::string, std::map<std::string, KeyUse>> m_uses; ///< By tree and key.
    std::map<std::string, std::vector<Call>> m_calls;            ///< By the tree that is called.
    std::map<std::string, std::string> m_actorKeys;              ///< Our names, by theirs.
};

/// A declared default as a value of `type`. Nothing if there is none, or after a warning if it does
/// not fit.
std::optional<Value> initialOf(Draft& draft, const std::string& name, const XmlPort& port,
                               const ValueType& type, const SourcePlace& place);
/// Whether an attribute is a condition or a note of the library's, rather than a port.
bool isReservedAttribute(std::string_view name);

} // namespace sandtable
