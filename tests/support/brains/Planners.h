#pragma once

#include "tests/support/brains/RandomBrains.h"

namespace sandtable {

inline ValueList effectsOf(const std::vector<std::string>& texts) {
    ValueList effects;
    for (const std::string& text : texts) {
        effects.items.emplace_back(Binding{text});
    }
    return effects;
}

inline Record variable(const std::string& name, const std::string& type = "float") {
    return declare(localKeyDescriptor(), name, {{"type", type}});
}

/// The graph "planning", which plans by the graph "model" over and over. They use the keys of
/// `randomLibrary`.
inline std::vector<GraphDefinition> randomPlanning(Dice& dice) {
    const auto someEffects = [&] {
        std::vector<std::string> texts(dice.roll(0, 4));
        for (std::string& text : texts) {
            text = dice.among({"gain += 0.1", "gain += steps / 3", "gain -= given * 0.7",
                               "gain = gain * -1.1 + level", "steps += 1", "steps -= 1",
                               "steps += count(been)", "been += steps", "been -= 1",
                               "gain = gain * 1e8"});
        }
        return effectsOf(texts);
    };
    const auto someTest = [&] {
        return Binding{dice.among({"true", "true", "steps < 2", "gain > 0", "steps != a",
                                   "ours < 3", "count(been) < 2"})};
    };
    TreeSpec model{"planner",
                   {{"start", effectsOf({"gain = level", dice.among({"steps = a", "been = bag"})})},
                    {"ends_when", Binding{dice.among({"false", "steps > 3", "gain < -2"})}},
                    {"reward", Binding{dice.among({"gain", "gain - steps", "steps", "1"})}},
                    {"horizon", dice.roll(1, 7)}}};
    for (int action = dice.roll(1, 6); action > 0; --action) {
        const TreeSpec pause{"wait", {{"duration", dice.roll(0, 3) / 60.0}}};
        model.children.push_back(
            {"plan_action",
             {{"condition", someTest()},
              {"chance", Binding{dice.among({"100", "100", "0", "35", "50 + steps * 30"})}},
              {"effects", someEffects()},
              {"otherwise", someEffects()}},
             {over("sequence", {writing("set", "b", action),
                                writing("set", "level", Binding{"gain / 2 + 1"}), pause})}});
    }
    const TreeSpec plan{"plan",
                        {{"graph", Id("model")},
                         {"iterations", Binding{dice.among({"1", "7", "40", "300", "20 + a * 9"})}},
                         {"per_think", dice.oneIn(2) ? 100 : dice.roll(3, 30)},
                         {"tree_size", dice.oneIn(2) ? 200 : dice.roll(1, 20)},
                         {"exploration", dice.roll(0, 5) / 2.0}},
                        {},
                        "",
                        {{"given", Binding{"b"}}}};
    // What follows a search shows whether it left the random stream in the same place.
    const TreeSpec draw{"chance", {}, {writing("add", "a", dice.roll(-1, 2))}};
    const TreeSpec limited{"timeout", {{"duration", dice.roll(2, 20) / 60.0}}, {plan}};
    return {makeTree(over("sequence", {dice.oneIn(8) ? calling("model") : limited, draw}),
                     rigNodes(), "planning"),
            makeTree(model, rigNodes(), "model",
                     {variable("gain"), variable("steps", "int"),
                      declare(localKeyDescriptor(), "given", {{"type", "int"}, {"port", "in"}}),
                      declare(localKeyDescriptor(), "been",
                              {{"type", "int"}, {"list", true}, {"capacity", 3}})})};
}

} // namespace sandtable
