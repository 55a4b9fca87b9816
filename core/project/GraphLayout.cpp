#include "project/GraphLayout.h"

#include "project/GraphWalk.h"
#include "project/NodeTypes.h"

namespace sandtable {
namespace {

constexpr double siblingGap = 16;
constexpr double bandHeight = 8;

double roundedUpToBand(double length) {
    return std::ceil(length / bandHeight) * bandHeight;
}

/// How far a group of nodes reaches to the left and the right, in each band of its height.
class Outline {
public:
    void cover(const Area& area) {
        for (int band = bandOf(area.min.y); band <= bandOf(area.max.y); ++band) {
            widen(band, {area.min.x, area.max.x});
        }
    }
    /// `offset.y` is a whole number of bands.
    void cover(const Outline& other, const Vec2& offset) {
        for (const auto& [band, reach] : other.m_bands) {
            widen(band + bandOf(offset.y), reach + offset.x);
        }
    }
    /// How far right `other` must go to clear this.
    double clearance(const Outline& other) const {
        double shift = 0.0;
        for (const auto& [band, reach] : other.m_bands) {
            const Vec2* own = findIn(m_bands, band);
            shift = own != nullptr ? std::max(shift, own->y - reach.x + siblingGap) : shift;
        }
        return shift;
    }
    Area bounds() const {
        Area area;
        for (const auto& [band, reach] : m_bands) {
            area.min = glm::min(area.min, Vec2(reach.x, band * bandHeight));
            area.max = glm::max(area.max, Vec2(reach.y, (band + 1) * bandHeight));
        }
        return area;
    }

private:
    static int bandOf(double y) { return static_cast<int>(std::floor(y / bandHeight)); }

    void widen(int band, const Vec2& reach) {
        // All that lies deeper shares a band, so that a draft nested past the limit stays quick.
        constexpr int deepest = 400;
        Vec2& own = m_bands.try_emplace(std::min(band, deepest), reach).first->second;
        own = {std::min(own.x, reach.x), std::max(own.y, reach.y)};
    }

    std::map<int, Vec2> m_bands;
};

class Tidier {
public:
    Tidier(const Graph& graph, const NodeSizes& sizes)
        : m_graph(graph), m_visits(walkAll(graph)), m_parts(m_visits.size()) {
        for (std::size_t index = 0; index < m_visits.size(); ++index) {
            const Vec2* size = findIn(sizes, m_visits[index].id);
            m_parts[index].size = size != nullptr ? *size : Vec2(nodeWidth, nodeHeight);
            m_indices[m_visits[index].id] = index;
        }
        for (std::size_t index = 0; index < m_visits.size(); ++index) {
            const std::optional<std::size_t> parent = m_visits[index].parent;
            if (parent && nodeAt(index).type == "transition" && isStateLike(*parent) &&
                m_visits[*parent].parent) {
                addArrow(index, *parent);
            } else if (parent) {
                m_parts[*parent].row.push_back(index);
            }
        }
    }

    std::map<Id, Vec2> layOut() {
        for (std::size_t index = m_parts.size(); index-- > 0;) {
            arrangeBelow(index);
        }
        std::map<Id, Vec2> layout;
        std::vector<Vec2> places(m_parts.size());
        double nextLeft = 0.0;
        for (std::size_t index = 0; index < m_parts.size(); ++index) {
            const Part& part = m_parts[index];
            if (m_visits[index].parent) {
                places[index] = places[part.anchor] + part.offset;
            } else {
                const Area bounds = part.outline.bounds();
                places[index] = {index == 0 ? 0 : nextLeft - bounds.min.x, 0};
                nextLeft = places[index].x + bounds.max.x + (3 * siblingGap);
            }
            layout[m_visits[index].id] = glm::round(places[index]) + 0.0;
        }
        return layout;
    }

private:
    struct Arrow {
        std::size_t label;
        std::size_t from;
        std::size_t to;
    };
    struct Part {
        Vec2 size{};
        std::vector<std::size_t> row; ///< The children that lie side by side below it.
        std::vector<Arrow>
            arrows; ///< Those whose ends are both inside it, and inside nothing smaller.
        bool isCrossed = false; ///< By an arrow between a state inside it and one outside.
        Outline outline;        ///< About its centre.
        std::size_t anchor = 0;
        Vec2 offset{}; ///< From `anchor`.
    };

    const GraphNode& nodeAt(std::size_t index) const {
        return m_graph.nodes.at(m_visits[index].id);
    }
    bool isStateLike(std::size_t index) const {
        return isState(nodeAt(index)) || nodeAt(index).type == "any_state";
    }

    void addArrow(std::size_t label, std::size_t from) {
        const std::size_t* target = findIn(m_indices, targetState(nodeAt(label)));
        Arrow arrow{label, from,
                    target != nullptr && m_visits[*target].parent && isStateLike(*target) ? *target
                                                                                          : from};
        std::array around{m_visits[arrow.from].parent, m_visits[arrow.to].parent};
        while (around[0] && around[1] && around[0] != around[1]) {
            std::optional<std::size_t>& later = around[0] > around[1] ? around[0] : around[1];
            m_parts[later.value_or(0)].isCrossed = true;
            later = m_visits[later.value_or(0)].parent;
        }
        const bool isJoined = around[0] && around[1];
        arrow.to = isJoined ? arrow.to : from;
        m_parts[(isJoined ? around[0] : m_visits[from].parent).value_or(0)].arrows.push_back(arrow);
    }

    void arrangeBelow(std::size_t index) {
        Part& part = m_parts[index];
        part.outline.cover({-part.size / 2.0, part.size / 2.0});
        if (part.row.empty()) {
            return;
        }
        const bool holdsStates =
            !std::ranges::stable_partition(part.row, [this](std::size_t child) {
                 return !isStateLike(child);
             }).empty();
        Outline below = arrangeRow(index);
        std::vector<std::size_t> placed = part.row;
        for (const std::size_t arrow : arrangeLanes(index, below)) {
            placed.push_back(arrow);
        }
        // Arrows come down to the states inside it, and must not seem to end on it on their way.
        const double first = m_parts[part.row.front()].offset.x;
        const Vec2 shift(
            part.isCrossed ? nodeWidth - first : -(first + m_parts[part.row.back()].offset.x) / 2,
            roundedUpToBand(std::max(rowPitch, (part.size.y / 2) + 32 - below.bounds().min.y)));
        for (const std::size_t child : placed) {
            m_parts[child].anchor = index;
            m_parts[child].offset += shift;
            m_parts[child].outline = {};
        }
        if (m_graph.folded.contains(m_visits[index].id)) {
            return;
        }
        part.outline.cover(below, shift);
        const double rail = (part.size.y / 2) + railDrop; // No taller neighbour may reach into it.
        part.outline.cover({{m_parts[part.row.front()].offset.x, rail},
                            {m_parts[part.row.back()].offset.x, rail}});
        if (holdsStates) { // The canvas draws a frame round them.
            const Area bounds = part.outline.bounds();
            part.outline.cover({bounds.min - siblingGap, bounds.max + siblingGap});
        }
    }

    Outline arrangeRow(std::size_t parent) {
        // Room for a label between two states' centres, with its arrow showing at both ends.
        constexpr double statePitch = nodeWidth + 64;
        Outline row;
        double leftmost = 0.0;
        for (const std::size_t child : m_parts[parent].row) {
            Part& part = m_parts[child];
            part.offset = {std::ceil(std::max(leftmost, row.clearance(part.outline)) / 2) * 2, 0};
            row.cover(part.outline, part.offset);
            leftmost = part.offset.x + (isStateLike(child) ? statePitch : 0);
        }
        return row;
    }

    /// Of a state at any depth inside `region`, whose own row is arranged but not yet shifted.
    double columnOf(std::size_t state, std::size_t region) const {
        double x = m_parts[state].offset.x;
        while (m_visits[state].parent.value_or(region) != region) {
            state = m_visits[state].parent.value_or(region);
            x += m_parts[state].offset.x;
        }
        return x;
    }

    /// Each arrow arches over the shorter ones that it shares some of its way with.
    std::vector<std::size_t> arrangeLanes(std::size_t region, Outline& row) {
        struct Arch {
            std::size_t arrow;
            double left;
            double right;
            double top = 0.0;
        };
        std::vector<Arch> arches;
        for (const Arrow& arrow : m_parts[region].arrows) {
            const double from = columnOf(arrow.from, region);
            const double to = columnOf(arrow.to, region);
            const Area label = m_parts[arrow.label].outline.bounds();
            // A loop leans to the outer side, out of the way of the state's other arrows.
            const bool isFirstHalf = 2 * from <= m_parts[m_parts[region].row.back()].offset.x;
            const double lean = from == to ? std::copysign(nodeWidth / 2, isFirstHalf ? -1 : 1) : 0;
            const double middle = m_parts[arrow.label].offset.x = ((from + to) / 2) + lean;
            arches.push_back({arrow.label, std::min({from, to, middle + label.min.x - 4}),
                              std::max({from, to, middle + label.max.x + 4})});
        }
        std::ranges::stable_sort(arches, {},
                                 [](const Arch& arch) { return arch.right - arch.left; });
        const double rowTop = row.bounds().min.y - 12;
        std::vector<std::size_t> placed;
        for (Arch& arch : arches) {
            double floor = rowTop;
            for (const Arch& lower : std::span(arches).first(placed.size())) {
                floor = lower.left < arch.right && arch.left < lower.right
                            ? std::min(floor, lower.top)
                            : floor;
            }
            Part& label = m_parts[arch.arrow];
            const Area bounds = label.outline.bounds();
            label.offset.y = -roundedUpToBand(bounds.max.y - floor + 8);
            arch.top = label.offset.y + bounds.min.y;
            row.cover(label.outline, label.offset);
            placed.push_back(arch.arrow);
        }
        return placed;
    }

    const Graph& m_graph;
    std::vector<NodeVisit> m_visits;
    std::vector<Part> m_parts;
    std::map<Id, std::size_t> m_indices;
};

} // namespace

std::map<Id, Vec2> tidyLayout(const Graph& graph, const NodeSizes& sizes) {
    return Tidier(graph, sizes).layOut();
}

std::map<Id, Vec2> completeLayout(const Graph& graph) {
    std::map<Id, Vec2> layout = graph.layout;
    if (layout.size() < graph.nodes.size()) {
        layout.merge(tidyLayout(graph));
    }
    return layout;
}

Area areaOf(const Graph& graph, const std::vector<Id>& nodes, const NodeSizes& sizes) {
    Area area;
    for (const Id& node : nodes) {
        const Vec2* size = findIn(sizes, node);
        const Vec2 half = (size != nullptr ? *size : Vec2(nodeWidth, nodeHeight)) / 2.0;
        area = {glm::min(area.min, graph.layout.at(node) - half),
                glm::max(area.max, graph.layout.at(node) + half)};
    }
    return area;
}

} // namespace sandtable
