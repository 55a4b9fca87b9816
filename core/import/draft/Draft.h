#pragma once

#include "import/draft/ImportHistory.h"
#include "import/draft/ImportQuestions.h"
#include "import/draft/ImportReport.h"

namespace sandtable {

/// By the ids of a descriptor's fields.
using Values = std::map<std::string, Value, std::less<>>;

struct ImportedPicture {
    Id id;
    Cell pixels;
};

/// What an importer works with. It builds the source's part of the project in `made`, from nothing
/// and with the same ids each time, and that is then merged into the project.
class Draft {
public:
    /// Whether a declaration that the project already has will do.
    using Suits = std::function<bool(const Fields&)>;

    /// Both must outlive it.
    Draft(const Project& project, const ImportRequest& request);

    /// As it is before this import.
    const Project& project() const { return m_project; }
    const ImportHistory& history() const { return m_history; }
    Project& made() { return m_made; }
    const Project& made() const { return m_made; }
    /// The file that was asked for, in its plain form.
    const FilePath& file() const { return m_file; }
    SourcePlace place() const { return {toUtf8(m_file)}; }

    /// Offers a choice, whose default is the importer's guess, and gives the value chosen.
    Value ask(const FieldDescriptor& option);
    const std::vector<ImportOption>& asked() const { return m_questions.asked(); }
    /// Of something that is not carried over as it is. A repeated message is counted.
    void warn(const SourcePlace& place, std::string code, std::string message,
              std::string fix = {});
    void warn(Problem warning) { m_report.add(std::move(warning)); }
    /// Warns of a missing file. If the last import lacked none, it refuses unless the user agrees.
    void goWithout(const SourcePlace& place, const std::string& message);
    /// Ends the import if the user has given up. For long loops.
    void stopIfCancelled() const;

    /// Adds an empty level, graph, archetype or mesh to `made`, unless `key` has one already. Its
    /// name is numbered if the project has another of that name.
    ObjectRef addDocument(ObjectKind kind, const SourceKey& key, const std::string& name);
    /// Copies a picture in. Nothing, after a warning, if it is missing or is not one.
    std::optional<ImportedPicture> addPicture(std::string_view reference, const FilePath& folder,
                                              const SourcePlace& place);
    /// The same for one that the source holds. `key` tells it from the others there.
    std::optional<ImportedPicture> addEmbeddedPicture(const std::string& key,
                                                      const std::string& name,
                                                      const std::string& bytes,
                                                      const SourcePlace& place);

    /// The entry of this name in one of the settings' tables. One that the project already has is
    /// left as it is, if it has the same "type", "enum" and "list" and suits. Otherwise one is
    /// made, under a numbered name if need be. `variant` tells apart entries that have one name.
    Id use(ObjectKind kind, const std::string& name, const Values& values = {},
           const Suits& suits = {}, const std::string& variant = {});
    /// The same, but one that the project already has is given the values.
    Id define(ObjectKind kind, const std::string& name, const Values& values);
    /// What `use` gave for this name the last time, by variant.
    std::map<std::string, Id> earlierVariants(ObjectKind kind, const std::string& name) const;
    /// From `made`, or else from the project.
    const Entry* findEntry(ObjectKind kind, const Id& id) const;

    /// Without defaults. A value that its field cannot hold is warned of, and brought within its
    /// range or left out.
    Properties fit(const TypeDescriptor& type, const Values& values, const SourcePlace& place);
    /// The same, in place of what `properties` has for those fields.
    void fitOver(Properties& properties, const TypeDescriptor& type, const Values& values,
                 const SourcePlace& place);

    /// For mending the project's other parts after the merge. It may warn.
    void afterMerging(std::function<void(Project&)> step) { m_steps.push_back(std::move(step)); }

    /// Merges `made` into a copy of the project.
    Imported finish(std::string format);

private:
    Id declare(ObjectKind kind, const std::string& name, const Values& values, const Suits& suits,
               const std::string& variant, bool overrides);
    /// Whether the values change the type of a declaration that other documents use too.
    bool wouldBreakOthers(const ObjectRef& declaration, const Values& values) const;
    std::optional<ImportedPicture> keepPicture(const SourceKey& source, const std::string& name,
                                               std::string_view reference,
                                               Result<std::string> bytes, const SourcePlace& place);
    std::optional<ImportedPicture> earlierCopyOf(std::string_view reference);
    Id unusedId(ObjectKind kind, const std::string& name, const std::string& ending = {}) const;
    std::string unusedNameFor(const ObjectRef& object, const std::string& name,
                              const std::function<bool(const ObjectRef&)>& isRival) const;

    const Project& m_project;
    const ImportRequest& m_request;
    FilePath m_file;
    ImportHistory m_history;
    Project m_made;
    SourceIds m_ids;
    std::set<std::pair<ObjectKind, Id>> m_reservedIds;
    SourceIds m_borrowed; ///< The project's own declarations that this import uses.
    std::map<SourceKey, std::optional<ImportedPicture>> m_pictures;
    std::vector<ObjectRef> m_documents;
    ImportReport m_report;
    ImportQuestions m_questions;
    std::vector<std::function<void(Project&)>> m_steps;
};

/// Ten letters and digits that follow from `key`, for an object inside a document.
Id stableId(std::string_view key);

} // namespace sandtable
