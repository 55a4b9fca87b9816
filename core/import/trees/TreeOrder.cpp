#include "base/Limits.h"
#include "import/trees/TreeFiles.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

/// With its subtrees expanded.
struct Extent {
    std::size_t nodes = 0;
    std::size_t depth = 0;
};

class TreeMeasurer {
public:
    explicit TreeMeasurer(const TreeFiles& files) : m_files(files) {}

    /// `above` is how many nodes lead to it.
    Extent extentOf(const XmlTree& tree, std::size_t above) {
        if (const Extent* known = findIn(m_extents, tree.name)) {
            return *known;
        }
        m_open.push_back(tree.name);
        const Extent extent = tree.roots.empty() ? Extent() : extentOf(tree.roots.front(), above);
        m_open.pop_back();
        finished.push_back(tree.name);
        return m_extents[tree.name] = extent;
    }

    std::vector<std::string> finished;

private:
    Extent extentOf(const XmlNode& node, std::size_t above) {
        requireDepth(node, above + 1);
        Extent extent;
        if (!node.callee.empty()) {
            if (const auto start = std::ranges::find(m_open, node.callee); start != m_open.end()) {
                node.place.refuse("import.subtree_cycle",
                                  fmt::format("The trees run one another in a cycle: {} > {}.",
                                              fmt::join(start, m_open.end(), " > "), node.callee));
            }
            extent = extentOf(m_files.trees.at(node.callee), above + 1);
        }
        for (const XmlNode& child : node.children) {
            const Extent own = extentOf(child, above + 1);
            extent = {extent.nodes + own.nodes, std::max(extent.depth, own.depth)};
        }
        if (extent.nodes >= limits::graphNodes) {
            node.place.refuse(
                "limit.graph_nodes",
                fmt::format(
                    "With its subtrees, the tree \"{}\" has more nodes than the limit of {}.",
                    m_open.back(), limits::graphNodes));
        }
        requireDepth(node, above + 1 + extent.depth);
        return {extent.nodes + 1, extent.depth + 1};
    }

    void requireDepth(const XmlNode& node, std::size_t depth) const {
        if (depth > limits::graphDepth) {
            node.place.refuse(
                "limit.graph_depth",
                fmt::format(
                    "With its subtrees, the tree \"{}\" is nested deeper than the limit of {}.",
                    m_open.front(), limits::graphDepth));
        }
    }

    const TreeFiles& m_files;
    std::map<std::string, Extent> m_extents;
    std::vector<std::string> m_open;
};

} // namespace

void orderTrees(TreeFiles& files, const std::string& main) {
    TreeMeasurer measurer(files);
    for (const std::string& name : std::views::reverse(files.order)) {
        if (name != main) {
            measurer.extentOf(files.trees.at(name), 0);
        }
    }
    if (files.trees.contains(main)) {
        measurer.extentOf(files.trees.at(main), 0);
    }
    files.order.assign(measurer.finished.rbegin(), measurer.finished.rend());
}

} // namespace sandtable
