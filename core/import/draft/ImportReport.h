#pragma once

#include "base/Problem.h"

#include <map>

namespace sandtable {

/// The warnings of one import, each once and not too many to read.
class ImportReport {
public:
    void add(Problem warning);
    Problems warnings() const;

private:
    Problems m_warnings;
    std::vector<std::size_t> m_repeats;
    std::map<std::string, std::size_t> m_placesByMessage;
    std::map<std::string, std::size_t> m_countsByCode;
};

} // namespace sandtable
