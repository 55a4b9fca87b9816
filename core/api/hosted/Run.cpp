#include "api/hosted/Run.h"

#include "api/hosted/BoundNode.h"
#include "base/Hash.h"
#include "bundle/GameSupplies.h"
#include "stage/SavedGame.h"

#include <fmt/ranges.h>

namespace sandtable {
namespace {

std::optional<std::size_t> levelAskedFor(const Bundle& bundle, const char* name) {
    if (name == nullptr) {
        return indexOfId(bundle.levels, bundle.settings.get<Id>("start_level"));
    }
    return *name == '\0' ? std::nullopt : std::optional(placeNamed(bundle.levels, name, "level"));
}

} // namespace

st_run Run::create(const st_run_def& def, Kind kind) {
    const std::shared_ptr<OpenBundle> open = HandleTable<OpenBundle>::all().at(def.bundle.id);
    const auto run = std::make_shared<Run>();
    run->m_kind = std::move(kind);
    run->m_handle = {newHandle()};
    run->m_allowsStandIns = def.allow_stand_ins;
    run->m_parallelFor = def.parallel_for;
    run->m_user = def.user;
    run->m_fingerprint = open->fingerprint();
    run->takeNodes(def);
    const std::optional<std::size_t> level = levelAskedFor(*open->bundle(), def.level);
    if (!level && run->m_kind.needsLevel) {
        throw Refusal(ST_ERROR_NOT_FOUND, "A whole world needs a level.");
    }
    run->m_unbound = run->unboundIn(*open->bundle());
    run->adopt(run->m_kind.makeStage(
        {open->bundle(), level, def.seed,
         [own = run.get()](const BrainLibrary& library) { return own->bind(library); }},
        run->m_lent));
    return {HandleTable<Run>::all().add(run, run->m_handle.id)};
}

void Run::takeNodes(const st_run_def& def) {
    for (const st_node_def& given : requiredItems(def.nodes, def.node_count, "nodes")) {
        const st_node_def& node = sized(&given, "nodes");
        const std::string name = requiredText(node.name, "name");
        if (node.tick == nullptr || node.state_size > mostNodeState ||
            !m_nodes.emplace(name, node).second) {
            throw Refusal(ST_ERROR_ARGUMENT,
                          fmt::format(R"(The node "{}" has no `tick`, has more than {} bytes of )"
                                      "state, or is bound twice.",
                                      name, mostNodeState));
        }
    }
}

GameNodes Run::bind(const BrainLibrary& library) {
    GameNodes nodes = m_kind.binder ? m_kind.binder(library) : GameNodes();
    for (const CustomNodeDefinition& declared : library.customNodes) {
        if (const auto found = m_nodes.find(declared.name); found != m_nodes.end()) {
            nodes[declared.name] = makeBoundNode(*this, found->second, declared, library);
        }
    }
    return nodes;
}

std::vector<std::string> Run::unboundIn(const Bundle& bundle) {
    const GameNodes bound = bind(bundle.ai);
    std::vector<std::string> names;
    std::ranges::copy_if(GameSupplies::of(bundle.ai).customNodes, std::back_inserter(names),
                         [&](const std::string& name) { return !bound.contains(name); });
    if (!names.empty() && !m_allowsStandIns) {
        throw Refusal(ST_ERROR_UNBOUND,
                      fmt::format(R"(These custom nodes are unbound: "{}". Bind them, or allow )"
                                  "their stand-ins.",
                                  fmt::join(names, R"(", ")")));
    }
    return names;
}

void Run::adopt(std::unique_ptr<Stage> stage) {
    m_stage = std::move(stage);
    m_stage->brains().watch(Watch{.everyone = m_trace.has_value()});
    m_linesGathered = 0;
    m_isBroken = false;
}

void Run::requireIdle(bool mends) const {
    if (m_isBusy) {
        throw Refusal(ST_ERROR_BUSY, "A callback cannot change the run. Do that after the step.");
    }
    if (!mends) {
        requireReadable();
    }
}

void Run::requireReadable() const {
    if (m_isBroken) {
        throw Refusal(ST_ERROR_INTERNAL, "An earlier call broke the run. Load it, or end it.");
    }
}

void Run::run(std::size_t count, const std::function<void(std::size_t)>& task) const {
    if (m_parallelFor == nullptr || count < 2) {
        Jobs::run(count, task);
        return;
    }
    // No exception may pass through the game's threads.
    struct Work {
        const std::function<void(std::size_t)>& task;
        std::mutex mutex;
        std::exception_ptr failure;
    } work{task};
    m_parallelFor(
        m_user, count,
        [](void* context, std::size_t index) {
            Work& own = *static_cast<Work*>(context);
            try {
                own.task(index);
            } catch (...) {
                const std::scoped_lock lock(own.mutex);
                own.failure = std::current_exception();
            }
        },
        &work);
    if (work.failure) {
        std::rethrow_exception(work.failure);
    }
}

// Stopping a graph between steps can log too, and a think would wipe that out.
void Run::gatherLog() {
    std::vector lines = readLog(m_stage->brains(), namesIn(*m_stage), m_stage->tick());
    std::move(lines.begin() + std::min(m_linesGathered, lines.size()), lines.end(),
              std::back_inserter(m_unreported));
    m_linesGathered = lines.size();
}

void Run::step() {
    gatherLog();
    m_lent.clear();
    m_retired = nullptr;
    m_stage->step(*this);
    m_log = std::exchange(m_unreported, {});
    std::vector lines = readLog(*m_stage);
    m_linesGathered = lines.size() - m_stage->notices().size();
    std::ranges::move(lines, std::back_inserter(m_log));
    m_eventsRead = m_logRead = 0;
    if (const Result<void> written = m_trace ? m_trace->write(*m_stage, m_log) : Result<void>();
        !written) {
        m_log.push_back({.text = "Tracing has stopped. " + written.error().toString(),
                         .code = written.error().code});
        trace(nullptr);
    }
}

const WorldEvent* Run::nextEvent() {
    const std::vector<WorldEvent>& events = reporter().events();
    return m_eventsRead < events.size() ? &events[m_eventsRead++] : nullptr;
}

std::string Run::layout() const {
    std::string text = m_kind.layout;
    for (const CustomNodeDefinition& declared : m_stage->bundle().ai.customNodes) {
        if (const auto node = m_nodes.find(declared.name); node != m_nodes.end()) {
            text += fmt::format("node {} {}\n", node->first, node->second.state_size);
        }
    }
    return text;
}

const std::string& Run::save() {
    return m_saved = packSavedGame(*m_stage, {m_kind.name, m_fingerprint, hashOf(layout())});
}

void Run::load(std::string_view bytes) {
    const Result<SavedGame> saved =
        unpackSavedGame(bytes, *m_stage, {m_kind.name, m_fingerprint, hashOf(layout())});
    if (!saved) {
        throw Refusal(ST_ERROR_SAVE, saved.error().message);
    }
    std::unique_ptr<Stage> loaded = m_kind.makeStage(saved->setup, m_lent);
    if (!loaded->restoreSettled(saved->state)) {
        throw Refusal(ST_ERROR_SAVE, "The save does not fit this run.");
    }
    adopt(std::move(loaded));
    m_retired = nullptr;
    m_log.clear();
    m_unreported.clear();
    if (m_trace) {
        m_trace->startAfresh();
    }
}

void Run::reload(const OpenBundle& bundle) {
    if (const auto cause = whyNotEdit(m_stage->bundle(), m_stage->level().id, *bundle.bundle())) {
        throw Refusal(ST_ERROR_BUNDLE, *cause);
    }
    if (bundle.bundle()->space != m_stage->bundle().space) {
        throw Refusal(ST_ERROR_BUNDLE, "The axes and units cannot change during a run.");
    }
    m_unbound = unboundIn(*bundle.bundle());
    StageSetup setup = m_stage->retireFor(bundle.bundle());
    gatherLog();
    std::unique_ptr<Stage> next = m_kind.makeStage(std::move(setup), m_lent);
    std::unique_ptr<Stage> old = std::move(m_stage);
    adopt(std::move(next));
    m_stage->inherit(*old);
    if (!m_retired) {
        m_retired = std::move(old);
    }
    m_fingerprint = bundle.fingerprint();
}

void Run::trace(const char* file) {
    if (file == nullptr) {
        m_trace.reset();
    } else if (Result<TraceWriter> writer = TraceWriter::start(pathFromUtf8(file), *m_stage)) {
        m_trace = std::move(*writer);
    } else {
        throw Refusal(ST_ERROR_FILE, writer.error());
    }
    m_stage->brains().watch(Watch{.everyone = m_trace.has_value()});
}

} // namespace sandtable
