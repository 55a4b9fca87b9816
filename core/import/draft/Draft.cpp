#include "import/draft/Draft.h"

#include "agents/Definitions.h"
#include "base/CommonFields.h"
#include "base/Hash.h"
#include "base/Random.h"
#include "import/draft/Merging.h"
#include "import/sources/PictureHeader.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"
#include "project/Uses.h"
#include "project/edits/EditAccess.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Between the name and the variant in a declaration's key, which import records hold.
constexpr char variantMark = '|';

/// Markers of two types can each have a property of one name.
bool sharesNames(const TypeDescriptor& type, const Entry& other, const Values& values) {
    const Value* owner = findIn(values, "marker_type");
    if (owner == nullptr || *owner == Value(Id())) {
        return true;
    }
    const Value others = withDefaults(type, other.properties)["marker_type"];
    return others == Value(Id()) || others == *owner;
}

bool willDo(const TypeDescriptor& type, const Entry& entry, const Values& values,
            const Draft::Suits& suits) {
    const Fields fields = withDefaults(type, entry.properties);
    const auto agrees = [&](const char* field) {
        return !values.contains(field) || values.at(field) == fields[field];
    };
    return agrees("type") && agrees("enum") && agrees("list") && (!suits || suits(fields));
}

Value withinRange(const FieldDescriptor& field, const Value& value) {
    Value within = value;
    if (auto* whole = std::get_if<std::int32_t>(&within)) {
        *whole = static_cast<std::int32_t>(std::clamp<double>(*whole, field.min, field.max));
    } else if (auto* number = std::get_if<double>(&within)) {
        *number = std::clamp(*number, field.min, field.max);
    } else if (auto* vector = std::get_if<Vec3>(&within)) {
        *vector = glm::clamp(*vector, field.min, field.max);
    }
    return whyInvalid(field, within) ? field.defaultValue : within;
}

} // namespace

Id stableId(std::string_view key) {
    constexpr std::string_view alphabet = "0123456789abcdefghijklmnopqrstuvwxyz";
    std::uint64_t bits = SplitMix64(hashOf(key)).next();
    std::string text(10, '0');
    for (char& letter : text) {
        letter = alphabet[bits % alphabet.size()];
        bits /= alphabet.size();
    }
    return Id(text);
}

Draft::Draft(const Project& project, const ImportRequest& request)
    : m_project(project), m_request(request), m_file(plainPath(request.file)),
      m_history(ImportHistory::of(project, request)), m_made{.fileName = project.fileName},
      m_questions(place(), request.options, m_history.options) {
    for (const auto& [what, id] : m_history.ids) {
        m_reservedIds.emplace(what.first, id);
    }
}

Value Draft::ask(const FieldDescriptor& option) {
    return m_questions.ask(option, m_report);
}

void Draft::warn(const SourcePlace& place, std::string code, std::string message, std::string fix) {
    m_report.add(place.problem(std::move(code), std::move(message), std::move(fix)));
}

void Draft::goWithout(const SourcePlace& place, const std::string& message) {
    const bool isFirst = !m_project.imports.contains(m_history.record);
    const FieldDescriptor option =
        boolField("without_missing", "Without missing files",
                  "Go on although a tileset or a template is missing.", isFirst);
    if (ask(option) == Value(false)) {
        place.refuse("import.missing_file",
                     message + " That would undo what the last import brought.",
                     "Put it there, or turn on the option without_missing.");
    }
    m_questions.remember(option.id, true);
    warn(place, "import.missing_file", message, "Put it there, and import again.");
}

void Draft::stopIfCancelled() const {
    if (m_request.cancelled != nullptr && *m_request.cancelled) {
        place().refuse("import.cancelled", "The import was cancelled.");
    }
}

Id Draft::unusedId(ObjectKind kind, const std::string& name, const std::string& ending) const {
    const std::string folded = foldedName(name);
    // A name that cannot be a file's gives a random id, which shows on asking twice.
    const Id plain = Id::fromName(folded);
    const Id stem = plain == Id::fromName(folded) ? plain : stableId(name);
    ObjectRef object{kind, Id(stem.text() + ending)};
    for (int number = 2; findName(m_project, object) || findName(m_made, object) ||
                         m_reservedIds.contains({kind, object.id}) ||
                         m_project.isUnreadable(fileOf(m_project, object));
         ++number) {
        object.id = Id(fmt::format("{}-{}{}", stem.text(), number, ending));
    }
    return object.id;
}

std::string Draft::unusedNameFor(const ObjectRef& object, const std::string& name,
                                 const std::function<bool(const ObjectRef&)>& isRival) const {
    std::set<std::string> taken;
    for (const Project* project : {&m_project, &m_made}) {
        for (const ObjectRef& other : listObjects(*project, object.kind)) {
            if (other != object && isRival(other)) {
                taken.insert(findName(*project, other).value_or(""));
            }
        }
    }
    if (object.kind == ObjectKind::Key) {
        // It would hide the built-in value from the project's own graphs.
        std::ranges::transform(standardNodes().facts(), std::inserter(taken, taken.end()),
                               &Fact::name);
    }
    const bool isWord = isKeyKind(object.kind) || object.kind == ObjectKind::DataLayer ||
                        object.kind == ObjectKind::ComponentField ||
                        object.kind == ObjectKind::MarkerProperty;
    std::string unused = name;
    for (int number = 2; taken.contains(unused); ++number) {
        unused = fmt::format("{}{}{}", name, isWord ? "_" : " ", number);
    }
    return unused;
}

ObjectRef Draft::addDocument(ObjectKind kind, const SourceKey& key, const std::string& name) {
    if (const Id* id = findIn(m_ids, std::pair(kind, key))) {
        return {kind, *id};
    }
    const Id* known = findIn(m_history.ids, std::pair(kind, key));
    ObjectRef object{kind, known != nullptr ? *known : unusedId(kind, name)};
    if (const std::string file = fileOf(m_project, object); m_project.isUnreadable(file)) {
        place().refuse("import.unreadable_target",
                       fmt::format("This would update {}, which cannot be read.", file),
                       "Mend or delete that file first.");
    }
    const std::string ownName = unusedNameFor(object, name, [](const ObjectRef&) { return true; });
    editMapOf(m_made, object, [&](auto& map) { map.try_emplace(object.id); });
    editObject(m_made, object, [&](auto& document) { document.name = ownName; });
    m_ids[{kind, key}] = object.id;
    m_documents.push_back(object);
    return object;
}

std::optional<ImportedPicture> Draft::addPicture(std::string_view reference, const FilePath& folder,
                                                 const SourcePlace& place) {
    const std::optional<FilePath> file = findSourceFile(reference, folder);
    if (!file) {
        std::optional<ImportedPicture> copy = earlierCopyOf(reference);
        warn(place, "import.missing_image",
             fmt::format("The picture \"{}\" is missing{}.", reference,
                         copy ? ", so the project's copy of it stays" : ""),
             "Put it there, and import again.");
        return copy;
    }
    const auto [entry, isNew] = m_pictures.try_emplace(SourceKey{*file});
    if (isNew) {
        entry->second =
            keepPicture(entry->first, titleOf(*file), reference, readFile(*file), place);
    }
    return entry->second;
}

std::optional<ImportedPicture> Draft::addEmbeddedPicture(const std::string& key,
                                                         const std::string& name,
                                                         const std::string& bytes,
                                                         const SourcePlace& place) {
    const auto [entry, isNew] = m_pictures.try_emplace({m_file, key});
    if (isNew) {
        entry->second = keepPicture(entry->first, name, name, bytes, place);
    }
    return entry->second;
}

std::optional<ImportedPicture> Draft::keepPicture(const SourceKey& source, const std::string& name,
                                                  std::string_view reference,
                                                  Result<std::string> bytes,
                                                  const SourcePlace& place) {
    const std::optional<PictureHeader> header = bytes ? readPictureHeader(*bytes) : std::nullopt;
    if (!header) {
        warn(place, "import.missing_image",
             fmt::format("The picture \"{}\" is left out. {}", reference,
                         bytes ? "It is not a PNG, a JPEG, a BMP or a GIF."
                               : bytes.error().message));
        return std::nullopt;
    }
    const std::pair key(ObjectKind::Picture, source);
    const std::string ending = "." + header->extension;
    const Id* known = findIn(m_history.ids, key);
    const Id id = known != nullptr && known->text().ends_with(ending)
                      ? *known
                      : unusedId(ObjectKind::Picture, name, ending);
    m_ids[key] = id;
    m_made.assets.insert_or_assign(id, Cow(std::move(*bytes)));
    return ImportedPicture{id, header->pixels};
}

std::optional<ImportedPicture> Draft::earlierCopyOf(std::string_view reference) {
    const std::string name = lowerCase(reference.substr(reference.find_last_of("/\\") + 1));
    for (const auto& [key, id] : m_history.ids) {
        const FilePath& file = key.second.file;
        const auto* bytes =
            key.first == ObjectKind::Picture ? findIn(m_project.assets, id) : nullptr;
        if (std::error_code error; bytes == nullptr || lowerCase(toUtf8(file.filename())) != name ||
                                   std::filesystem::exists(file, error)) {
            continue;
        }
        if (const std::optional<PictureHeader> header = readPictureHeader(**bytes)) {
            m_ids[key] = id;
            m_made.assets.insert_or_assign(id, *bytes);
            return ImportedPicture{id, header->pixels};
        }
    }
    return std::nullopt;
}

Id Draft::use(ObjectKind kind, const std::string& name, const Values& values, const Suits& suits,
              const std::string& variant) {
    return declare(kind, name, values, suits, variant, false);
}

Id Draft::define(ObjectKind kind, const std::string& name, const Values& values) {
    return declare(kind, name, values, {}, {}, true);
}

std::map<std::string, Id> Draft::earlierVariants(ObjectKind kind, const std::string& name) const {
    const std::string start = name + variantMark;
    std::map<std::string, Id> variants;
    for (const auto& [key, id] : m_history.ids) {
        if (key.first == kind && key.second.name.starts_with(start)) {
            variants.emplace(key.second.name.substr(start.size()), id);
        }
    }
    return variants;
}

Id Draft::declare(ObjectKind kind, const std::string& name, const Values& values,
                  const Suits& suits, const std::string& variant, bool overrides) {
    const std::pair key(kind, SourceKey{{}, variant.empty() ? name : name + variantMark + variant});
    const Id* done = findIn(m_ids, key);
    if (const Id* ready = done != nullptr ? done : findIn(m_borrowed, key);
        ready != nullptr && !overrides) {
        return *ready;
    }
    const TableKind& table = *findTableKind(kind);
    const TypeDescriptor& type = table.descriptor();
    const auto isRival = [&](const ObjectRef& other) {
        return sharesNames(type, *findEntry(kind, other.id), values);
    };
    const Id* known = done != nullptr ? done : findIn(m_history.ids, key);
    if (known != nullptr && !overrides && wouldBreakOthers({kind, *known}, values)) {
        known = nullptr;
    }
    Id id = known != nullptr ? *known : Id();
    for (const auto& [other, entry] : (*m_project.settings).*table.table) {
        if (id.empty() && entry.name == name && isRival({kind, other}) &&
            willDo(type, entry, values, suits)) {
            id = other;
        }
    }
    if (known == nullptr && !id.empty() && !overrides) {
        return m_borrowed[key] = id;
    }
    id = id.empty() ? unusedId(kind, name) : id;
    // What it does not set stays as it was when this import first took it over.
    const Entry* start = findIn((*m_history.previous.settings).*table.table, id);
    start = start != nullptr && done == nullptr ? start : findEntry(kind, id);
    Entry entry = start != nullptr ? *start : Entry{unusedNameFor({kind, id}, name, isRival)};
    if (start == nullptr && entry.name != name) {
        warn(place(), "import.renamed",
             fmt::format("The {} \"{}\" is \"{}\" here, since its name means something else.",
                         lowerCase(type.label), name, entry.name));
    }
    fitOver(entry.properties, type, values, place());
    (m_made.settings.edit().*table.table)[id] = std::move(entry);
    return m_ids[key] = id;
}

bool Draft::wouldBreakOthers(const ObjectRef& declaration, const Values& values) const {
    const TableKind& table = *findTableKind(declaration.kind);
    const Entry* last = findIn((*m_history.previous.settings).*table.table, declaration.id);
    if (last == nullptr || willDo(table.descriptor(), *last, values, {})) {
        return false;
    }
    const auto isOthers = [&](const ObjectRef& user) {
        return std::ranges::count(m_history.previousFiles, fileOf(m_project, user)) == 0;
    };
    // Painted cells are not among the uses of a data layer.
    return std::ranges::any_of(usesOf(m_project, declaration), isOthers, &Use::user) ||
           std::ranges::any_of(m_project.levels, [&](const auto& level) {
               return isOthers({ObjectKind::Level, level.first}) &&
                      level.second->data.contains(declaration.id);
           });
}

const Entry* Draft::findEntry(ObjectKind kind, const Id& id) const {
    const auto table = findTableKind(kind)->table;
    const Entry* made = findIn((*m_made.settings).*table, id);
    return made != nullptr ? made : findIn((*m_project.settings).*table, id);
}

Properties Draft::fit(const TypeDescriptor& type, const Values& values, const SourcePlace& place) {
    Properties properties;
    for (const auto& [id, given] : values) {
        const FieldDescriptor& field = *type.field(id);
        Value value = given;
        if (const auto cause = whyInvalid(field, value)) {
            value = withinRange(field, value);
            warn(place, "import.out_of_range",
                 fmt::format("{}: {} {}, so it is {} here.", type.label, field.label, *cause,
                             displayText(field, value)));
        }
        if (value != field.defaultValue) {
            properties.values.emplace(id, std::move(value));
        }
    }
    return properties;
}

void Draft::fitOver(Properties& properties, const TypeDescriptor& type, const Values& values,
                    const SourcePlace& place) {
    for (const auto& [field, value] : values) {
        properties.values.erase(field);
    }
    properties.values.merge(fit(type, values, place).values);
}

Imported Draft::finish(std::string format) {
    m_questions.requireAllAsked();
    stopIfCancelled();
    std::ranges::stable_sort(m_documents, {}, [](const ObjectRef& document) {
        constexpr std::array order{ObjectKind::Level, ObjectKind::Graph, ObjectKind::Clip,
                                   ObjectKind::Archetype};
        return std::ranges::find(order, document.kind) - order.begin();
    });
    Imported imported{m_project, std::move(format), m_questions.asked(), m_documents};
    const Project made = asIfSaved(m_made, place());
    mergeImport(m_history, made, m_report, imported);
    if (const ImportRecord* last = findDocument(m_project.imports, m_history.record);
        last != nullptr && sourceOf(*last, m_request.projectFolder) != m_file) {
        imported.summary.push_back(
            fmt::format("This file now stands for {}, which was imported before.", last->source));
    }
    recordImport(imported.project, m_request, m_history.record, m_questions.chosen(), m_ids, made);
    for (const auto& step : m_steps) {
        step(imported.project);
    }
    imported.warnings = m_report.warnings();
    return imported;
}

} // namespace sandtable
