#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"

#include <map>

namespace sandtable::schema {

// The pieces of JSON Schema 2020-12 that our files need.

/// A bundle has every member and no others. A project leaves defaults out, and keeps what it does
/// not know.
enum class Dialect : std::uint8_t { Bundle, Project };

Json typed(const char* type);
Json whole(double least, double most = INT32_MAX);
Json number(double least, double most);
Json constant(const Json& value);
Json among(const std::vector<std::string>& names);
Json either(Json::Array options);
Json listOf(Json item, std::size_t least = 0, std::optional<std::size_t> most = {});
/// With keys of any name.
Json mapOf(Json value);
/// One of the "$defs".
Json named(const std::string& name);
/// A project's has only `needed` for certain.
Json object(Dialect dialect, Json::Object members, const std::vector<std::string>& needed = {});

/// A member for each field, followed by `others`.
Json::Object fieldsOf(Dialect dialect, const TypeDescriptor& type, Json::Object others = {});
// All but the id and the name.
Json::Object meshMembers(Dialect dialect);
Json::Object skeletonMembers(Dialect dialect);
Json::Object clipMembers(Dialect dialect);
/// Each built-in component by its id.
Json::Object componentsIn(Dialect dialect);
/// It has "type" and "fields", which must agree, and then `members`.
Json node(Dialect dialect, Json::Object members);
/// With the "$defs" that all the above refer to, after `definitions`.
Json document(Dialect dialect, const std::string& title, const Json& root,
              Json::Object definitions = {});

Json bundleSchema();
/// By the kind of file.
std::map<std::string, Json> projectSchemas();

} // namespace sandtable::schema
