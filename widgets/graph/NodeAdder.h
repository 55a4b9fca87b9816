#pragma once

#include "project/NodeTypes.h"

#include <QPointF>
#include <QString>

namespace sandtable {

class GraphView;

/// Asks for a type of node, and puts one on a canvas. Points are in scene coordinates.
class NodeAdder {
public:
    /// What a new node is to be wired to. With both ends it goes between them.
    struct Wiring {
        Id parent;
        Id child;
        bool makesRoom = false; ///< Whether the branches beside the parent's move out of its way.
    };

    explicit NodeAdder(GraphView& view) : m_view(view) {}

    using WhyNot = std::function<std::optional<std::string>(const NodeOffer&)>;
    /// Offers the types against which there is no reason. If there are none, it gives the reason.
    void chooseType(const QPointF& point, const WhyNot& whyNot,
                    const std::function<void(const std::string&)>& chosen);
    void searchForNodeAt(const QPointF& point, const Wiring& wiring);
    /// Adds a node under the selected one if that takes it, or else beside the others.
    void addNodeNearSelection(const QString& type);
    void addNodeAt(const std::string& type, const QPointF& point, const Wiring& wiring);
    /// Into the wire at `point`, if there is one.
    Wiring wiringAt(const QPointF& point) const;

private:
    std::optional<std::string> whyNotWire(const std::string& type, const Wiring& wiring) const;

    GraphView& m_view;
};

} // namespace sandtable
