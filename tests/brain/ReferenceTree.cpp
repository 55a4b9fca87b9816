#include "tests/brain/Reference.h"

#include <fmt/format.h>

namespace sandtable::reference {
namespace {

void leave(Instance& node) {
    if (node.type() == "cooldown" && node.fields().get<bool>("reset_on_leaving")) {
        node.lasting.clear();
    }
    for (const auto& group : {node.attachments, node.children}) {
        for (Instance* below : group) {
            leave(*below);
        }
    }
}

std::optional<Status> verdictOf(Instance& parallel, const Instance& child, Status status) {
    if (status == Status::Running) {
        return std::nullopt;
    }
    const std::string& policy = parallel.choice("policy");
    if (policy == "main_child") {
        return &child == parallel.children[0] ? std::optional(status) : std::nullopt;
    }
    const auto all = static_cast<double>(parallel.children.size());
    const std::map<std::string, double> enough{
        {"all", all}, {"any", 1}, {"count", parallel.fields().get<std::int32_t>("count")}};
    ++parallel.memory[status == Status::Success ? "successes" : "failures"];
    if (parallel.memory["successes"] >= enough.at(policy)) {
        return Status::Success;
    }
    if (all - parallel.memory["failures"] < enough.at(policy)) {
        return Status::Failure;
    }
    return std::nullopt;
}

double throughCurve(const Instance& task, double input) {
    std::vector<Vec3> points;
    for (const Value& point : task.fields().get<ValueList>("curve").items) {
        const Vec3 place = std::get<Vec3>(point);
        points.insert(std::ranges::upper_bound(points, place.x, {}, &Vec3::x), place);
    }
    if (points.empty()) {
        return input;
    }
    const auto b = std::ranges::upper_bound(points, input, {}, &Vec3::x);
    if (b == points.begin()) {
        return b->y;
    }
    const auto a = b - 1;
    if (b == points.end()) {
        return a->y;
    }
    double t = (input - a->x) / (b->x - a->x);
    if (task.fields().get<bool>("smooth")) {
        t = (t * t) * (3 - (2 * t));
    }
    return a->y + ((b->y - a->y) * t);
}

} // namespace

bool Instance::isLocked() const {
    return (running && type() == "uninterruptible") ||
           std::ranges::any_of(attachments, &Instance::isLocked) ||
           std::ranges::any_of(children, &Instance::isLocked);
}

std::vector<Instance*> Instance::attached(std::string_view typeId) const {
    std::vector<Instance*> found = attachments;
    std::erase_if(found, [&](const Instance* node) { return node->type() != typeId; });
    return found;
}

Instance* Instance::runningChild() const {
    const auto found = std::ranges::find_if(children, &Instance::running);
    return found == children.end() ? nullptr : *found;
}

Status Actor::tick(Instance& node) {
    const bool starts = !node.running;
    if (starts) {
        node.memory.clear();
        node.tried.clear();
        node.outcome.reset();
    }
    if (starts && node.isAction()) {
        begin(node);
    }
    passInputs(node);
    const Status status = follow(node, starts);
    node.running = status == Status::Running;
    if (!node.running && node.isAction()) {
        note("finished", node);
    }
    return status;
}

Status Actor::follow(Instance& node, bool starts) {
    const std::string& type = node.type() == "custom_composite"
                                  ? node.custom->fields.get<std::string>("runs_as")
                                  : node.type();
    if (node.isAction()) {
        return tickAction(node, starts);
    }
    if (type == "if") {
        return tickScript(node, starts);
    }
    if (type == "condition") {
        return statusOf(read(node, "value") != 0);
    }
    if (type == "custom_condition") {
        return statusOf(read(node.custom->fields, "succeeds", node.innerNames) != 0);
    }
    if (type == "random_selector" || type == "weighted_selector") {
        return tickUntried(node);
    }
    if (type.ends_with("sequence") || type.ends_with("selector")) {
        return tickInOrder(node, type);
    }
    if (type == "parallel") {
        return tickParallel(node, starts);
    }
    if (type == "if_else") {
        return tickIfElse(node);
    }
    if (type == "plan") {
        return tickPlan(node, starts);
    }
    if (type == "switch" || type == "priority" || type == "planner" || type.starts_with("decide")) {
        return tickChooser(node, starts);
    }
    if (type == "state_machine") {
        return tickMachine(node, starts);
    }
    return node.children.empty() ? Status::Failure : tickDecorator(node, starts);
}

bool Actor::tickOnce(Instance& node) {
    const Status status = tick(node);
    stop(node);
    return status == Status::Success;
}

void Actor::stop(Instance& node) {
    if (!node.running) {
        return;
    }
    for (const auto& group : {node.attachments, node.children}) {
        for (Instance* below : group) {
            if (below->running) {
                stop(*below);
            } else {
                leave(*below);
            }
        }
    }
    tickHooks(node, "on_exit");
    if (node.type() == "do") {
        m_world.log += fmt::format("{}-{} ", m_world.now, node.choice("name"));
    }
    if (node.isAction() || node.isState()) {
        note("stopped", node);
    }
    node.running = false;
}

void Actor::begin(const Instance& node) {
    for (Instance* displaced : std::exchange(m_displaced, {})) {
        stop(*displaced);
    }
    note("started", node);
}

bool Actor::gateHolds(Instance& node) {
    return read(node, "condition") != 0 &&
           std::ranges::all_of(node.attached("only_if"),
                               [this](Instance* onlyIf) { return tickOnce(*onlyIf); });
}

bool Actor::guardHolds(Instance& guard) {
    const bool holds = gateHolds(guard);
    guard.lasting["held"] = holds ? 1 : 0;
    return holds;
}

std::size_t Actor::firstToTick(Instance& node, const std::string& type) {
    const auto place =
        static_cast<std::size_t>((type == "memory_sequence" ? node.lasting : node.memory)["place"]);
    if (node.isLocked()) {
        return place;
    }
    for (std::size_t index = 0; type == "selector" && index < place; ++index) {
        Instance& child = *node.children[index];
        if (child.type() == "guard" &&
            (child.choice("aborts") == "lower_priority" || child.choice("aborts") == "both")) {
            const bool held = child.lasting["held"] != 0;
            if (guardHolds(child) && !held) {
                return index;
            }
        }
    }
    return type.starts_with("reactive") ? 0 : place;
}

Status Actor::tickInOrder(Instance& node, const std::string& type) {
    const Status movesOn = statusOf(type.ends_with("sequence"));
    for (std::size_t index = firstToTick(node, type); index < node.children.size(); ++index) {
        Instance& child = *node.children[index];
        Instance* later = node.runningChild() == &child ? nullptr : node.runningChild();
        if (later != nullptr) {
            m_displaced.push_back(later);
        }
        const Status status = tick(child);
        std::erase(m_displaced, later);
        if (status != movesOn) {
            if (later != nullptr) {
                stop(*later);
            }
            node.memory["place"] = node.lasting["place"] = static_cast<double>(index);
            return status;
        }
    }
    node.lasting["place"] = 0;
    return movesOn;
}

Status Actor::tickParallel(Instance& node, bool starts) {
    for (Instance* child : node.children) {
        if (!node.outcome && (starts || child->running)) {
            node.outcome = verdictOf(node, *child, tick(*child));
        } else if (child->isLocked()) {
            tick(*child);
        }
    }
    const Status verdict = node.outcome.value_or(Status::Running);
    for (Instance* child : node.children) {
        if (verdict != Status::Running && !child->isLocked()) {
            stop(*child);
        }
    }
    return node.isLocked() ? Status::Running : verdict;
}

Status Actor::tickIfElse(Instance& node) {
    double& branch = node.memory["branch"];
    if (branch == 0) {
        const Status test = tick(*node.children[0]);
        if (test == Status::Running) {
            return test;
        }
        branch = test == Status::Success ? 1 : 2;
    }
    const auto index = static_cast<std::size_t>(branch);
    return index < node.children.size() ? tick(*node.children[index]) : Status::Failure;
}

Status Actor::tickUntried(Instance& node) {
    Instance* child = node.running ? node.runningChild() : draw(node);
    for (; child != nullptr; child = draw(node)) {
        node.tried.insert(child);
        if (const Status status = tick(*child); status != Status::Failure) {
            return status;
        }
    }
    return Status::Failure;
}

Instance* Actor::draw(const Instance& node) {
    std::vector<std::pair<Instance*, double>> runningSums;
    double total = 0;
    for (Instance* child : node.children) {
        const double weight = child->type() == "weight" ? read(*child, "weight") : 1;
        if (weight > 0 && !node.tried.contains(child)) {
            total += weight;
            runningSums.emplace_back(child, total);
        }
    }
    if (runningSums.empty()) {
        return nullptr;
    }
    const double mark = runningSums.size() > 1 ? random.nextFraction() * total : 0;
    for (const auto& [child, sum] : runningSums) {
        if (sum > mark) {
            return child;
        }
    }
    return runningSums.back().first;
}

Status Actor::tickChooser(Instance& node, bool starts) {
    const bool picksOnce =
        node.type() == "switch" || node.type() == "planner" || node.type() == "decide_at_random";
    Instance* current = node.runningChild();
    Instance* picked = starts || (!picksOnce && !node.isLocked()) ? choose(node) : current;
    if (current != nullptr && current != picked) {
        stop(*current);
    }
    return picked != nullptr ? tick(*picked) : Status::Failure;
}

Instance* Actor::choose(Instance& node) {
    if (node.type() == "planner") {
        return node.planned != nullptr ? std::exchange(node.planned, nullptr) : startPlanner(node);
    }
    if (node.type() == "priority") {
        return highestScoring(node);
    }
    if (node.type() == "decide_at_random") {
        return draw(node);
    }
    if (node.type() == "decide") {
        const std::size_t index = gateHolds(node) ? 0 : 1;
        return index < node.children.size() ? node.children[index] : nullptr;
    }
    const double value = read(node, "value");
    const auto found = std::ranges::find_if(node.children, [&](const Instance* child) {
        if (child->type() == "range") {
            return read(*child, "from") <= value && value < read(*child, "below");
        }
        return child->type() != "case" || read(*child, "equals") == value;
    });
    return found == node.children.end() ? nullptr : *found;
}

Instance* Actor::highestScoring(const Instance& node) {
    Instance* best = nullptr;
    double bestScore = -1;
    for (Instance* child : node.children) {
        double score = 0;
        if (child->type() == "task") {
            score = gateHolds(*child) ? throughCurve(*child, read(*child, "score")) : -1;
            score += child->running && score >= 0 ? read(*child, "hysteresis") : 0;
        }
        if (score >= 0 && (score > bestScore || (score == bestScore && child->running))) {
            best = child;
            bestScore = score;
        }
    }
    return best;
}

} // namespace sandtable::reference
