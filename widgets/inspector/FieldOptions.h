#pragma once

#include "project/KeyTypes.h"
#include "widgets/inspector/ValueEditor.h"

namespace sandtable {

/// What the drop-down of a field offers; nothing if it has another kind of control. `concrete` is
/// what `concreteField` makes of `declared`. A `value` that is not on offer is put first.
std::optional<std::vector<ValueOption>>
dropDownOptions(const Project& project, const ObjectRef& object, const std::string& section,
                const FieldDescriptor& declared, const FieldDescriptor& concrete,
                const Value& value);

/// Of the keys that `object` can use.
std::vector<ValueOption> keyOptions(const Project& project, const ObjectRef& object,
                                    const std::function<bool(const Key&)>& suits);

} // namespace sandtable
