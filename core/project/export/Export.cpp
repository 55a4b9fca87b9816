#include "project/export/Export.h"

#include "bake/DetourFile.h"
#include "project/Sections.h"
#include "project/export/ExportSettings.h"
#include "project/export/Gltf.h"
#include "project/export/Stubs.h"
#include "project/files/ProjectFolder.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// With their skeletons, those that an Animator or a node names.
void keepUsedClips(Bundle& bundle) {
    std::set<std::pair<std::string, Id>> used;
    const auto note = [&](const Fields& fields) {
        for (const FieldDescriptor& field : fields.type().fields) {
            for (const Id& id :
                 field.type == FieldType::Reference ? idsIn(fields[field.id]) : std::vector<Id>()) {
                used.emplace(field.refersTo, id);
            }
        }
    };
    const auto noteActor = [&](const ActorDefinition& actor) {
        std::ranges::for_each(actor.components, note);
    };
    std::ranges::for_each(bundle.archetypes, noteActor);
    for (const LevelDefinition& level : bundle.levels) {
        std::ranges::for_each(level.actors, noteActor);
    }
    for (const GraphDefinition& graph : bundle.ai.graphs) {
        std::ranges::for_each(graph.nodes, note, &NodeDefinition::fields);
    }
    std::vector<Clip> clips = bundle.animation->clips();
    std::vector<Skeleton> skeletons = bundle.animation->skeletons();
    const auto isUnusedClip = [&](const auto& clip) { return !used.contains({"clip", clip.id}); };
    std::erase_if(clips, isUnusedClip);
    std::erase_if(bundle.ai.clips, isUnusedClip);
    std::ranges::for_each(clips, note, &Clip::fields);
    std::erase_if(skeletons, [&](const Skeleton& skeleton) {
        return !used.contains({"skeleton", skeleton.id});
    });
    bundle.animation = std::make_shared<AnimationLibrary>(std::move(skeletons), std::move(clips));
}

void narrow(Bundle& bundle, const Fields& settings) {
    const auto& contents = settings.get<std::string>("contents");
    if (contents == "everything") {
        return;
    }
    const Id& chosen = settings.get<Id>("level");
    Id kept = findById(bundle.levels, chosen) != nullptr ? chosen
                                                         : bundle.settings.get<Id>("start_level");
    kept = contents == "one_level" ? kept : Id();
    bundle.settings["start_level"] = kept;
    std::erase_if(bundle.levels, [&](const LevelDefinition& level) { return level.id != kept; });

    std::set<Id> used;
    const auto noteMeshesOf = [&](const std::vector<ActorDefinition>& actors) {
        for (const ActorDefinition& actor : actors) {
            for (const Fields& component : actor.components) {
                used.insert(component.type().field("mesh") != nullptr ? component.get<Id>("mesh")
                                                                      : Id());
            }
        }
    };
    noteMeshesOf(bundle.archetypes);
    for (const LevelDefinition& level : bundle.levels) {
        noteMeshesOf(level.actors);
        for (const Record& placed : level.meshes) {
            used.insert(placed.fields.get<Id>("mesh"));
        }
    }
    std::erase_if(bundle.meshes, [&](const MeshAsset& mesh) { return !used.contains(mesh.id); });
    keepUsedClips(bundle);
}

/// As FILE-PART.ENDING. An id comes from a file, so it must not choose a folder.
FilePath addBeside(ExportFiles& made, const FilePath& file, std::string part,
                   std::string_view ending, std::string bytes) {
    std::ranges::replace_if(
        part,
        [](char letter) {
            return letter >= 0 && (letter < ' ' || std::string_view("\"*/:<>?\\|").find(letter) !=
                                                       std::string_view::npos);
        },
        '-');
    const auto pathWith = [&](const std::string& name) {
        return FilePath(file).replace_extension() +=
               pathFromUtf8(fmt::format("-{}{}", name, ending));
    };
    FilePath path = pathWith(part);
    for (int twin = 2; made.files.contains(path); ++twin) {
        path = pathWith(fmt::format("{}-{}", part, twin));
    }
    made.files.emplace(path, std::move(bytes));
    return path;
}

void warnOfLostLinks(const std::vector<Id>& links, const LevelDefinition& level,
                     const FilePath& file, Problems& warnings) {
    for (const Id& link : links) {
        warnings.push_back(
            {.severity = Severity::Warning,
             .code = "export.detour_link",
             .message = fmt::format(R"(The link "{}" is left out, because Detour cannot join ends )"
                                    "that are more than one tile apart.",
                                    findById(level.links, link)->name),
             .fix = "Give the agent type larger tiles, or take the link from the JSON.",
             .file = toUtf8(file)});
    }
}

} // namespace

Fields exportSettingsOf(const Project& project) {
    return withDefaults(exportDescriptor(), project.settings->exporting);
}

ExportFiles exportFiles(Bundle bundle, const Fields& settings, const FilePath& file) {
    narrow(bundle, settings);
    bundle.space = GameSpace::ofPreset(settings.get<std::string>("axes"),
                                       settings.get<double>("pixels_per_metre"));
    ExportFiles made{{{file, writeBundle(bundle)}}};
    for (const LevelDefinition& level : bundle.levels) {
        if (settings.get<bool>("gltf")) {
            addBeside(made, file, level.id.text(), ".glb", writeGltf(level, bundle));
        }
        for (const auto& [type, mesh] : level.navMeshes) {
            if (settings.get<bool>("detour")) {
                DetourFile detour = writeDetourFile(*mesh, bundle.materials);
                const FilePath path = addBeside(made, file, level.id.text() + '-' + type.text(),
                                                ".navmesh", std::move(detour.bytes));
                warnOfLostLinks(detour.lostLinks, level, path, made.warnings);
            }
        }
    }
    if (const auto& language = settings.get<std::string>("stubs"); language != "none") {
        auto [ending, text] = writeStubs(bundle.ai, language);
        addBeside(made, file, "nodes", ending, std::move(text));
    }
    return made;
}

Result<ExportFiles> writeExportFiles(const Bundle& bundle, const Fields& settings,
                                     const FilePath& file, const FilePath& projectFolder) {
    return refuseAmongSources(file, projectFolder).and_then([&] {
        ExportFiles made = exportFiles(bundle, settings, file);
        return writeFiles(made.files).map([&] { return std::move(made); });
    });
}

} // namespace sandtable
