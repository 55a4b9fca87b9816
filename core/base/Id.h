#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <utility>

namespace sandtable {

/// Identifies an object for life, whatever it is renamed to. Empty means "none".
class Id {
public:
    Id() = default;
    explicit Id(std::string text) : m_text(std::move(text)) {}

    /// Ten random letters and digits, so that objects added on two branches do not collide.
    static Id random();
    /// A name reduced to what is safe as a file name everywhere: "Night Watch" is "night-watch".
    static Id fromName(std::string_view name);

    const std::string& text() const { return m_text; }
    bool empty() const { return m_text.empty(); }
    auto operator<=>(const Id&) const = default;

private:
    std::string m_text;
};

} // namespace sandtable
