#include "agents/ChannelAction.h"
#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class Face final : public AimAction {
public:
    explicit Face(NodeSetup& setup)
        : AimAction(setup), m_turnsBy(setup.fields()["towards"] == Value("angle")),
          m_place(setup.input("place")), m_angle(setup.input("angle")),
          m_direction(setup.state<Vec3>()) {
        setup.traits.allow(Status::Failure, false);
    }

private:
    void begin(Tick& tick) const override {
        tick.set(m_direction, directionOf(facingOf(AgentContext::of(tick).pose().forward) +
                                          tick.read<double>(m_angle)));
    }

    Status proceed(Tick& tick) const override {
        constexpr double farAway = 1000.0;
        const Pose pose = AgentContext::of(tick).pose();
        aim(tick).point = m_turnsBy ? pose.position + (tick.get(m_direction) * farAway)
                                    : tick.read<Vec3>(m_place);
        return faces(pose, aim(tick).point, 1.0) ? Status::Success : Status::Running;
    }

    bool m_turnsBy;
    Input m_place;
    Input m_angle;
    Slot<Vec3> m_direction;
};

} // namespace

NodeType describeFace() {
    return {.descriptor =
                {.id = "face",
                 .label = "Face",
                 .category = "Combat",
                 .help = "Turns, and succeeds once it faces that way.",
                 .fields = {choiceField("towards", "Towards",
                                        "A place, or an angle from how it stands, to look about.",
                                        {"place", "angle"}),
                            onlyIf({"towards", {"place"}},
                                   placeField("place", "Place", "It is read on every think.", "")),
                            onlyIf({"towards", {"angle"}},
                                   bindable(numberField("angle", "Angle",
                                                        "To its left; below zero, to its right.",
                                                        90, "°", 179, -179))),
                            AimAction::turnRateField()}},
            .chooseCaption = [](const Fields& fields) -> std::string {
                return fields["towards"] == Value("place") ? "{place}" : "Turn by {angle}";
            },
            .create = createNode<Face>};
}

} // namespace sandtable
