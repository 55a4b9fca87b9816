#pragma once

#include "brain/Library.h"

namespace sandtable {

// The components that a project declares: plain data, or a plugin's script with its properties.

const TypeDescriptor& componentTypeDescriptor();
const TypeDescriptor& componentFieldDescriptor();

/// What every script has besides its own properties.
inline constexpr std::string_view enabledField = "enabled";

bool isScript(const Record& componentType);

/// Why one of the library's component fields is unusable, as the rest of a sentence about it.
std::optional<std::string> whyInvalidComponentField(const Record& field,
                                                    const BrainLibrary& library);

} // namespace sandtable
