// Implements the C++ stubs of a project with awkward names, and checks that they reach its keys.
#include "game-nodes.hpp"

using namespace game_nodes;

struct Game final : Nodes {
    st::Status tickAddUp(const AddUpCall& call) override {
        call.setClass(call.getClass() + call.getClass2());
        call.setItems({call.getClass2(), 1});
        call.setSaid(call.getMood());
        return st::Status::Success;
    }
    st::Status tickAddUp2(const AddUp2Call& /*call*/) override { return st::Status::Success; }
    st::Status tickNode3T(const Node3TCall& call) override { return call.tickChild(0); }
    void startAddUp(const AddUpCall& /*call*/) override { ++starts; }

    int starts = 0;
};

int main() {
    Game game;
    st::Setup setup;
    game.bindTo(setup);
    st::Run run = st::Run::hosted(st::Bundle::open("game.json"), setup);
    run.step();
    run.step();
    const bool isRight = std::get<int>(run.get({"total"})) == 14 &&
                         std::get<std::string>(run.get({"word"})) == "angry" &&
                         run.getList({"bag"}).size() == 2 && game.starts == 2;
    return isRight ? 0 : 1;
}
