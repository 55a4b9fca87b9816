#include "import/trees/TreeFiles.h"

#include "base/Limits.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"
#include "import/trees/BuiltIns.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Empty for any other tag.
std::string kindOfTag(std::string_view tag) {
    const std::map<std::string_view, const char*> kinds{
        {"Action", "action"},     {"Condition", "condition"}, {"Decorator", "decorator"},
        {"Control", "composite"}, {"SubTree", "subgraph"},    {"SubTreePlus", "subgraph"}};
    return kinds.contains(tag) ? kinds.at(tag) : "";
}

/// Version 3 does not say so, but neither does every file of version 4.
bool isVersion3(const XmlFile& xml) {
    constexpr std::array newer{"\"_autoremap", " _autoremap", "<SequenceWithMemory", "<Script",
                               "_skipIf"};
    const std::string_view format = xml.root().attribute("BTCPP_format").value();
    return format == "3" || (format.empty() && std::ranges::none_of(newer, [&](const char* word) {
                                 return xml.source().text().find(word) != std::string::npos;
                             }));
}

/// Groot writes two of its own.
std::optional<std::size_t> firstComment(const std::string& text) {
    for (std::size_t at = text.find("<!--"); at != std::string::npos;
         at = text.find("<!--", at + 1)) {
        const std::string_view rest = trimmed(std::string_view(text).substr(at + 4));
        if (!rest.starts_with("///") && !rest.starts_with("Description of Node Models")) {
            return at;
        }
    }
    return std::nullopt;
}

bool takeFlag(XmlNode& node, const char* attribute) {
    const auto taken = node.attributes.extract(attribute);
    return !taken.empty() && (lowerCase(taken.mapped()) == "true" || taken.mapped() == "1");
}

void renameAttribute(XmlNode& node, const char* old, const char* name) {
    if (auto taken = node.attributes.extract(old)) {
        node.attributes.emplace(name, taken.mapped());
    }
}

void bringUpToDate(XmlNode& node) {
    if (node.type == "SequenceStar") {
        node.type = "SequenceWithMemory";
    } else if (node.type == "RetryUntilSuccesful") {
        node.type = "RetryUntilSuccessful";
    } else if (node.type == "Parallel") {
        renameAttribute(node, "threshold", "success_count");
        renameAttribute(node, "success_threshold", "success_count");
        renameAttribute(node, "failure_threshold", "failure_count");
    }
    for (auto& [port, text] : node.attributes) {
        if (text == "{=}" || text == "=") {
            text = '{' + port + '}';
        }
    }
}

class TreeReader {
public:
    explicit TreeReader(Draft& draft) : m_draft(draft) {}

    TreeFiles read(const XmlFile& xml) {
        readFile(xml);
        if (m_files.trees.empty() && m_files.models.empty()) {
            xml.placeOf(xml.root())
                .refuse("import.empty", "The file has no BehaviorTree and no node models.");
        }
        std::vector<XmlTree> missing;
        for (auto& [name, tree] : m_files.trees) {
            forEachNode(tree.roots.front(), [&](XmlNode& node) { settle(node, missing); });
        }
        for (XmlTree& tree : missing) {
            tree.file = xml.file();
            m_files.trees.emplace(tree.name, tree);
        }
        const std::string main = xml.root().attribute("main_tree_to_execute").value();
        if (!main.empty() && !m_files.trees.contains(main)) {
            m_draft.warn(xml.placeOf(xml.root()), "import.tree",
                         fmt::format("The main tree \"{}\" is not in the file.", main));
        }
        orderTrees(m_files, main);
        return std::move(m_files);
    }

private:
    void readFile(const XmlFile& xml) {
        m_draft.stopIfCancelled();
        const pugi::xml_node root = xml.root();
        if (const double format = xml.number(root, "BTCPP_format"); format > 4) {
            xml.placeOf(root).refuse(
                "format.newer",
                fmt::format("The file is of BTCPP_format {}, and only 3 and 4 are known.", format));
        }
        if (const auto comment = firstComment(xml.source().text())) {
            m_draft.warn(xml.source().placeAt(*comment), "import.comment",
                         "The file's comments are left out.");
        }
        m_open.push_back(xml.file());
        m_done.insert(xml.file());
        const bool isOld = isVersion3(xml);
        for (const pugi::xml_node child : elementsOf(root)) {
            const std::string_view tag = child.name();
            if (tag == "include") {
                include(xml, child);
            } else if (tag == "BehaviorTree") {
                readTree(xml, child, isOld);
            } else if (tag == "TreeNodesModel") {
                readModels(xml, child);
            } else {
                m_draft.warn(xml.unknown(child));
            }
        }
        m_open.pop_back();
    }

    void include(const XmlFile& xml, pugi::xml_node element) {
        const SourcePlace place = xml.placeOf(element);
        const std::string path = element.attribute("path").value();
        const std::optional<FilePath> file = findSourceFile(path, xml.file().parent_path());
        if (const pugi::xml_attribute package = element.attribute("ros_pkg");
            !file && !package.empty()) {
            m_draft.warn(place, "import.missing_file",
                         fmt::format("The include \"{}\" of the ROS package \"{}\" is left out.",
                                     path, package.value()),
                         "Import that file first.");
            return;
        }
        if (!file) {
            place.refuse("file.missing", fmt::format("The included file \"{}\" is missing.", path));
        }
        if (const auto start = std::ranges::find(m_open, *file); start != m_open.end()) {
            std::string circle;
            std::for_each(start, m_open.end(),
                          [&](const FilePath& open) { circle += toUtf8(open.filename()) + " > "; });
            place.refuse("import.include_cycle",
                         fmt::format("The files include one another in a cycle: {}{}.", circle,
                                     toUtf8(file->filename())));
        }
        if (m_open.size() == limits::graphDepth) {
            place.refuse("limit.include_depth",
                         fmt::format("Includes are nested deeper than the limit of {}.",
                                     limits::graphDepth));
        }
        if (!m_done.contains(*file)) {
            readFile(XmlFile(SourceText::read(*file)));
        }
    }

    void readTree(const XmlFile& xml, pugi::xml_node element, bool isOld) {
        const std::string name = element.attribute("ID").as_string(titleOf(xml.file()).c_str());
        const SourcePlace place = xml.placeOf(element);
        std::vector<pugi::xml_node> roots = elementsOf(element);
        // Early versions of Groot wrote one round each tree.
        if (roots.size() == 1 && std::string_view(roots.front().name()) == "Root") {
            roots = elementsOf(roots.front());
        }
        if (roots.size() > 1) {
            place.refuse(
                "import.tree",
                fmt::format("The tree \"{}\" has {} nodes at its top, and should have one.", name,
                            roots.size()));
        }
        if (roots.empty() || m_files.trees.contains(name)) {
            m_draft.warn(place, "import.tree",
                         fmt::format("The tree \"{}\" {}, and is left out.", name,
                                     roots.empty() ? "is empty" : "is defined a second time"));
            return;
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (const std::string_view key = attribute.name(); key != "ID" && key != "_fullpath") {
                m_draft.warn(place, "import.unknown", fmt::format("A tree's {} is left out.", key));
            }
        }
        m_nodes = 0;
        m_files.trees[name] = {name, xml.file(), {readNode(xml, roots.front(), isOld, 1)}, place};
        m_files.order.push_back(name);
    }

    XmlNode readNode(const XmlFile& xml, pugi::xml_node element, bool isOld, std::size_t depth) {
        XmlNode node{.type = element.name(),
                     .kind = kindOfTag(element.name()),
                     .place = xml.placeOf(element)};
        if (++m_nodes > limits::graphNodes) {
            node.place.refuse(
                "limit.graph_nodes",
                fmt::format("The tree has more nodes than the limit of {}.", limits::graphNodes));
        }
        if (depth > limits::graphDepth) {
            node.place.refuse(
                "limit.graph_depth",
                fmt::format("The tree is nested deeper than the limit of {}.", limits::graphDepth));
        }
        for (const pugi::xml_attribute attribute : element.attributes()) {
            node.attributes[attribute.name()] = attribute.value();
        }
        // Groot's own numbers for a node, which it writes when it is connected to a running tree.
        std::erase_if(node.attributes, [](const auto& entry) {
            return entry.first == "_uid" || entry.first == "_fullpath";
        });
        if (auto name = node.attributes.extract("name")) {
            node.name = name.mapped();
        }
        if (!node.kind.empty()) {
            takeId(node, isOld);
        }
        bringUpToDate(node);
        for (const pugi::xml_node child : elementsOf(element)) {
            node.children.push_back(readNode(xml, child, isOld, depth + 1));
        }
        return node;
    }

    static void takeId(XmlNode& node, bool isOld) {
        const auto id = node.attributes.extract("ID");
        if (id.empty() || id.mapped().empty()) {
            node.place.refuse("import.missing", fmt::format("This <{}> has no ID.", node.type));
        }
        if (node.kind != "subgraph") {
            node.type = id.mapped();
            return;
        }
        for (const char* flag : {"_autoremap", "__autoremap", "__shared_blackboard"}) {
            node.autoremaps |= takeFlag(node, flag);
        }
        // Version 3's SubTree takes keys without their braces.
        for (auto& [port, text] : node.attributes) {
            if (isOld && node.type == "SubTree" && !text.empty() && !keyIn(text) &&
                !port.starts_with('_')) {
                text = fmt::format("{{{}}}", text);
            }
        }
        node.type = "SubTree";
        node.callee = id.mapped();
    }

    void readModels(const XmlFile& xml, pugi::xml_node list) {
        for (const pugi::xml_node element : elementsOf(list)) {
            const std::string name = element.attribute("ID").value();
            if (kindOfTag(element.name()).empty() || name.empty()) {
                m_draft.warn(xml.unknown(element));
                continue;
            }
            XmlModel& model = m_files.models[name];
            model.kind = kindOfTag(element.name());
            model.place = xml.placeOf(element);
            for (const pugi::xml_node part : elementsOf(element)) {
                readModelPart(xml, part, model);
            }
        }
    }

    void readModelPart(const XmlFile& xml, pugi::xml_node part, XmlModel& model) {
        const std::map<std::string_view, const char*> directions{{"input_port", "in"},
                                                                 {"output_port", "out"},
                                                                 {"inout_port", "in_out"},
                                                                 {"bidirectional_port", "in_out"}};
        const std::string text(trimmed(part.text().get()));
        if (const auto* direction = findIn(directions, part.name());
            direction != nullptr && !part.attribute("name").empty()) {
            const pugi::xml_attribute initial = part.attribute("default");
            model.ports[part.attribute("name").value()] = {
                *direction, part.attribute("type").value(),
                initial.empty() ? std::nullopt : std::optional<std::string>(initial.value()), text};
        } else if (std::string_view(part.name()) == "description") {
            model.help = text;
        } else {
            m_draft.warn(xml.unknown(part));
        }
    }

    /// What can be told only when every file has been read.
    void settle(XmlNode& node, std::vector<XmlTree>& missing) {
        const XmlModel* model = findIn(m_files.models, node.type);
        const bool namesTree = model != nullptr
                                   ? model->kind == "subgraph"
                                   : m_files.trees.contains(node.type) && !isLibraryNode(node.type);
        if (node.kind.empty() && node.children.empty() && namesTree) {
            node.callee = std::exchange(node.type, "SubTree");
            node.autoremaps = takeFlag(node, "_autoremap");
        }
        if (node.callee.empty() && kindOfTag(node.type) == "subgraph") {
            node.place.refuse("import.tree", "This SubTree names no tree.",
                              R"(Write it as <SubTree ID="NAME"/>.)");
        }
        if (!node.callee.empty()) {
            model = findIn(m_files.models, node.callee);
            if (!node.children.empty()) {
                node.place.refuse("import.tree", "A SubTree cannot have children.");
            }
            if (!m_files.trees.contains(node.callee)) {
                missing.push_back({.name = node.callee, .place = node.place});
            }
        }
        // A port's default may be a key.
        for (const auto& [name, port] :
             model != nullptr ? model->ports : decltype(model->ports)()) {
            if (const std::optional<std::string> key = keyIn(port.initial.value_or(""))) {
                node.attributes.try_emplace(name, '{' + (*key == "=" ? name : *key) + '}');
            }
        }
    }

    Draft& m_draft;
    TreeFiles m_files;
    std::vector<FilePath> m_open;
    std::set<FilePath> m_done;
    std::size_t m_nodes = 0;
};

} // namespace

TreeFiles readTreeFiles(Draft& draft, const XmlFile& xml) {
    return TreeReader(draft).read(xml);
}

std::optional<std::string> keyIn(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with("${") ? 1 : 0); // As version 3 allows.
    const bool isKey =
        text.size() > 2 && text.starts_with('{') && text.ends_with('}') &&
        text.substr(1, text.size() - 2).find_first_of("{}\":,") == std::string_view::npos;
    return isKey ? std::optional(std::string(trimmed(text.substr(1, text.size() - 2))))
                 : std::nullopt;
}

} // namespace sandtable
