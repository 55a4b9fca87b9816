#pragma once

#include "api/hosted/Customs.h"
#include "api/hosted/HandleTable.h"
#include "api/hosted/OpenBundle.h"
#include "stage/Log.h"
#include "stage/TraceWriter.h"

namespace sandtable {

/// What a run's handle stands for: a stage of either kind, and all that outlives a load or a
/// reload.
class Run final : private Jobs {
public:
    static constexpr const char* living = "a run that has not ended";

    /// What sets the two kinds of run apart.
    struct Kind {
        std::string_view name; ///< As saves have it.
        bool needsLevel = false;
        std::function<std::unique_ptr<Stage>(StageSetup, LentTexts&)> makeStage;
        /// May be empty. It gives more nodes, and refuses a bundle that it cannot serve.
        NodeBinder binder;
        std::string layout; ///< Of whatever else it adds to a state.
    };

    /// Makes one, and gives its handle.
    static st_run create(const st_run_def& def, Kind kind);

    Stage& stage() const { return *m_stage; }
    /// Refuses a run of the other kind.
    template <class Own>
    Own& stageAs() const {
        if (auto* own = dynamic_cast<Own*>(m_stage.get())) {
            return *own;
        }
        throw Refusal(ST_ERROR_UNSUPPORTED, "That is for the other kind of run.");
    }
    Customs customs() { return {*m_stage, m_lent}; }
    /// For a node's call.
    Customs nodeCustoms() { return {*m_stage, m_lent, m_parallelFor == nullptr}; }
    st_run handle() const { return m_handle; }

    /// Refuses a run that is changing, and unless `mends`, one that has broken.
    void requireIdle(bool mends = false) const;
    void requireReadable() const;
    /// Runs `body`, during which callbacks can only read.
    template <class Body>
    auto change(const Body& body, bool mends = false) {
        requireIdle(mends);
        try {
            const Busy busy(m_isBusy);
            return body();
        } catch (const Refusal&) {
            throw;
        } catch (...) {
            m_isBroken = true;
            throw;
        }
    }

    void step();
    const std::string& save();
    void load(std::string_view bytes);
    void reload(const OpenBundle& bundle);
    void trace(const char* file);
    const std::vector<std::string>& unbound() const { return m_unbound; }

    /// The stage that ran the latest step, whose bundle names its events.
    const Stage& reporter() const { return m_retired ? *m_retired : *m_stage; }
    // Null when there are no more.
    const WorldEvent* nextEvent();
    const LogLine* nextLogLine() {
        return m_logRead < m_log.size() ? &m_log[m_logRead++] : nullptr;
    }

private:
    struct Busy {
        explicit Busy(bool& flag) : isBusy(flag) { isBusy = true; }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { isBusy = false; }
        bool& isBusy;
    };

    void run(std::size_t count, const std::function<void(std::size_t)>& task) const override;
    void takeNodes(const st_run_def& def);
    GameNodes bind(const BrainLibrary& library);
    std::vector<std::string> unboundIn(const Bundle& bundle);
    std::string layout() const;
    void adopt(std::unique_ptr<Stage> stage);
    /// The brains' lines that are not in the log yet.
    void gatherLog();

    Kind m_kind;
    st_run m_handle{};
    std::map<std::string, st_node_def> m_nodes;
    bool m_allowsStandIns = false;
    decltype(st_run_def::parallel_for) m_parallelFor = nullptr;
    void* m_user = nullptr;

    std::uint64_t m_fingerprint = 0;
    std::vector<std::string> m_unbound;
    LentTexts m_lent;
    std::unique_ptr<Stage> m_stage;
    std::unique_ptr<Stage> m_retired; ///< By a reload, while its events can still be polled.
    std::optional<TraceWriter> m_trace;
    bool m_isBusy = false;
    bool m_isBroken = false;

    std::string m_saved;
    std::size_t m_eventsRead = 0;
    std::vector<LogLine> m_log;
    std::size_t m_logRead = 0;
    std::vector<LogLine> m_unreported; ///< Those for the next step to give.
    std::size_t m_linesGathered = 0;   ///< Since the brains last began to think.
};

/// Calls `body(run)` for a function that changes nothing, which a callback may use too.
template <class Body>
st_result reading(st_run handle, const Body& body) noexcept {
    return guarded([&] {
        const std::shared_ptr<Run> run = HandleTable<Run>::all().at(handle.id);
        run->requireReadable();
        return body(*run);
    });
}

template <class Body>
st_result changing(st_run handle, const Body& body, bool mends = false) noexcept {
    return guarded([&] {
        const std::shared_ptr<Run> run = HandleTable<Run>::all().at(handle.id);
        return run->change([&] { return body(*run); }, mends);
    });
}

} // namespace sandtable
