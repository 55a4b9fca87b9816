#include "import/Import.h"

#include "import/actors/ActorImport.h"
#include "import/actors/PhysicsXml.h"
#include "import/draft/Summary.h"
#include "import/grids/GridLevels.h"
#include "import/ldtk/LdtkImport.h"
#include "import/meshes/MeshImport.h"
#include "import/motion/Bvh.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"
#include "import/tiled/TiledImport.h"
#include "import/tiled/TmxJson.h"
#include "import/trees/TreeImport.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr const char* useTheMap = "Choose a map that uses it.";
constexpr const char* knownFormats =
    "Choose a Tiled map, an LDtk project, a BehaviorTree.CPP "
    "tree, an OBJ, glTF or FBX mesh, BVH motion, actor XML or a grid.";

Imported importGrid(const Project& project, const ImportRequest& request,
                    const SourceText& source) {
    Result<ForeignGrid> read = readGridFile(source.text(), source.file());
    if (!read && read.error().code == "import.unknown_format" && read.error().fix.empty()) {
        read.error().fix = knownFormats;
    }
    const ForeignGrid grid = valueOrRefuse(std::move(read));
    ImportQuestions(source.placeAt(0), request.options, {}).requireAllAsked();
    Imported imported{.project = project, .format = "Grid", .warnings = grid.warnings};
    imported.documents = {valueOrRefuse(putGridLevel(imported.project, grid))};
    imported.summary = summaryOf(project, imported.project, imported.documents);
    return imported;
}

[[noreturn]] void refuseFormat(const SourcePlace& place, std::string_view what, std::string fix) {
    place.refuse("import.unknown_format",
                 fmt::format("This is {}, which cannot be imported.", what), std::move(fix));
}

/// Gives the format's name, like the two below.
std::string importXml(Draft& draft, const SourceText& source) {
    const XmlFile xml(source);
    const std::string_view root = xml.root().name();
    if (root == "map") {
        visitTiledXml(draft, xml, std::bind_front(importTiledMap, std::ref(draft)));
        return "Tiled map";
    }
    using Importer = std::pair<void (*)(Draft&, const XmlFile&), const char*>;
    const std::map<std::string_view, Importer> importers{
        {"root", {importTrees, "BehaviorTree.CPP"}},
        {"Actor", {importActor, "Actor template"}},
        {"World", {importWorld, "Actor world"}},
        {"Physics", {importPhysics, "Physics tables"}}};
    if (const Importer* importer = findIn(importers, root)) {
        importer->first(draft, xml);
        return importer->second;
    }
    if (root == "tileset" || root == "template") {
        refuseFormat(xml.placeOf(xml.root()), fmt::format("a Tiled {}", root), useTheMap);
    }
    refuseFormat(xml.placeOf(xml.root()),
                 fmt::format("XML whose root element is {}", quotedWord(root)), knownFormats);
}

std::string importJson(Draft& draft, const SourceText& source) {
    const LooseReader reader(source);
    std::string format;
    source.readJson([&](const Json& json) {
        const auto has = [&](const char* key) { return json.find(key) != nullptr; };
        if (has("defs") || extensionOf(draft.file()) == "ldtk") {
            importLdtkProject(draft, reader, json);
            format = "LDtk project";
        } else if (has("layers") || has("tilesets") || extensionOf(draft.file()) == "tmj") {
            if (has("format")) {
                refuseFormat(reader.placeOf(json), "one of Sandtable's own files",
                             "Open its project.");
            }
            importTiledMap(draft, reader, json);
            format = "Tiled map";
        } else if (has("layerInstances")) {
            refuseFormat(reader.placeOf(json), "one level of an LDtk project",
                         "Choose the project's .ldtk file.");
        } else if (has("tilewidth")) {
            refuseFormat(reader.placeOf(json), "a Tiled tileset", useTheMap);
        } else {
            refuseFormat(reader.placeOf(json),
                         "JSON that is neither a Tiled map nor an LDtk project", knownFormats);
        }
    });
    return format;
}

/// Empty if it is none of these.
std::string importMeshes(Draft& draft, const std::string& bytes) {
    const std::string extension = extensionOf(draft.file());
    if (extension == "gltf" || extension == "glb" || bytes.starts_with("glTF")) {
        importScene(draft, readGltf(draft, bytes));
        return "glTF";
    }
    if (extension != "obj" && extension != "fbx") {
        return {};
    }
    importScene(draft, extension == "obj" ? readObj(draft, bytes) : readFbx(draft, bytes));
    return extension == "obj" ? "OBJ" : "FBX";
}

Imported importAny(Draft& draft, const ImportRequest& request) {
    const std::string bytes = valueOrRefuse(readFile(request.file));
    if (std::string format = importMeshes(draft, bytes); !format.empty()) {
        return draft.finish(std::move(format));
    }
    const SourceText source(bytes, draft.file());
    if (extensionOf(draft.file()) == "bvh" || trimmed(source.text()).starts_with("HIERARCHY")) {
        importBvh(draft, source);
        return draft.finish("BVH");
    }
    if (const char first = source.firstCharacter(); first == '<' || first == '{') {
        return draft.finish(first == '<' ? importXml(draft, source) : importJson(draft, source));
    }
    return importGrid(draft.project(), request, source);
}

} // namespace

Result<Imported> importFile(const Project& project, const ImportRequest& request,
                            std::vector<ImportOption>* asked) {
    std::optional<Draft> draft;
    try {
        return importAny(draft.emplace(project, request), request);
    } catch (const ImportError& error) {
        if (draft && asked != nullptr) {
            *asked = draft->asked();
        }
        return failure(error.problem);
    } catch (const std::bad_alloc&) {
        return failure({.code = "limit.memory",
                        .message = "There is not enough memory to import this.",
                        .file = toUtf8(request.file)});
    }
}

std::vector<std::string> importExtensions() {
    return {"tmx",  "tmj", "json", "ldtk", "xml", "btproj", "obj",
            "gltf", "glb", "fbx",  "bvh",  "map", "txt"};
}

} // namespace sandtable
