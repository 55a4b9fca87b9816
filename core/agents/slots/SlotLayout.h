#pragma once

#include "agents/Host.h"
#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& slotsComponent();

/// Where an object's slots and its queue are.
struct SlotLayout {
    explicit SlotLayout(const Fields& component);

    /// For an object at `owner`.
    Pose slotAt(const Pose& owner, std::size_t slot) const;
    /// 0 is the head.
    Pose queueAt(const Pose& owner, std::size_t place) const;

    bool operator==(const SlotLayout&) const = default;

    Id tag;
    std::size_t count;
    bool isRing;
    double radius;
    double spacing;
    Vec3 offset;
    bool facesObject;
    std::size_t queueRoom;
    Vec3 queueHead;
    std::size_t queueFold;
    double restSeconds;
    bool isForTeam;
};

} // namespace sandtable
