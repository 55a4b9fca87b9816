#include "brain/CustomNodes.h"

namespace sandtable {

NodeType describeCustomComposite() {
    return describeCustomNode(NodeKind::Composite);
}

} // namespace sandtable
