#include "import/draft/Merging.h"

#include "base/Limits.h"
#include "bundle/Descriptors.h"
#include "import/draft/Summary.h"
#include "project/Sections.h"
#include "project/Uses.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/ProjectText.h"
#include "project/teamwork/FileVersion.h"
#include "project/teamwork/Merge.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void mergeOne(const Project& base, Project& project, const Project& made, const std::string& path,
              ImportReport& report) {
    // With the project's other files, so that messages can name things.
    Project theirs = project;
    takeProjectFile(theirs, made, path);
    for (Problem& conflict :
         mergeFile(base, project, theirs, path,
                   {.preferTheirs = true, .ourName = "the project", .theirName = "the source"})) {
        conflict.code = "import.conflict";
        report.add(std::move(conflict));
    }
}

/// A declaration that the source no longer has stays, since others may use it. One that was deleted
/// here comes back, since the source's part needs it.
Project settingsBase(const Project& previous, const Project& project, const Project& made) {
    Project base{.fileName = project.fileName};
    const auto seed = [&](auto table) {
        for (const auto& [id, wanted] : (*made.settings).*table) {
            if (const auto* ours = findIn((*project.settings).*table, id)) {
                const auto* last = findIn((*previous.settings).*table, id);
                (base.settings.edit().*table)[id] = last != nullptr ? *last : *ours;
            }
        }
    };
    for (const TableKind& kind : tableKinds()) {
        seed(kind.table);
    }
    seed(&Settings::customNodes);
    for (auto& [id, node] : base.settings.edit().customNodes) {
        // The ports that it had before this import took it over are not the source's to drop.
        if (!previous.settings->customNodes.contains(id)) {
            const Table& wanted = made.settings->customNodes.at(id).ports;
            std::erase_if(node.ports,
                          [&](const auto& port) { return !wanted.contains(port.first); });
        }
    }
    return base;
}

void warnOfNewShape(const Project& base, const Project& project, const Project& made,
                    const std::string& path, ImportReport& report) {
    const ObjectRef document = documentAt(path);
    const auto shapeIn = [&](const Project& holder) {
        const Level& level = *holder.levels.at(document.id);
        return std::tuple(level.cells.width(), level.cells.height(),
                          withDefaults(levelDescriptor(), level.properties)["cell_size"]);
    };
    if (document.kind == ObjectKind::Level && shapeIn(base) != shapeIn(made) &&
        writeProjectFile(base, path) != writeProjectFile(project, path)) {
        report.add(problemWith(project, document, Severity::Warning, "import.resized",
                               "has another size in the source now",
                               "Check that what was added here still lies where it should."));
    }
}

void removeWhatIsGone(const ImportHistory& history, const Project& made, ImportReport& report,
                      Imported& imported) {
    Project& project = imported.project;
    std::set<std::string> gone;
    const auto keep = [&](const std::string& path, std::string_view reason) {
        report.add(problemWith(
            project, documentAt(path), Severity::Warning, "import.kept",
            fmt::format("is no longer in the source, but is kept, since it {}", reason)));
    };
    for (const std::string& path : history.previousFiles) {
        if (hasProjectFile(made, path) || !hasProjectFile(project, path)) {
            continue;
        }
        if (!hasProjectFile(history.previous, path) ||
            writeProjectFile(history.previous, path) == writeProjectFile(project, path)) {
            gone.insert(path);
        } else {
            keep(path, "was changed here");
        }
    }
    const auto isUsed = [&](const std::string& path) {
        return std::ranges::any_of(usesOf(project, documentAt(path)), [&](const Use& use) {
            return !gone.contains(fileOf(project, use.user));
        });
    };
    for (auto used = std::ranges::find_if(gone, isUsed); used != gone.end();
         used = std::ranges::find_if(gone, isUsed)) {
        keep(*used, "is in use");
        gone.erase(used);
    }
    for (const std::string& path : gone) {
        const ObjectRef document = documentAt(path);
        imported.summary.push_back(fmt::format("Removed the {} \"{}\".", nameOf(document.kind),
                                               findName(project, document).value_or("")));
        takeProjectFile(project, {}, path);
    }
}

/// A part that it still has keeps the render material that it had.
MeshDocument withNewShape(const MeshDocument& old, MeshDocument mesh) {
    mesh.name = old.name;
    mesh.unknown = old.unknown;
    for (std::size_t part = 0; mesh.finish && part < mesh.finish->parts.size(); ++part) {
        const std::string& name = mesh.finish->parts[part].name;
        if (const Value* chosen = findIn(old.properties.values, name)) {
            mesh.properties.values[name] = *chosen;
        }
    }
    return mesh;
}

/// What was chosen for a skeleton or a clip outlasts its new joints or keys.
template <class Document>
void keepChoices(const Documents<Document>& before, const Documents<Document>& made,
                 Documents<Document>& merged) {
    for (const auto& [id, fresh] : made) {
        if (const Document* old = findDocument(before, id)) {
            Document& document = merged.at(id).edit();
            document.name = old->name;
            document.properties = old->properties;
            if (const Value* skeleton = findIn(fresh->properties.values, "skeleton")) {
                document.properties.values["skeleton"] = *skeleton;
            }
        }
    }
}

} // namespace

Project asIfSaved(const Project& made, const SourcePlace& source) {
    Project loaded{.fileName = made.fileName,
                   .meshes = made.meshes,
                   .skeletons = made.skeletons,
                   .clips = made.clips,
                   .assets = made.assets};
    for (const auto& [path, text] : writeProject(made, &loaded)) {
        if (text.size() > limits::fileBytes) {
            source.refuse("limit.file_size",
                          fmt::format("This would make {} larger than the limit of {} MiB.", path,
                                      limits::fileBytes >> 20U));
        }
        if (const Result<void> read = readProjectFile(loaded, path, text); !read) {
            source.refuse(read.error().code,
                          fmt::format("This would not fit in {}: {}", path, read.error().message));
        }
    }
    // A load names settings after their file, if they have no name.
    loaded.settings.edit().name = made.settings->name;
    return loaded;
}

void mergeImport(const ImportHistory& history, const Project& made, ImportReport& report,
                 Imported& imported) {
    Project& project = imported.project;
    const Project before = project;
    mergeOne(settingsBase(history.previous, before, made), project, made, project.fileName, report);
    for (const std::string& path : documentFiles(made)) {
        Project base{.fileName = project.fileName};
        if (hasProjectFile(before, path) && recallFile(before, path, base)) {
            warnOfNewShape(base, before, made, path, report);
            mergeOne(base, project, made, path, report);
        } else {
            takeProjectFile(project, made, path);
        }
    }
    for (const auto& [id, mesh] : made.meshes) {
        if (const MeshDocument* old = findDocument(before.meshes, id)) {
            project.meshes.at(id) = Cow(withNewShape(*old, *mesh));
        }
    }
    keepChoices(before.skeletons, made.skeletons, project.skeletons);
    keepChoices(before.clips, made.clips, project.clips);
    imported.summary = summaryOf(before, project, imported.documents);
    removeWhatIsGone(history, made, report, imported);
    const bool startsWithLevel =
        !imported.documents.empty() && imported.documents.front().kind == ObjectKind::Level;
    if (startsWithLevel && !hasAnythingToPlay(before)) {
        setField(project, {}, projectDescriptor(), "start_level", imported.documents.front().id);
    }
    if (imported.summary.empty()) {
        imported.summary.emplace_back("Nothing has changed.");
    }
}

} // namespace sandtable
