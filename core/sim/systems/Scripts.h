#pragma once

#include "agents/Definitions.h"
#include "agents/Orders.h"
#include "sim/Sketch.h"
#include "sim/plugins/Plugin.h"
#include "stage/Events.h"

#include <set>

namespace sandtable {

class World;

/// The instances of the plugins' scripts. They run on one thread: in actor order, and on each actor
/// in the order of the bundle's component types.
class Scripts {
public:
    /// All must outlive this.
    Scripts(World& world, const BrainLibrary& library, const Plugins& plugins);

    /// Gives the actor a new instance of that script, or takes it away. An old one is disabled.
    void fit(ActorIndex actor, const ActorDefinition& makeUp, const Id& type);
    /// Disables them, the last first.
    void remove(ActorIndex actor);
    /// So that an edit does not warn again of the scripts that have no code.
    void takeWarningsFrom(const Scripts& old);
    /// Without a call to any.
    void clear();

    /// The script is told at the next `settle`, and gets no other call meanwhile.
    void setEnabled(ActorIndex actor, const Id& type, bool isEnabled);
    /// Enables and disables those that are waiting for it.
    void settle();
    /// For ST_UPDATE or ST_LATE_UPDATE.
    void run(std::int32_t moment);
    void hear(const WorldEvent& event);
    void draw(Sketches& sketches) const;

    // By a property's place among the library's component fields.
    std::optional<st_value> property(ActorIndex actor, std::size_t field) const;
    bool setProperty(const FieldOrder& order);

    void archive(StateArchive& archive);

private:
    /// One of the library's component types.
    struct Kind {
        const st_script_type* code = nullptr; ///< Null for data, and where no plugin has it.
        std::set<std::uint32_t> subscriptions;
        bool wasMissed = false;
    };

    struct Instance {
        Instance(std::size_t kindIndex, const st_script_type& type);
        Instance(const Instance&) = delete;
        Instance& operator=(const Instance&) = delete;
        ~Instance();

        std::size_t kind;
        const st_script_type& code;
        void* object;
        bool isEnabled = true;
        bool isActive = false; ///< It has had its `enable`, and not yet its `disable`.
        bool hasFailed = false;

        bool isRunning() const { return isActive && isEnabled && !hasFailed; }
        void archive(StateArchive& archive);
    };

    using Instances = std::vector<std::unique_ptr<Instance>>;

    /// Calls `visit(actor, instance)` for those that there are now. A call may add more.
    template <class Visit>
    void forEachOf(const std::vector<ActorIndex>& actors, const Visit& visit);
    std::vector<ActorIndex> allActors();
    Instance* find(ActorIndex actor, std::size_t kind) const;
    /// The instance and its property that a component field stands for.
    std::pair<Instance*, std::size_t> propertyAt(ActorIndex actor, std::size_t field) const;
    void call(ActorIndex actor, Instance& instance, std::int32_t moment,
              const st_event* event = nullptr);
    void setActive(ActorIndex actor, Instance& instance, bool isActive);

    World& m_world;
    const BrainLibrary& m_library;
    std::vector<Kind> m_kinds;
    ActorStore<Instances> m_instances;
    bool m_isSettled = true;
};

} // namespace sandtable
