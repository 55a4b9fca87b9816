#include "brain/CustomNodes.h"

namespace sandtable {

NodeType describeCustomCondition() {
    return describeCustomNode(NodeKind::Condition);
}

} // namespace sandtable
