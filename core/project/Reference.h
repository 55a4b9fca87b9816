#pragma once

#include <string>

namespace sandtable {

/// Every node, component and setting as a Markdown page, from the descriptors.
std::string referencePage();

} // namespace sandtable
