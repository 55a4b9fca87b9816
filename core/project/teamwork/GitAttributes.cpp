#include "project/teamwork/GitAttributes.h"

#include "project/Objects.h"
#include "project/files/ProjectText.h"

#include <fmt/format.h>

namespace sandtable {

std::string withGitAttributes(std::string existing) {
    std::vector<std::string> patterns{fmt::format("/*{}", projectExtension)};
    for (const ObjectKind kind : documentKinds) {
        patterns.push_back(fmt::format("/{}/**/*.json", folderOf(kind)));
    }
    for (const std::string& pattern : patterns) {
        const std::string line = pattern + " text eol=lf diff=sandtable merge=sandtable";
        if (existing.find(line) == std::string::npos) {
            existing += existing.empty() || existing.ends_with('\n') ? "" : "\n";
            existing += line + '\n';
        }
    }
    return existing;
}

} // namespace sandtable
