#pragma once

#include "project/Project.h"

namespace sandtable {

inline constexpr std::string_view projectExtension = ".sandtable";
inline constexpr std::string_view assetsFolder = "assets";
inline constexpr std::string_view importsFolder = "imports";

/// Those whose JSON files belong to a project.
std::vector<std::string_view> jsonFolders();

/// The text of documents and the bytes of assets, by their path within the project's folder.
using ProjectText = std::map<std::string, std::string>;

/// Whether this path within a project's folder is one of its pictures or sounds:
/// "assets/dungeon.png".
bool isAssetFile(std::string_view path);

/// Reads one file into `project`. Its path says what it is: "levels/yard.json".
Result<void> readProjectFile(Project& project, const std::string& path, std::string_view bytes);

/// The same, for a document that has been parsed. Throws JsonError.
void readProjectJson(Project& project, const std::string& path, Json& json);

/// The canonical text of every file, except those that are the same in `unchangedSince`.
ProjectText writeProject(const Project& project, const Project* unchangedSince = nullptr);
/// Nothing if the project has no such file.
std::optional<std::string> writeProjectFile(const Project& project, const std::string& path);

/// What a sentence calls a file that is compared and merged whole: `picture "a.png"`. Nothing for
/// any other.
std::optional<std::string> nameOfWholeFile(const std::string& path);
bool hasProjectFile(const Project& project, const std::string& path);

/// The paths of the files that differ, or that only one has, in order. The settings go by their
/// name in `after`.
std::vector<std::string> differingFiles(const Project& before, const Project& after);
bool hasSameFile(const Project& one, const Project& other, const std::string& path);
/// Makes one file as it is in `source`, which may be without it.
void takeProjectFile(Project& project, const Project& source, const std::string& path);

} // namespace sandtable
