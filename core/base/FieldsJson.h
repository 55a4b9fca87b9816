#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"

namespace sandtable {

/// Checks the type alone: a draft may hold a value that is out of range.
Value readValue(const Json& json, const FieldDescriptor& field);
Json writeValue(const Value& value, const FieldDescriptor& field);

/// For a value whose type is declared elsewhere, such as what a node passes to a port.
const FieldDescriptor& untypedField();

/// The bundle's form: every field of `type` is a member of `object`, and valid.
Fields readFields(const Json& object, const TypeDescriptor& type);
Json::Object writeFields(const Fields& fields);

/// Fails unless each entry of a bundle's list has an "id" of its own.
void requireDistinctIds(const Json& list);

std::vector<Record> readRecords(const Json& list, const TypeDescriptor& type);
Json writeRecords(const std::vector<Record>& records);

} // namespace sandtable
