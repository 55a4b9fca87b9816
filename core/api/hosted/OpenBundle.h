#pragma once

#include "bundle/Bundle.h"

#include <mutex>

namespace sandtable {

/// What a bundle's handle stands for.
class OpenBundle {
public:
    static constexpr const char* living = "a bundle that is open";

    /// It throws a Refusal.
    OpenBundle(std::string text, const std::string& file);

    const std::shared_ptr<const Bundle>& bundle() const { return m_bundle; }
    /// Of what the file says, however it is laid out, and before any migration.
    std::uint64_t fingerprint() const { return m_fingerprint; }
    /// By JSON Pointer. It throws a Refusal.
    const Json& at(std::string_view pointer);

private:
    std::shared_ptr<const Bundle> m_bundle;
    std::uint64_t m_fingerprint = 0;
    // The tree takes many times the room of the text, so it is kept only once it is asked for.
    std::string m_text;
    Json m_tree;
    std::once_flag m_parsed;
};

} // namespace sandtable
