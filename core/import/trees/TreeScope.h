#pragma once

#include "import/trees/TreeKeys.h"

namespace sandtable {

/// Translates the keys, values and scripts of one tree. The tree is gone through twice: in a survey
/// each use is only noted and anything fits, and afterwards the types are known.
class TreeScope {
public:
    TreeScope(std::string tree, TreeKeys& keys, Typing& typing, bool isSurvey)
        : m_tree(std::move(tree)), m_keys(keys), m_typing(typing), m_isSurvey(isSurvey) {}

    // Each gives nothing if it cannot be translated.

    /// What a port is given.
    std::optional<Value> passed(const std::string& text, const PortShape& port);
    /// For a field that takes a number: "{key}".
    std::optional<Binding> number(const std::string& key, FieldType type);
    /// A script that is one question.
    std::optional<Term> condition(const std::string& script);
    /// A Set Key or an Add to Key for each statement of a script.
    std::optional<std::vector<GraphNode>> effects(const std::string& script);
    /// A Set Key that gives `key` an attribute's text, or the key that it names.
    std::optional<GraphNode> assignment(const std::string& key, const std::string& text);
    /// A key that is read.
    Binding read(const std::string& key);
    std::string slotOf(const std::string& key) const { return TreeKeys::slotOf(m_tree, key); }

    /// A literal or a binding, with the keys' names as they are here.
    Value fieldFor(const Term& term) const;

    const std::string& tree() const { return m_tree; }
    bool isSurvey() const { return m_isSurvey; }

private:
    std::optional<ValueType> typeOf(const Term& term);
    void noteKeys(const Term& term);
    std::string nameOf(const std::string& key) const {
        return m_isSurvey ? key : m_keys.nameOf(m_tree, key);
    }
    Term renamed(Term term) const;

    std::string m_tree;
    TreeKeys& m_keys;
    Typing& m_typing;
    bool m_isSurvey;
};

} // namespace sandtable
