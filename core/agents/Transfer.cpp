#include "agents/Transfer.h"

namespace sandtable {

std::int32_t Transfer::commit(Host& host, Brains& brains, ActorIndex actor) const {
    const auto held = [&](const Store& store) -> std::optional<Operand> {
        if (store.actor) {
            return brains.findMind(*store.actor) != nullptr
                       ? host.fieldValue(*store.actor, store.field)
                       : std::nullopt;
        }
        return brains.findMind(actor) != nullptr
                   ? std::optional(store.key.load(brains.blockOf(actor, store.key)))
                   : std::nullopt;
    };
    const auto add = [&](const Store& store, double change) {
        if (store.actor) {
            host.carryOut(actor, FieldOrder{*store.actor, store.field, scalar(change), true});
        } else {
            KeyWrite{store.key, KeyWrite::Operation::Add, scalar(change)}.applyTo(
                brains.blockOf(actor, store.key));
        }
    };
    const std::optional<Operand> supply = held(from);
    const std::optional<Operand> present = held(to);
    const double moved =
        supply && present ? std::min({1.0 * amount, supply->x, upTo - present->x}) : 0.0;
    if (moved <= 0 || (isExact && moved < amount)) {
        return 0;
    }
    add(from, -moved);
    add(to, moved);
    return static_cast<std::int32_t>(moved);
}

bool isStock(const BrainLibrary& library, const Record& field) {
    return library.isDataField(field) && field.fields["type"] == Value("int");
}

} // namespace sandtable
