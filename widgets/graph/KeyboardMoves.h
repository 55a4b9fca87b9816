#pragma once

class QKeyEvent;

namespace sandtable {

class GraphView;

/// An arrow key selects the next node that way, with Shift as well as those selected. With Ctrl it
/// nudges them. False for any other key.
bool moveByKey(GraphView& view, const QKeyEvent& event);

} // namespace sandtable
