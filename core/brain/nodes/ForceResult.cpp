#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class ForceResult final : public Node {
public:
    explicit ForceResult(NodeSetup& setup)
        : Node(setup),
          m_result(setup.fields().get<std::string>("result") == "success" ? Status::Success
                                                                          : Status::Failure) {
        setup.traits.outcomes = {m_result == Status::Success, m_result == Status::Failure,
                                 setup.childCan(Status::Running)};
    }

private:
    Status tick(Tick& tick) const override {
        return tick.run(onlyChild()) == Status::Running ? Status::Running : m_result;
    }

    Status m_result;
};

} // namespace

NodeType describeForceResult() {
    return {.descriptor = {.id = "force_result",
                           .label = "Force Result",
                           .category = "Decorators",
                           .help = "Gives the same result however its child ends.",
                           .fields = {{.id = "result",
                                       .label = "Result",
                                       .help = "The result to give.",
                                       .type = FieldType::Choice,
                                       .defaultValue = "success",
                                       .choices = {"success", "failure"}}}},
            .kind = NodeKind::Decorator,
            .caption = "Always {result}",
            .create = createNode<ForceResult>};
}

} // namespace sandtable
