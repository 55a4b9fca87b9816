#include "project/edits/LevelClipboard.h"

#include "base/Format.h"
#include "base/JsonText.h"
#include "project/edits/Arranging.h"
#include "project/edits/EditAccess.h"
#include "project/files/DocumentJson.h"
#include "project/files/RowsJson.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Calls `visit` with each kind that is placed, and the member of a level that holds it.
template <class Visit>
void forEachPlacedKind(const Visit& visit) {
    visit(ObjectKind::Actor, &Level::actors);
    visit(ObjectKind::Route, &Level::routes);
    visit(ObjectKind::WaypointGraph, &Level::waypointGraphs);
    for (const LevelTableKind& table : levelTableKinds()) {
        visit(table.kind, table.table);
    }
}

class FreeNames {
public:
    void reserve(const std::string& name) { m_taken.insert(name); }

    /// "Guard 2" is copied as "Guard 3", rather than as "Guard 2 2".
    std::string takeLike(const std::string& name) {
        const std::size_t space = name.find_last_not_of("0123456789");
        const std::string base =
            space != std::string::npos && name[space] == ' ' ? name.substr(0, space) : name;
        int& number = m_lastNumbers.try_emplace(base, 1).first->second;
        std::string free = name;
        while (!m_taken.insert(free).second) {
            free = fmt::format("{} {}", base, ++number);
        }
        return free;
    }

private:
    std::set<std::string> m_taken;
    std::map<std::string, int> m_lastNumbers; ///< So that many copies do not each count from 2.
};

} // namespace

Level clipObjects(const Project& project, const std::vector<ObjectRef>& objects) {
    Level clipping{.cells = CellGrid(1, 1)};
    for (const ObjectRef& chosen : withDescendants(project, objects)) {
        const ObjectRef object = PointRef::of(chosen).value_or(PointRef{chosen}).owner;
        forEachPlacedKind([&](ObjectKind kind, auto member) {
            if (kind == object.kind) {
                (clipping.*member).edit()[object.id] =
                    (*project.levels.at(object.document).*member)->at(object.id);
            }
        });
    }
    return clipping;
}

std::vector<ObjectRef> pasteObjects(Project& project, const Id& level, const Level& clipping) {
    std::map<ObjectRef, Id> newIds;
    std::vector<ObjectRef> copies;
    forEachPlacedKind([&](ObjectKind kind, auto member) {
        if ((clipping.*member)->empty()) {
            return;
        }
        auto& placed = (project.levels.at(level).edit().*member).edit();
        FreeNames names;
        for (const auto& [id, object] : placed) {
            names.reserve(object.name);
        }
        for (const auto& [id, object] : *(clipping.*member)) {
            copies.push_back({kind, Id::random(), level});
            newIds[{kind, id, level}] = copies.back().id;
            (placed[copies.back().id] = object).name = names.takeLike(object.name);
        }
    });
    changeValues(project, copies,
                 [&](const ObjectRef&, const Section& section, const FieldDescriptor& field) {
                     const Value& value = section[field.id];
                     if (field.type != FieldType::Reference || !liesInLevel(referredKind(field))) {
                         return value;
                     }
                     const ObjectRef target{referredKind(field), std::get<Id>(value), level};
                     if (const Id* copy = findIn(newIds, target)) {
                         return Value(*copy);
                     }
                     return findName(project, target) ? value : Id();
                 });
    return copies;
}

std::string writeLevelClipping(const Level& clipping) {
    Json json = Json::object({{"format", currentFormat()}});
    writeDocument(clipping, json);
    return toText(json);
}

Result<Level> readLevelClipping(std::string_view text) {
    return readJson(text, "the clipboard", [](Json& json) {
        migrate(json, "level");
        return readLevel(json, {});
    });
}

std::string writeStampClipping(const Stamp& stamp) {
    Json json = Json::object({{"format", currentFormat()}});
    json.addAll(writeStamp(stamp).asObject());
    return toText(json);
}

Result<Stamp> readStampClipping(std::string_view text) {
    return readJson(text, "the clipboard", [](Json& json) {
        migrate(json, "stamp");
        return readStamp(json);
    });
}

} // namespace sandtable
