#include "project/teamwork/Merging.h"

namespace sandtable {
namespace {

struct DeletedObject {
    const FileVersion* keeper = nullptr;
    Spot spot;
    const Json* json = nullptr;
};
using DeletedObjects = std::multimap<std::string, DeletedObject>;

/// Where an id stands, and the id.
using Mentions = std::set<std::pair<JsonPath, std::string>>;

void collectDeleted(const FileVersion& side, const Json& merged, DeletedObjects& deleted) {
    for (const auto& [key, table] : side.json()->asObject()) {
        const Json* mergedTable = merged.find(key);
        if (!isGroupOrAbsent(&table) || !isGroupOrAbsent(mergedTable)) {
            continue;
        }
        const Members kept(mergedTable);
        for (const auto& [id, object] : table.asObject()) {
            if (kept[id] != nullptr) {
                continue;
            }
            if (Spot spot = Spot{{key}}.below(id, &object); spot.isObject()) {
                deleted.emplace(id, DeletedObject{&side, std::move(spot), &object});
            }
        }
    }
}

/// Ids are random, so text that equals one is taken for a reference.
void collectMentions(const Json& json, const DeletedObjects& deleted, JsonPath& path,
                     Mentions& mentions) {
    constexpr std::array<std::string_view, 8> notReferences{
        "name", "type", "folded", "archetype", "rows", "bind", "hidden_layers", "locked_layers"};
    if (json.is<std::string>() && deleted.contains(json.asString())) {
        mentions.emplace(path, json.asString());
    } else if (json.is<Json::Array>()) {
        for (const Json& item : json.asArray()) {
            collectMentions(item, deleted, path, mentions);
        }
    } else if (json.is<Json::Object>()) {
        for (const auto& [key, value] : json.asObject()) {
            if (std::ranges::count(notReferences, key) == 0) {
                path.push_back(key);
                collectMentions(value, deleted, path, mentions);
                path.pop_back();
            }
        }
    }
}

Mentions mentionsIn(const Json& json, const DeletedObjects& deleted, JsonPath path = {}) {
    Mentions mentions;
    collectMentions(json, deleted, path, mentions);
    return mentions;
}

} // namespace

void restoreUsedObjects(Merging& merging, Json& merged) {
    DeletedObjects deleted;
    collectDeleted(merging.ours, merged, deleted);
    collectDeleted(merging.theirs, merged, deleted);
    if (deleted.empty()) {
        return;
    }
    const Mentions ours = mentionsIn(*merging.ours.json(), deleted);
    const Mentions theirs = mentionsIn(*merging.theirs.json(), deleted);
    for (Mentions waiting = mentionsIn(merged, deleted); !waiting.empty();) {
        const auto mention = waiting.extract(waiting.begin()).value();
        const auto found = deleted.find(mention.second);
        // What the deleting side has left dangling itself is not the merge's doing.
        if (found == deleted.end() ||
            (found->second.keeper == &merging.ours ? theirs : ours).contains(mention)) {
            continue;
        }
        const DeletedObject object = deleted.extract(found).mapped();
        placeAt(merged, object.spot.path) = *object.json;
        merging.keepDeleted(*object.keeper, object.spot, "is in use");
        waiting.merge(mentionsIn(*object.json, deleted, object.spot.path));
    }
}

} // namespace sandtable
