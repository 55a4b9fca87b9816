#include "tests/brain/Reference.h"

#include <fmt/format.h>

namespace sandtable::reference {

Actor::Actor(World& world, ActorIndex index, const MindSetup& given)
    : setup(given), random(RandomStream::forActor(0, given.actor)), m_world(world), m_index(index) {
    for (const Record& key : world.library.keys) {
        m_wideNames[key.name] = &keys.emplace(key.name, key).first->second;
    }
    install(given.graph);
}

void Actor::install(const Id& graph) {
    m_nodes.clear();
    m_localKeys.clear();
    m_root = nullptr;
    const GraphDefinition* definition = findById(m_world.library.graphs, graph);
    if (definition != nullptr && !definition->nodes.empty()) {
        Names names = m_wideNames;
        for (const Record& key : definition->keys) {
            names[key.name] = &m_localKeys.emplace(key.name, key).first->second;
        }
        m_root = build(*definition, 0, names);
    }
}

Instance* Actor::build(const GraphDefinition& graph, std::uint32_t index, const Names& names) {
    Instance& node = m_nodes.emplace_back();
    node.definition = &graph.nodes[index];
    node.names = names;
    for (const std::uint32_t below : node.definition->children) {
        Instance* child = build(graph, below, names);
        child->parent = &node;
        const bool hangs = child->isState() || child->type().starts_with("on") ||
                           child->type() == "transition" || child->type() == "any_state";
        (hangs ? node.attachments : node.children).push_back(child);
    }
    if (node.runsGraph()) {
        const GraphDefinition& callee =
            *findById(m_world.library.graphs, node.fields().get<Id>("graph"));
        wire(node, callee.keys);
        if (!callee.nodes.empty()) {
            node.children = {build(callee, 0, node.innerNames)};
        }
    } else if (node.type().starts_with("custom_")) {
        node.custom = findById(m_world.library.customNodes, node.fields().get<Id>("node"));
        wire(node, node.custom->ports);
    }
    return &node;
}

void Actor::wire(Instance& node, const std::vector<Record>& declared) {
    node.innerNames = m_wideNames;
    for (const Record& key : declared) {
        const auto passed = node.definition->ports.find(key.name);
        const bool isAlias =
            passed != node.definition->ports.end() && key.fields.get<std::string>("port") != "in";
        node.innerNames[key.name] = isAlias ? node.names.at(std::get<Binding>(passed->second).text)
                                            : &node.innerKeys.emplace(key.name, key).first->second;
    }
}

void Actor::lookAtSharedKeys() {
    for (auto& [name, key] : keys) {
        if (const Cell* real = m_world.sharedKey(*key.declaration, setup.team)) {
            key.items = real->items;
        }
    }
}

void Actor::think() {
    lookAtSharedKeys();
    const std::ptrdiff_t waiting = std::ssize(m_queue);
    m_keepsEvents = false;
    result = m_root != nullptr ? tick(*m_root) : Status::Failure;
    if (!m_keepsEvents) {
        m_queue.erase(m_queue.begin(), m_queue.begin() + waiting);
    }
}

void Actor::replaceGraph(const Id& graph) {
    lookAtSharedKeys();
    if (m_root != nullptr) {
        stop(*m_root);
    }
    publish();
    nextGraph.reset();
    install(graph);
}

void Actor::publish() {
    for (const Change& change : std::exchange(m_changes, {})) {
        change.real->change(change.operation, change.values);
    }
    for (const auto& [receiver, message] : std::exchange(m_letters, {})) {
        m_world.actors[receiver].receive(message);
    }
}

void Actor::receive(Message message) {
    if (alive && m_queue.size() < 256) {
        message.serial = ++m_received;
        m_queue.push_back(message);
    }
}

void Actor::send(const Instance& node) {
    const Message message{node.fields().get<Id>("event"), m_index + 1.0, read(node, "payload")};
    const std::string& to = node.choice("to");
    const double named = to == "actor" ? read(node, "actor") : 0;
    if (to == "self" || named == message.sender) {
        receive(message);
    }
    for (ActorIndex other = 0; other < m_world.actors.size(); ++other) {
        const bool isTeamMate = m_world.actors[other].setup.team == setup.team;
        if (other != m_index &&
            (to == "everyone" || (to == "team" && isTeamMate) || named == other + 1)) {
            m_letters.emplace_back(other, message);
        }
    }
}

std::optional<Message> Actor::hear(Instance& node) {
    for (const Message& message : m_queue) {
        if (message.serial > node.lasting["heard"]) {
            node.lasting["heard"] = message.serial;
            return message;
        }
    }
    return std::nullopt;
}

bool Actor::matches(Instance& node, const Message& message) {
    m_tested = message;
    return node.fields().get<Id>("event") == message.type && gateHolds(node);
}

void Actor::keep(const Instance& node, const Message& message) {
    for (const auto& [field, value] :
         {std::pair{"payload_key", message.payload}, {"sender_key", message.sender}}) {
        const std::string& key = node.fields().get<Binding>(field).text;
        if (!key.empty()) {
            write(*node.names.at(key), "set", {value});
        }
    }
}

void Actor::note(const std::string& what, const Instance& node) {
    const bool isForWatcher = what == "started" || what == "finished" || what == "stopped";
    if (!isForWatcher || m_world.watched == m_index) {
        m_world.notes += fmt::format("{} {} {}, ", m_index, node.definition->name, what);
    }
}

void World::add(const MindSetup& setup) {
    actors.emplace_back(*this, static_cast<ActorIndex>(actors.size()), setup);
}

void World::think() {
    std::int64_t place = 0;
    for (Actor& actor : actors) {
        if ((now + place++) % actor.setup.interval == 0 && actor.alive) {
            actor.think();
        }
    }
    for (Actor& actor : actors) {
        actor.publish();
    }
    for (Actor& actor : actors) {
        if (const std::optional<Id> graph = actor.nextGraph) {
            actor.replaceGraph(*graph);
        }
    }
    ++now;
}

void World::swapBrain(ActorIndex actor, const Id& graph) {
    actors[actor].replaceGraph(graph);
}

void World::remove(ActorIndex actor) {
    actors[actor].replaceGraph(Id());
    actors[actor].alive = false;
}

Cell* World::sharedKey(const Record& key, std::uint32_t team) {
    if (key.fields.type().id != "key" || key.fields.get<std::string>("scope") == "actor") {
        return nullptr;
    }
    const std::uint32_t owner = key.fields.get<std::string>("scope") == "team" ? team : 0;
    return &m_shared.try_emplace({key.name, owner}, key).first->second;
}

} // namespace sandtable::reference
