#include "brain/CustomNodes.h"

namespace sandtable {

NodeType describeCustomAction() {
    return describeCustomNode(NodeKind::Action);
}

} // namespace sandtable
