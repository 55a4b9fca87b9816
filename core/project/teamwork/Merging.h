#pragma once

#include "project/teamwork/FileVersion.h"
#include "project/teamwork/Merge.h"

namespace sandtable {

/// What the steps of one file's merge share.
struct Merging {
    FileVersion ours;
    FileVersion theirs;
    std::string file;
    MergeOptions options;
    Problems conflicts;

    const FileVersion& preferred() const { return options.preferTheirs ? theirs : ours; }
    const FileVersion& otherThan(const FileVersion& side) const {
        return &side == &ours ? theirs : ours;
    }
    std::string nameOf(const FileVersion& side) const {
        return &side == &ours ? options.ourName : options.theirName;
    }
    /// The message is the object at `spot`, as `side` calls it, followed by `cause`.
    void conflict(const FileVersion& side, const Spot& spot, const std::string& cause);
    /// The same, and that the preferred side has its way.
    void clash(const Spot& spot, const std::string& cause);
    /// For an object that `keeper` has changed or begun to use, and the other side has deleted.
    void keepDeleted(const FileVersion& keeper, const Spot& spot, std::string_view deed);
};

// The steps, in order. `base` is null where both sides have added the file.

/// Base, ours and theirs.
using ThreeProjects = std::array<Project, 3>;
/// Where a side has resized a level at its left or top, gives all three versions those edges.
/// Nothing, after a conflict, if that would cut off the other side's work.
std::optional<ThreeProjects> agreeOnOrigin(Merging& merging, const FileVersion& base);
/// Gives the three versions of a level one size, so that their cells correspond.
void agreeOnSize(Merging& merging, Json* base, Json& ours, Json& theirs);
Json mergeJson(Merging& merging, const Json* base, const Json& ours, const Json& theirs);
/// Brings back the objects that one side has deleted and the other has begun to refer to.
void restoreUsedObjects(Merging& merging, Json& merged);
/// Ends second parents and cycles that neither side has.
void untangleWires(Merging& merging, Graph& merged);

struct MergedList {
    std::vector<std::string> items;
    bool isOrderDisputed = false;
};
/// For lists without repeats. Where both have reordered it, `preferred` has its way.
MergedList mergeLists(const std::vector<std::string>& base,
                      const std::vector<std::string>& preferred,
                      const std::vector<std::string>& other);

} // namespace sandtable
