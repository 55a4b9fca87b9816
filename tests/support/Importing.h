#pragma once

#include "import/Import.h"
#include "import/grids/GridLevels.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

#include <fmt/format.h>

namespace sandtable {

/// No more than the header of a PNG, which is all that importing reads.
inline std::string pngHeader(int width, int height) {
    std::string bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    for (const int side : {width, height}) {
        bytes += {0, 0, static_cast<char>(side / 256), static_cast<char>(side % 256)};
    }
    return bytes;
}

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (; times > 0; --times) {
        all += text;
    }
    return all;
}

/// With the first `old`, which must be there, replaced.
inline std::string with(std::string text, std::string_view old, std::string_view replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

/// A project, and a folder of files to import into it.
struct Importing {
    Scratch folder;
    Project project = projectForImports();
    Imported last;

    /// Keeps the result, if there is one.
    Result<Imported> attempt(const FilePath& file, ImportOptions options = {}) {
        Result<Imported> imported =
            importFile(project, {file, folder.file("project"), std::move(options)});
        if (imported) {
            last = *imported;
            project = last.project;
        }
        return imported;
    }
    /// Throws if it is refused.
    void bringIn(const FilePath& file, ImportOptions options = {}) {
        if (const Result<Imported> imported = attempt(file, std::move(options)); !imported) {
            throw std::runtime_error(imported.error().toString());
        }
    }
    void bringIn(const QString& name, const std::string& bytes, ImportOptions options = {}) {
        folder.write(name, bytes);
        bringIn(folder.file(name), std::move(options));
    }
    /// As one line. "accepted" if it is not refused.
    std::string refusalOf(const QString& name, const std::string& bytes,
                          ImportOptions options = {}) {
        folder.write(name, bytes);
        const Result<Imported> imported = attempt(folder.file(name), std::move(options));
        return imported ? "accepted" : imported.error().toString();
    }

    const Id& levelId() const { return last.documents.at(0).id; }
    const Level& level() const { return *project.levels.at(levelId()); }
    ObjectRef object(ObjectKind kind, const std::string& name) const {
        return objectNamed(project, kind, name);
    }
    /// Of its first section.
    Fields fieldsOf(ObjectKind kind, const std::string& name) const {
        return sectionsOf(project, object(kind, name)).at(0).resolved();
    }
    /// Its properties by name, with a reference as the name of what it refers to.
    std::string propertiesOf(const std::string& marker) const {
        const Section section = sectionsOf(project, object(ObjectKind::Marker, marker)).at(1);
        std::string text;
        for (const FieldDescriptor& field : section.type().fields) {
            const Id* id = std::get_if<Id>(&section[field.id]);
            text += fmt::format(
                "{}{}={}", text.empty() ? "" : " ", field.label,
                id != nullptr ? findName(project, {referredKind(field), *id,
                                                   object(ObjectKind::Marker, marker).document})
                                    .value_or("nobody")
                              : quotedText(section[field.id]));
        }
        return text;
    }
    /// "#" for a cell that blocks, "." for floor and "_" for nothing, with a space after each row.
    std::string ground() const {
        const Terrain terrain = resolveTerrain(project, levelId());
        std::string text;
        for (Cell cell; cell.row < terrain.cells().height(); ++cell.row) {
            text += cell.row > 0 ? " " : "";
            for (cell.column = 0; cell.column < terrain.cells().width(); ++cell.column) {
                const Material& material = terrain.materialAt(cell);
                text += "_.#"[material.exists ? 1 + static_cast<int>(material.blocksMovement) : 0];
            }
        }
        return text;
    }
    std::string tileAt(const std::string& layer, Cell cell) const {
        return toText(
            level().artLayers.at(object(ObjectKind::ArtLayer, layer).id).cells.contentAt(cell));
    }

    /// A line for each.
    std::string warnings() const { return textOf(last.warnings); }
    std::string summary() const { return fmt::format("{}", fmt::join(last.summary, " ")); }
    /// What `check` would refuse, apart from the bake.
    std::string errors() const {
        Problems problems = validate(project);
        std::erase_if(problems,
                      [](const Problem& problem) { return problem.severity != Severity::Error; });
        return textOf(problems);
    }

    static std::string textOf(const Problems& problems) {
        std::string text;
        for (const Problem& problem : problems) {
            text += problem.toString() + '\n';
        }
        return text;
    }
};

} // namespace sandtable
