#pragma once

#include "import/Import.h"
#include "import/draft/ImportReport.h"
#include "import/sources/ImportError.h"

namespace sandtable {

/// Answers an importer's options from the request, from the last time, or with its own guess.
class ImportQuestions {
public:
    ImportQuestions(SourcePlace place, ImportOptions given, ImportOptions remembered)
        : m_place(std::move(place)), m_given(std::move(given)),
          m_remembered(std::move(remembered)) {}

    /// Refuses a given value that does not fit. A remembered one is only warned of.
    Value ask(const FieldDescriptor& option, ImportReport& report);
    /// For the next time, as if the user had chosen it.
    void remember(const std::string& option, const Value& value) {
        m_chosen[option] = optionText(value);
    }
    /// Refuses if an option was given that nobody asked for.
    void requireAllAsked() const;

    const std::vector<ImportOption>& asked() const { return m_asked; }
    /// Those that the user has chosen, now or before.
    const ImportOptions& chosen() const { return m_chosen; }

private:
    SourcePlace m_place;
    ImportOptions m_given;
    ImportOptions m_remembered;
    ImportOptions m_chosen;
    std::vector<ImportOption> m_asked;
};

} // namespace sandtable
