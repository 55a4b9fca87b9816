#include "agents/combat/Weapon.h"
#include "agents/queries/Gazetteer.h"
#include "agents/slots/SlotLayout.h"
#include "bundle/GameplayDescriptors.h"
#include "project/NodeTypes.h"
#include "project/compile/Cast.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Finds what a graph asks for that its level or its actor does not have.
class CastChecker {
public:
    CastChecker(const Project& project, const Bundle& bundle, const LevelDefinition& level,
                Problems& problems)
        : m_project(project), m_bundle(bundle), m_level(level),
          m_cast(bundle.ai, bundle.archetypes, level), m_problems(problems) {
        for (const Performer& performer : m_cast.performers()) {
            takeStockOf(*performer.makeUp);
        }
        for (const ActorDefinition* extra : m_cast.extras()) {
            takeStockOf(*extra);
        }
    }

    void check() {
        for (const Performer& performer : m_cast.performers()) {
            for (const NodeDefinition* node : performer.nodes) {
                // Once for all who lack the same: a level may have thousands alike.
                if (const auto lack = whatIsLacking(performer, *node);
                    lack && m_reported.emplace(node, *lack).second) {
                    m_problems.push_back(problemWith(
                        m_project, performer.object, Severity::Warning, "actor.incomplete",
                        fmt::format(R"(has no {}, so its node "{}" {})", *lack, node->name,
                                    node->type->kind == NodeKind::Branch ? "will find nothing"
                                                                         : "will fail")));
                }
            }
            if (performer.makeUp->component(playerComponent()) != nullptr &&
                m_bundle.controls.empty()) {
                m_problems.push_back(problemWith(
                    m_project, performer.object, Severity::Warning, "player.no_controls",
                    "has a Player component, but the project has no controls",
                    "Choose Project > Add Usual Controls."));
            }
        }
    }

private:
    void takeStockOf(const ActorDefinition& actor) {
        std::ranges::copy(tagsOf(actor), std::inserter(m_tags, m_tags.end()));
        if (const Fields* slots = actor.component(slotsComponent())) {
            m_slotTags.insert(slots->get<Id>("tag"));
        }
        if (const Fields* pickup = actor.component(pickupComponent())) {
            m_weaponsToFind.insert(pickup->get<Id>("weapon"));
        }
    }

    /// `pattern` with the name of what the field refers to. Nothing if that is there, or if the
    /// field is empty or names nothing, which is reported elsewhere.
    std::optional<std::string> unless(bool isThere, const NodeDefinition& node,
                                      std::string_view field, std::string_view pattern) const {
        const auto name =
            isThere ? std::nullopt
                    : findName(m_project, {referredKind(*node.type->descriptor.field(field)),
                                           node.fields.get<Id>(field)});
        return name ? std::optional(fmt::format(fmt::runtime(pattern), *name)) : std::nullopt;
    }

    std::optional<std::string> whatIsLacking(const Performer& performer,
                                             const NodeDefinition& node) const {
        const std::string& type = node.type->descriptor.id;
        const Fields& fields = node.fields;
        if (namesDoor(node.type->descriptor)) {
            const auto& name = fields.get<std::string>("door");
            const bool exists = std::ranges::count(m_level.doors, name, &Record::name) +
                                    std::ranges::count(m_level.links, name, &Record::name) >
                                0;
            return exists ? std::nullopt
                          : std::optional(fmt::format(R"(door "{}" in its level)", name));
        }
        if (type == "claim" || type == "free_slots") {
            return unless(m_slotTags.contains(fields.get<Id>("tag")), node, "tag",
                          R"("{}" slot in its level)");
        }
        if (type == "tagged_actors") {
            return unless(m_tags.contains(fields.get<Id>("tag")), node, "tag",
                          R"(actor tagged "{}" in its level)");
        }
        if (type == "tagged_markers") {
            return unless(std::ranges::any_of(m_level.markers,
                                              [&](const Record& marker) {
                                                  return marker.fields["type"] == fields["type"];
                                              }),
                          node, "type", R"("{}" marker in its level)");
        }
        if (type == "use" && performer.nodesOf("claim").empty()) {
            return "Claim node";
        }
        return whatIsNotCarried(*performer.makeUp, node);
    }

    std::optional<std::string> whatIsNotCarried(const ActorDefinition& actor,
                                                const NodeDefinition& node) const {
        const Fields& fields = node.fields;
        if (const Fields* weapons = actor.component(weaponsComponent());
            weapons != nullptr && node.type->descriptor.id == "attack") {
            const Id& wanted = fields.get<Id>("weapon");
            const std::vector<Id> carried = idsIn((*weapons)["weapons"]);
            if (wanted.empty() && std::ranges::all_of(carried, &Id::empty) &&
                std::ranges::all_of(m_weaponsToFind, &Id::empty)) {
                return "weapon";
            }
            return unless(std::ranges::count(carried, wanted) > 0 ||
                              m_weaponsToFind.contains(wanted),
                          node, "weapon", R"(weapon "{}")");
        }
        if (node.type->descriptor.id != "transfer") {
            return std::nullopt;
        }
        const auto isOwn = [&](const std::string& side) {
            return fields[side] == Value("actor") &&
                   fields[side + "_actor"] == Value(Binding{"self"});
        };
        const Record* stock = findById(m_bundle.ai.componentFields, fields.get<Id>("stock"));
        return unless(stock == nullptr || !(isOwn("from") || isOwn("to")) ||
                          actor.component(stock->fields.get<Id>("component")) != nullptr,
                      node, "stock", R"(stock "{}")");
    }

    const Project& m_project;
    const Bundle& m_bundle;
    const LevelDefinition& m_level;
    Cast m_cast;
    Problems& m_problems;
    std::set<Id> m_tags;
    std::set<Id> m_slotTags;
    std::set<Id> m_weaponsToFind;
    std::set<std::pair<const NodeDefinition*, std::string>> m_reported;
};

} // namespace

void checkCast(const Project& project, const Bundle& bundle, const LevelDefinition& level,
               Problems& problems) {
    CastChecker(project, bundle, level, problems).check();
}

} // namespace sandtable
