#include "project/teamwork/Merge.h"

#include "base/JsonText.h"
#include "project/compile/Validators.h"
#include "project/files/ProjectText.h"
#include "project/teamwork/Merging.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// The errors that a file has whatever the project's other files hold.
Problems errorsWithin(const Project& project, const std::string& file) {
    constexpr std::array<std::string_view, 6> needOtherFiles{
        "expression.",   "document.",        "reference.",
        "node.unknown_", "actor.incomplete", "level.unknown_material"};
    Problems errors = validate(withOnlyFile(project, file));
    std::erase_if(errors, [&](const Problem& problem) {
        return problem.severity != Severity::Error ||
               std::ranges::any_of(needOtherFiles, [&](std::string_view start) {
                   return problem.code.starts_with(start);
               });
    });
    return errors;
}

/// Two changes can each be right, and wrong together: two children for a node that takes one.
void reportNewErrors(Merging& merging, const Project& merged) {
    const Problems errors = errorsWithin(merged, merging.file);
    if (errors.empty()) {
        return;
    }
    std::set<std::pair<std::string, Id>> known;
    for (const FileVersion* side : {&merging.ours, &merging.theirs}) {
        for (const Problem& error : errorsWithin(side->project(), merging.file)) {
            known.emplace(error.code, error.object);
        }
    }
    for (Problem error : errors) {
        if (!known.contains({error.code, error.object})) {
            error.code = conflictCode;
            error.message += " Only the two sides' changes together cause that.";
            error.file = merging.file;
            merging.conflicts.push_back(std::move(error));
        }
    }
}

Project mergeDocuments(Merging& merging, const Json* baseJson) {
    Json ours = *merging.ours.json();
    Json theirs = *merging.theirs.json();
    std::optional<Json> copy = baseJson != nullptr ? std::optional(*baseJson) : std::nullopt;
    Json* base = copy ? &*copy : nullptr;
    const ObjectRef& document = merging.ours.document();
    if (document.kind == ObjectKind::Level) {
        agreeOnSize(merging, base, ours, theirs);
    }
    Json json = mergeJson(merging, base, ours, theirs);
    restoreUsedObjects(merging, json);

    Project merged = merging.preferred().project();
    if (const Result<void> read = readProjectFile(merged, merging.file, toText(json)); !read) {
        merging.conflicts.clear();
        merging.clash(
            {}, fmt::format("cannot hold the changes of both sides ({})", read.error().message));
        return merged;
    }
    if (document.kind == ObjectKind::Graph) {
        untangleWires(merging, merged.graphs.at(document.id).edit());
    }
    reportNewErrors(merging, merged);
    return merged;
}

Project mergeAligned(Merging& merging, const FileVersion& base) {
    const std::optional<ThreeProjects> aligned = agreeOnOrigin(merging, base);
    if (!aligned) {
        return merging.preferred().project();
    }
    const auto& [newBase, ours, theirs] = *aligned;
    const std::string& file = merging.file;
    if (hasSameFile(newBase, base.project(), file)) {
        return mergeDocuments(merging, base.json());
    }
    Merging moved{{ours, file}, {theirs, file}, file, merging.options, {}};
    Project merged = mergeDocuments(moved, FileVersion(newBase, file).json());
    merging.conflicts = std::move(moved.conflicts);
    return merged;
}

Problems mergeWholeFiles(Project& ours, const Project& theirs, const std::string& file,
                         const std::string& name, const MergeOptions& options) {
    const bool takesTheirs =
        hasProjectFile(theirs, file) && (options.preferTheirs || !hasProjectFile(ours, file));
    if (takesTheirs) {
        takeProjectFile(ours, theirs, file);
    }
    return {{.code = std::string(conflictCode),
             .message = fmt::format("The {} was changed on both sides. It stays as in {}.", name,
                                    takesTheirs ? options.theirName : options.ourName),
             .file = file}};
}

} // namespace

void Merging::conflict(const FileVersion& side, const Spot& spot, const std::string& cause) {
    conflicts.push_back({.code = std::string(conflictCode),
                         .message = fmt::format("The {} {}.", side.subject(spot), cause),
                         .file = file,
                         .object = spot.owner()});
}

void Merging::clash(const Spot& spot, const std::string& cause) {
    conflict(preferred(), spot, fmt::format("{}. That stays as in {}", cause, nameOf(preferred())));
}

void Merging::keepDeleted(const FileVersion& keeper, const Spot& spot, std::string_view deed) {
    const std::string what =
        spot.isComponent() ? fmt::format("has a component {} that ", keeper.label(spot)) : "";
    conflict(keeper, spot,
             fmt::format("{}was deleted in {}, but {} in {}. It is kept", what,
                         nameOf(otherThan(keeper)), deed, nameOf(keeper)));
}

Problems mergeFile(const Project& base, Project& ours, const Project& theirs,
                   const std::string& file, const MergeOptions& options) {
    if (hasSameFile(base, theirs, file) || hasSameFile(ours, theirs, file)) {
        return {};
    }
    if (hasSameFile(base, ours, file)) {
        takeProjectFile(ours, theirs, file);
        return {};
    }
    if (const auto name = nameOfWholeFile(file)) {
        return mergeWholeFiles(ours, theirs, file, *name, options);
    }
    Merging merging{{ours, file}, {theirs, file}, file, options, {}};
    const Json* ourJson = merging.ours.json();
    const Json* theirJson = merging.theirs.json();
    if (ourJson == nullptr || theirJson == nullptr) {
        const FileVersion& keeper = ourJson == nullptr ? merging.theirs : merging.ours;
        merging.keepDeleted(keeper, {}, "changed");
        takeProjectFile(ours, Project(keeper.project()), file);
    } else {
        takeProjectFile(ours, mergeAligned(merging, FileVersion(base, file)), file);
    }
    return std::move(merging.conflicts);
}

} // namespace sandtable
