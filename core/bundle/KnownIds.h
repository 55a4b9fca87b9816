#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"

#include <map>
#include <set>

namespace sandtable {

/// The ids that a bundle's references may name, by the kind of object.
class KnownIds {
public:
    template <class Items>
    void declare(const std::string& kind, const Items& items) {
        std::set<Id>& ids = m_ids[kind] = {};
        for (const auto& item : items) {
            ids.insert(item.id);
        }
    }
    void declareIds(const std::string& kind, std::set<Id> ids) { m_ids[kind] = std::move(ids); }
    /// For a list that is yet to be read, since its entries may refer to one another.
    void declareIdsIn(const std::string& kind, const Json& list);

    Id require(const std::string& kind, const Json& value) const;
    void requireReferences(const Json& object, const TypeDescriptor& type) const;

private:
    std::map<std::string, std::set<Id>> m_ids;
};

} // namespace sandtable
