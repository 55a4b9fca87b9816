#include "api/hosted/Run.h"
#include "brain/Declarations.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct LocatedKey {
    const Key& key;
    std::byte* block;
};

/// What the graph that the first Subgraph node of that name runs can name.
const KeyTable& keysBelow(const CompiledGraph* graph, const std::string& name) {
    std::vector<std::string> known;
    for (std::size_t index = 0; graph != nullptr && index < graph->nodeCount(); ++index) {
        const NodeDefinition& node = *graph->origin(index).node;
        const std::vector<std::uint32_t>& below = graph->anatomy(index).children;
        if (node.type->runsGraph() && !below.empty() &&
            (known.emplace_back(node.name) == name || node.id.text() == name)) {
            return *graph->anatomy(below.front()).keys;
        }
    }
    refuseName("Subgraph node", name, known);
}

const Key& keyIn(const KeyTable& table, const std::string& name) {
    const Key* key = table.find(name);
    if (key == nullptr) {
        refuseName("key", name, table.names());
    }
    return *key;
}

LocatedKey locateKey(Run& run, const st_key* given, bool isList) {
    const st_key& address = required(given, "key");
    const std::string name = requiredText(address.name, "name");
    if (address.actor != 0 ? address.team != nullptr : address.subgraph != nullptr) {
        throw Refusal(ST_ERROR_ARGUMENT,
                      "`team` goes in place of an actor, and `subgraph` with one.");
    }
    Brains& brains = run.stage().brains();
    if (address.actor != 0) {
        const ActorIndex actor = run.customs().takeActor(address.actor);
        if (brains.findMind(actor) == nullptr) {
            throw Refusal(ST_ERROR_HANDLE, "The actor is being destroyed.");
        }
        const Key& key = keyIn(address.subgraph != nullptr
                                   ? keysBelow(brains.mind(actor).graph, address.subgraph)
                                   : brains.keysOf(actor),
                               name);
        requireShape(key.type, isList, name);
        return {key, brains.blockOf(actor, key.place)};
    }
    const Key& key = keyIn(brains.widerKeys(), name);
    requireShape(key.type, isList, name);
    const Scope scope = key.place.scope;
    if (key.fact != nullptr || scope == Scope::Actor ||
        (scope == Scope::Team && address.team == nullptr)) {
        throw Refusal(ST_ERROR_ARGUMENT, fmt::format(R"(The key "{}" needs an actor{}.)", name,
                                                     scope == Scope::Team ? " or a team" : ""));
    }
    const std::size_t team =
        scope == Scope::Team ? placeNamed(run.stage().bundle().ai.teams, address.team, "team") + 1
                             : 0;
    return {key, brains.sharedBlock(scope, team)};
}

Operand readFact(Stage& stage, ActorIndex actor, const Fact& fact) {
    Operand value{};
    stage.agents().inspect(stage, stage.tick(), actor,
                           [&](const Tick& tick) { value = fact.read(tick); });
    return value;
}

struct LocatedField {
    const LayerSymbol& symbol;
    Operand value;
};

LocatedField locateField(Run& run, st_actor actor, const char* field) {
    const ActorIndex index = run.customs().takeActor(actor);
    const KeyTable& table = run.stage().brains().widerKeys();
    const LayerSymbol* symbol = table.findLayer(requiredText(field, "field"));
    if (symbol == nullptr || !symbol->isField) {
        refuseName("data field", field,
                   symbol == nullptr ? table.layerNames() : std::vector<std::string>());
    }
    const std::optional<Operand> value = run.stage().fieldValue(index, symbol->index);
    if (!value) {
        throw Refusal(
            ST_ERROR_NOT_FOUND,
            fmt::format(R"(The actor {} has no component with the field "{}".)", actor, field));
    }
    return {*symbol, *value};
}

} // namespace
} // namespace sandtable

using namespace sandtable;

st_result st_get_key(st_run run, const st_key* key, st_value* value) {
    return reading(run, [&](Run& own) {
        const auto [found, block] = locateKey(own, key, false);
        required(value, "value") = own.customs().value(
            found.fact != nullptr ? readFact(own.stage(), key->actor - 1, *found.fact)
                                  : found.place.load(block),
            found.type.element);
    });
}

st_result st_set_key(st_run run, const st_key* key, const st_value* value) {
    return changing(run, [&](Run& own) {
        const auto [found, block] = locateKey(own, key, false);
        if (found.fact != nullptr) {
            throw Refusal(
                ST_ERROR_TYPE,
                fmt::format(R"("{}" is a built-in value, which cannot be set.)", key->name));
        }
        KeyWrite{found.place, KeyWrite::Operation::Set,
                 own.customs().takeValue(required(value, "value"), found.type, key->name)}
            .applyTo(block);
    });
}

st_result st_get_list(st_run run, const st_key* key, st_value* items, size_t room, size_t* count) {
    return reading(run, [&](Run& own) {
        const LocatedKey list = locateKey(own, key, true);
        required(count, "count") = list.key.place.count(list.block);
        own.customs().list(
            *count, [&](std::size_t item) { return list.key.place.load(list.block, item); },
            list.key.type.element, requiredItems(items, room, "items"));
    });
}

st_result st_set_list(st_run run, const st_key* key, const st_value* items, size_t count) {
    return changing(run, [&](Run& own) {
        const auto [found, block] = locateKey(own, key, true);
        for (const KeyWrite& write : own.customs().takeList(requiredItems(items, count, "items"),
                                                            found.type, found.place, key->name)) {
            write.applyTo(block);
        }
    });
}

st_result st_get_field(st_run run, st_actor actor, const char* field, st_value* value) {
    return reading(run, [&](Run& own) {
        const LocatedField found = locateField(own, actor, field);
        required(value, "value") = own.customs().value(found.value, found.symbol.type.element);
    });
}

st_result st_set_field(st_run run, st_actor actor, const char* field, const st_value* value) {
    return changing(run, [&](Run& own) {
        const LayerSymbol& symbol = locateField(own, actor, field).symbol;
        own.stage().setField(
            {own.customs().takeActor(actor), symbol.index,
             own.customs().takeValue(required(value, "value"), symbol.type, field)});
    });
}
