#pragma once

#include "brain/expression/Syntax.h"

#include <functional>

namespace sandtable {

// BehaviorTree.CPP's scripting language, as far as our expressions mean the same.

/// Its statements. An assignment is an effect, `=` or `+=`. A key of the root's blackboard keeps
/// its "@". Nothing if it is malformed, or has an operator that we lack.
std::optional<std::vector<Term>> parseScript(std::string_view text);

/// The other way. Nothing if it calls a function. `nameOf` gives each key's name there.
std::optional<std::string>
writeScript(const Term& term, const std::function<std::string(const std::string&)>& nameOf);

Term callTerm(std::string name, std::vector<Term> arguments);
Term negated(const Term& condition);

} // namespace sandtable
