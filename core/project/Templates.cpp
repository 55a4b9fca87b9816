#include "project/Templates.h"

#include "project/files/ProjectText.h"

namespace sandtable {
namespace {

constexpr std::string_view sharedTemplateFolder = "shared";

} // namespace

std::vector<std::string> templateNames() {
    std::vector<std::string> names;
    for (const auto& [path, text] : templateFiles()) {
        const std::string name = path.substr(0, path.find('/'));
        if (name != sharedTemplateFolder && (names.empty() || names.back() != name)) {
            names.push_back(name);
        }
    }
    return names;
}

Project projectFromTemplate(std::string_view name) {
    Project project;
    for (const std::string_view layer : {sharedTemplateFolder, name}) {
        const std::string prefix = std::string(layer) + '/';
        for (const auto& [path, text] : templateFiles()) {
            if (!path.starts_with(prefix)) {
                continue;
            }
            if (const auto read = readProjectFile(project, path.substr(prefix.size()), text);
                !read) {
                throw std::logic_error(read.error().toString());
            }
        }
    }
    return project;
}

} // namespace sandtable
