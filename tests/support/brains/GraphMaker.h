#pragma once

#include "tests/support/brains/RandomBrains.h"

namespace sandtable {

/// Fields within braces are made in order, so a seed gives the same graphs with any compiler.
class GraphMaker {
public:
    GraphMaker(Dice& dice, const NodeCatalog& catalog) : m_dice(dice), m_catalog(catalog) {}

    GraphDefinition graph(const std::string& name, int depth, std::vector<std::string> callees);
    CustomNodeDefinition customNode(const std::string& kind, const std::string& name);

private:
    // GraphMaker.cpp
    TreeSpec node(const std::string& type, FieldValues fields = {});
    TreeSpec above(TreeSpec parent, int depth, int count = 1);
    /// A rule shows only where the same few nodes meet, which an even mix of all makes rare. So
    /// each library keeps to a few of the options for each `topic`.
    int favoured(const std::string& topic, int options, int favourites);
    std::string favoured(const std::string& topic, const std::vector<std::string>& options);
    Value anyChoice(const std::string& type, const char* field);
    TreeSpec gated(TreeSpec tree);
    TreeSpec listening(TreeSpec tree);
    TreeSpec wired(TreeSpec tree);
    TreeSpec custom(const std::string& kind);
    TreeSpec scripted(const std::string& type, const std::vector<std::string>& letters);
    TreeSpec condition();
    TreeSpec writer();
    TreeSpec sender();
    TreeSpec leaf();
    TreeSpec lengthy();
    TreeSpec guard();
    TreeSpec decorator();
    TreeSpec task();
    /// A child of the sort that `parent` treats specially, or else any.
    TreeSpec childFor(const std::string& parent, int depth);
    TreeSpec composite(int depth);
    TreeSpec branch(int depth);

    // GraphMakerValues.cpp
    std::string writableInt();
    std::string readableInt();
    std::string small();
    std::string wholeText();
    Value whole();
    Value real();
    Value seconds();
    std::string comparison();
    std::string question();

    // GraphMakerPlans.cpp
    TreeSpec plan();
    Value imaginedEffects();
    TreeSpec planner(int depth);

    // GraphMakerMachines.cpp
    void addHooks(TreeSpec& owner, const char* type);
    void addStates(TreeSpec& around, int levels, std::vector<std::string>& names);
    TreeSpec transition(const std::vector<std::string>& states);
    void furnish(TreeSpec& part, const std::vector<std::string>& states, int depth);
    TreeSpec machine(int depth);

    Dice& m_dice;
    const NodeCatalog& m_catalog;
    std::vector<std::string> m_callees;
    std::map<std::string, std::vector<int>> m_favourites;
    int m_made = 0;
    bool m_onlyAsks = false; ///< Under an Only If, where no action may be.
    bool m_seesEvent = false;
    bool m_mayPlan = false;
};

} // namespace sandtable
