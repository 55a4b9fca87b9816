#pragma once

#include "physics/LiveBody.h"

namespace sandtable::physics {

/// Finds bodies by place. Bullet's world has a tree too, but that is there only while something is
/// simulated, and its queries share one stack between threads.
class BodyTree {
public:
    void add(LiveBody& body);
    void remove(LiveBody& body) { m_tree.remove(body.leaf); }
    /// After it has moved or turned.
    void update(LiveBody& body);
    void clear() { m_tree.clear(); }

    /// Those whose bounds touch it, in order of id, whatever shape the tree has come to have.
    std::vector<LiveBody*> within(const Box& box) const;

private:
    btDbvt m_tree;
    int m_addedSinceBalance = 0;
};

} // namespace sandtable::physics
