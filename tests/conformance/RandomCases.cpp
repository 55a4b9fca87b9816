// Writes random graphs and scripts in the conformance kit's form, for two runtimes to compare.
#include "agents/Components.h"
#include "agents/WorldEvents.h"
#include "base/Files.h"
#include "brain/CustomNodes.h"
#include "bundle/Bundle.h"
#include "bundle/Descriptors.h"
#include "tests/support/brains/Planners.h"

#include <fmt/format.h>

#include <fstream>
#include <iostream>

namespace sandtable {
namespace {

std::string anyLetters(Dice& dice, const std::vector<std::string>& among) {
    std::string letters;
    while (letters.size() < 30) {
        letters += dice.among(among);
    }
    return letters;
}

/// Binds some of the custom nodes, and leaves the rest to their stand-ins.
std::string bindingsFor(const BrainLibrary& library, Dice& dice) {
    std::string lines;
    for (const CustomNodeDefinition& node : library.customNodes) {
        const auto& kind = node.fields.get<std::string>("kind");
        if (!dice.oneIn(3)) {
            continue;
        }
        if (kind == "action" || kind == "condition") {
            lines += fmt::format("leaf {} {} given taken\n", node.name,
                                 anyLetters(dice, {"S", "F", kind == "action" ? "RRR" : "SS"}));
        } else {
            lines += fmt::format("reverse {}\n", node.name);
        }
    }
    return lines;
}

/// A bundle cannot hold the rig's own scripted leaves, so each becomes a custom node.
std::string replaceRigLeaves(BrainLibrary& library) {
    std::string lines;
    for (GraphDefinition& graph : library.graphs) {
        for (NodeDefinition& node : graph.nodes) {
            const std::string& type = node.type->descriptor.id;
            if (type != "do" && type != "if") {
                continue;
            }
            const std::string name = graph.name + '_' + node.id.text();
            lines += fmt::format("leaf {} {}\n", name, node.fields.get<std::string>("script"));
            library.customNodes.push_back(
                customNode(name, {{"kind", type == "do" ? "action" : "condition"}}));
            node.type = standardNodes().find(customTypeFor(library.customNodes.back().fields));
            node.fields = makeFields(node.type->descriptor, {{"node", Id(name)}});
        }
    }
    return lines;
}

std::string playFor(const BrainLibrary& library, Dice& dice) {
    constexpr int castSize = 3;
    std::string lines = "show a b ours all flag level bag who mine taken\n";
    for (int actor = 0; actor < castSize; ++actor) {
        const std::array choices{actor == 0 ? "main" : dice.among({"main", "main", "middle"}),
                                 actor == 0 ? "1" : dice.among({"1", "2", "3"}),
                                 dice.among({"", " team.team=s:red"})};
        lines += fmt::format("actor blank brain.graph=s:{} brain.think_every=i:{}{}\n", choices[0],
                             choices[1], choices[2]);
    }
    lines += "actor blank brain.graph=s:planning\n";
    std::vector<std::string> living{"1", "2", "3", "4"};
    for (int tick = 0; tick < 40; ++tick) {
        const int sort = dice.roll(0, 60);
        const std::string actor = dice.among(living);
        const int number = dice.roll(0, 4);
        if (sort == 0 && living.size() > 1) {
            std::erase(living, actor);
            lines += fmt::format("destroy {}\n", actor);
        } else if (sort < 3) {
            lines += fmt::format("swap {} {}\n", actor, library.graphs.at(number).id.text());
        } else if (sort < 20) {
            const Record& event = library.events[dice.roll(0, std::ssize(library.events))];
            lines += fmt::format("send {} {}{}\n", actor, event.name,
                                 event.fields["type"] == Value("int") ? fmt::format(" i:{}", number)
                                                                      : "");
        } else if (sort < 24) {
            lines +=
                fmt::format("set {} {} i:{}\n", actor, dice.among({"a", "ours", "all"}), number);
        } else if (sort == 24) {
            lines += "save\n";
        }
        lines += "step 1\n";
    }
    return lines + fmt::format("destroy {}\nstep 1\n", living.front());
}

void writeCase(const FilePath& folder, int seed) {
    Dice dice(seed);
    BrainLibrary library = randomLibrary(dice, 2 + (seed % 3));
    std::ranges::move(randomPlanning(dice), std::back_inserter(library.graphs));
    std::string script = fmt::format("bundle {0}.json\nseed {0}\n", seed);
    script += bindingsFor(library, dice);
    script += replaceRigLeaves(library);
    script += playFor(library, dice);

    Bundle bundle{.name = "Random", .settings = Fields(projectDescriptor()), .ai = {library}};
    bundle.ai.events.insert(bundle.ai.events.begin(), builtInEvents().begin(),
                            builtInEvents().end());
    bundle.ai.teams = {declare(teamDescriptor(), "red")};
    bundle.archetypes = {{.id = Id("blank"), .name = "Blank"}};
    std::ofstream(folder / fmt::format("{}.json", seed)) << writeBundle(bundle);
    std::ofstream(folder / fmt::format("{}.script", seed)) << script;
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv) {
    try {
        if (argc != 3) {
            throw std::invalid_argument("Usage: sandtable-random-cases FOLDER COUNT");
        }
        std::filesystem::create_directories(argv[1]);
        for (int seed = std::stoi(argv[2]); seed > 0; --seed) {
            sandtable::writeCase(argv[1], seed);
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
