#pragma once

#include "import/sources/SourceText.h"

namespace sandtable {

/// Reads members as other tools write them: null is as good as absent, and a number or a flag may
/// be in quotes. A wrong one refuses the import, with its place.
class LooseReader {
public:
    explicit LooseReader(const SourceText& source) : m_source(source) {}

    SourcePlace placeOf(const Json& value) const { return m_source.placeOf(value); }
    FilePath folder() const { return m_source.file().parent_path(); }

    /// Null if it is absent or null.
    static const Json* find(const Json& object, std::string_view key);
    static std::string text(const Json& object, std::string_view key, std::string fallback = {});
    static const Json::Array& list(const Json& object, std::string_view key);

    /// `what` names it in an error.
    double asNumber(const Json& value, std::string_view what) const;
    double number(const Json& object, std::string_view key, double fallback = 0.0) const;
    std::int64_t asWhole(const Json& value, std::string_view what, std::int64_t least,
                         std::int64_t most) const;
    int whole(const Json& object, std::string_view key, int fallback = 0, int least = -largestWhole,
              int most = largestWhole) const;
    /// One that has to be there.
    int required(const Json& object, std::string_view key, int least,
                 int most = largestWhole) const;
    bool flag(const Json& object, std::string_view key, bool fallback = false) const;
    /// A list of two numbers.
    Vec2 pair(const Json& object, std::string_view key, const Vec2& fallback = {}) const;

private:
    /// Two of them add up without overflowing.
    static constexpr int largestWhole = 1'000'000'000;

    const SourceText& m_source;
};

} // namespace sandtable
