#include "agents/queries/Query.h"

#include "base/Limits.h"

namespace sandtable {
namespace {

/// Drops those that fail, and gives each candidate's measure.
std::vector<double> applyTest(const Asking& asking, const QueryTest& test,
                              std::vector<Candidate>& candidates) {
    std::vector<double> measures(candidates.size());
    Agent& agent = asking.context().agent();
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        if (Candidate& candidate = candidates[index]; candidate.passes) {
            agent.candidate = &candidate;
            const std::optional<double> measure = test.measure(asking, candidate);
            candidate.passes = measure && test.admits(asking, *measure);
            // So that the gap between any two is finite.
            constexpr double largest = 1e300;
            measures[index] = std::clamp(measure.value_or(0.0), -largest, largest);
        }
    }
    agent.candidate = nullptr;
    return measures;
}

void addScores(const std::vector<double>& measures, double weight, bool prefersHigh,
               std::vector<Candidate>& candidates) {
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        least = candidates[index].passes ? std::min(least, measures[index]) : least;
        most = candidates[index].passes ? std::max(most, measures[index]) : most;
    }
    // A difference that is mere rounding would otherwise be stretched to the whole scale.
    const bool areAlike = most - least < 1e-9;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const double lead = prefersHigh ? measures[index] - least : most - measures[index];
        candidates[index].score +=
            candidates[index].passes ? weight * (areAlike ? 1.0 : lead / (most - least)) : 0.0;
    }
}

std::size_t drawAmongBest(const std::vector<Candidate>& candidates, double least,
                          RandomStream& random) {
    std::vector<std::size_t> good;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        if (candidates[index].passes && candidates[index].score >= least) {
            good.push_back(index);
        }
    }
    return good[static_cast<std::size_t>(random.nextFraction() * static_cast<double>(good.size()))];
}

} // namespace

Query::Query(NodeSetup& setup)
    : InstantAction(setup), m_definition(&setup.definition()), m_leeway(setup.input("leeway")),
      m_pointKey(setup.output("point_key", {FieldType::Vector})),
      m_actorKey(setup.output("actor_key", {FieldType::Actor})) {
    setup.traits.allow(Status::Failure, true);
    for (const NodeSetup* step : setup.attachments()) {
        if (const auto* generator = dynamic_cast<const Generator*>(step->node())) {
            m_generators.push_back(generator);
        } else {
            m_tests.push_back(dynamic_cast<const QueryTest*>(step->node()));
        }
    }
    std::ranges::stable_sort(m_tests, {}, &QueryTest::cost);
    if (m_generators.empty()) {
        setup.warn("node.no_candidates", "has nothing to choose from; wire a ring, a grid, tagged "
                                         "actors, markers or free slots below it");
    }
}

Survey Query::survey(const Asking& asking) const {
    Survey survey{asking.context().pose().position};
    std::vector<Candidate>& candidates = survey.candidates;
    for (const Generator* generator : m_generators) {
        generator->generate(asking, candidates);
    }
    candidates.resize(std::min(candidates.size(), limits::queryItems));
    std::vector<std::vector<double>> measures;
    measures.reserve(m_tests.size());
    for (const QueryTest* test : m_tests) {
        measures.push_back(applyTest(asking, *test, candidates));
    }
    double whole = 0.0;
    for (std::size_t test = 0; test < m_tests.size(); ++test) {
        const double weight = m_tests[test]->weight(asking);
        addScores(measures[test], weight, m_tests[test]->prefersHigh(), candidates);
        whole += weight;
    }
    for (std::size_t place = 0; place < candidates.size(); ++place) {
        if (Candidate& candidate = candidates[place]; candidate.passes) {
            candidate.score = whole > 0 ? candidate.score / whole : 1.0;
            survey.chosen = !survey.chosen || candidate.score > candidates[*survey.chosen].score
                                ? place
                                : survey.chosen;
        }
    }
    survey.usedProbe = asking.usedProbe;
    return survey;
}

Status Query::update(Tick& tick) const {
    Survey found = survey({tick});
    if (const auto leeway = tick.read<double>(m_leeway); found.chosen && leeway > 0) {
        found.chosen = drawAmongBest(found.candidates,
                                     found.candidates[*found.chosen].score - leeway, tick.random());
    }
    if (tick.isWatched()) {
        AgentContext::of(tick).agent().surveys[m_definition] = std::make_shared<Survey>(found);
    }
    if (!found.chosen) {
        return Status::Failure;
    }
    const Candidate& chosen = found.candidates[*found.chosen];
    writeIfWanted(tick, m_pointKey, chosen.point);
    writeIfWanted(tick, m_actorKey, operandFor(chosen.actor));
    return Status::Success;
}

NodeType describeQuery() {
    return {.descriptor = {.id = "query",
                           .label = "Query",
                           .category = "Queries",
                           .help = "Picks the best place or actor. The steps below it offer "
                                   "candidates, and filter and score them. Fails if none is left. "
                                   "Select it to see its candidates in the level.",
                           .fields = {optionalKeyField("point_key", "Point to",
                                                       "A key for where the best is."),
                                      optionalKeyField("actor_key", "Actor to",
                                                       "A key for who it is, or whose slot."),
                                      bindable(numberField(
                                          "leeway", "Leeway",
                                          "Pick at random among those that score within this of "
                                          "the best. Scores run from 0 to 1.",
                                          0, "", 1))}},
            .attachments = {"ring_points", "grid_points", "tagged_actors", "tagged_markers",
                            "free_slots", "test_distance", "test_path_cost", "test_hidden",
                            "test_threat", "test_facing", "test_layer", "test_value"},
            .chooseCaption = [](const Fields& fields) -> std::string {
                if (fields["point_key"] != Value(Binding())) {
                    return "Best to {point_key}";
                }
                return fields["actor_key"] != Value(Binding()) ? "Best to {actor_key}"
                                                               : "Is there any?";
            },
            .create = createNode<Query>};
}

} // namespace sandtable
