#pragma once

#include "base/Files.h"
#include "base/Json.h"

namespace sandtable {

/// What a command has to say, for people or as one JSON object.
class Report {
public:
    void line(const std::string& text);
    void value(std::string key, Json json) { m_values.add(std::move(key), std::move(json)); }
    void problem(Problem problem) { m_problems.push_back(std::move(problem)); }
    /// For problems whose files are relative to a project's folder.
    void problemsIn(const FilePath& folder, const Problems& problems);

    /// Notes the problem, if `result` is one.
    template <class T>
    bool accept(const Result<T>& result) {
        if (!result) {
            problem(result.error());
        }
        return result.has_value();
    }

    bool failed() const { return hasErrors(m_problems); }
    void print(bool asJson) const;

private:
    std::string m_text;
    Json m_values = Json::object();
    Problems m_problems;
};

} // namespace sandtable
