#include "brain/CustomNodes.h"

namespace sandtable {

NodeType describeCustomDecorator() {
    return describeCustomNode(NodeKind::Decorator);
}

} // namespace sandtable
