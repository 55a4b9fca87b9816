#include "agents/NodeFields.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// One end of a transfer, from the fields that start with `side`.
class StoreInput {
public:
    StoreInput(NodeSetup& setup, const std::string& side)
        : m_isActor(setup.fields()[side] == Value("actor")), m_actor(setup.input(side + "_actor")) {
        if (m_isActor) {
            // Both ends have the one stock, which is reported once.
            m_store.field =
                stockOf(setup, side == "from" || setup.fields()["from"] != Value("actor"));
        } else if (const Key* key =
                       setup.writableKey(setup.fields().get<Binding>(side + "_key").text)) {
            m_store.key = key->place;
            setup.findings().keysRead.insert(key->declaration);
            if (key->type != ValueType{FieldType::Int} || key->place.scope == Scope::Local) {
                setup.reject(
                    "node.field_type",
                    fmt::format(
                        R"(needs an int key of the actor, the team or the world, which "{}" is not)",
                        key->declaration->name));
            }
        }
    }

    /// Nothing if its actor is gone.
    std::optional<Store> read(const Tick& tick) const {
        Store store = m_store;
        store.actor = m_isActor ? tick.living(m_actor.expression.evaluate(tick)) : std::nullopt;
        return m_isActor && !store.actor ? std::nullopt : std::optional(store);
    }

private:
    static std::size_t stockOf(NodeSetup& setup, bool reports) {
        const BrainLibrary& library = setup.symbols().library();
        const Id& id = setup.fields().get<Id>("stock");
        const Record* field = findById(library.componentFields, id);
        if (reports && (field != nullptr ? !isStock(library, *field) : id.empty())) {
            setup.reject("node.no_stock", "needs a Stock: an int field of a data component");
        }
        return field != nullptr ? field - library.componentFields.data() : 0;
    }

    bool m_isActor;
    Input m_actor;
    Store m_store;
};

class TransferStock final : public Action {
public:
    explicit TransferStock(NodeSetup& setup)
        : Action(setup), m_from(setup, "from"), m_to(setup, "to"), m_amount(setup.input("amount")),
          m_upTo(setup.input("up_to")), m_isExact(setup.fields().get<bool>("exact")),
          m_movedKey(setup.output("moved_key", {FieldType::Int})),
          m_ticket(setup.state<std::uint32_t>()) {}

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        if (const std::uint32_t ticket = tick.get(m_ticket); ticket > 0) {
            const Operand moved = context.agent().answerTo(ticket);
            writeIfWanted(tick, m_movedKey, moved);
            return moved.x > 0 ? Status::Success : Status::Failure;
        }
        const std::optional<Store> from = m_from.read(tick);
        const std::optional<Store> to = m_to.read(tick);
        if (!from || !to) {
            return Status::Failure;
        }
        const auto upTo = tick.read<std::int32_t>(m_upTo);
        context.request(Transfer{*from, *to, tick.read<std::int32_t>(m_amount),
                                 m_upTo.isAlways(0) ? INT32_MAX : upTo, m_isExact});
        tick.set(m_ticket, context.agent().questionsAsked());
        return Status::Running;
    }

    StoreInput m_from;
    StoreInput m_to;
    Input m_amount;
    Input m_upTo;
    bool m_isExact;
    std::optional<KeyRef> m_movedKey;
    Slot<std::uint32_t> m_ticket;
};

void addStoreFields(const std::string& side, const std::string& label, const std::string& initial,
                    std::vector<FieldDescriptor>& fields) {
    fields.push_back(choiceField(
        side, label, "An actor's stock, or a key, such as the team's purse.", {"actor", "key"}));
    fields.push_back(onlyIf({side, {"actor"}}, {.id = side + "_actor",
                                                .label = label + " actor",
                                                .help = "Whose stock.",
                                                .type = FieldType::Actor,
                                                .defaultValue = Binding{initial},
                                                .bindable = true}));
    fields.push_back(onlyIf({side, {"key"}}, {.id = side + "_key",
                                              .label = label + " key",
                                              .help = "An int key that is not local.",
                                              .type = FieldType::Key,
                                              .defaultValue = Binding()}));
}

std::string transferCaption(const Fields& fields) {
    const auto end = [&](const std::string& side) {
        return '{' + side + '_' + fields.get<std::string>(side) + '}';
    };
    return fmt::format("{{amount}}{} from {} to {}",
                       fields["stock"] == Value(Id()) ? "" : " {stock}", end("from"), end("to"));
}

} // namespace

NodeType describeTransferStock() {
    std::vector fields{
        optionalReference("stock", "Stock",
                          "What actors keep it in: an int field of a data component.",
                          "component_field"),
        bindable(wholeField("amount", "Amount", "The most to move.", 10, 0, INT32_MAX))};
    addStoreFields("from", "From", "slot_object", fields);
    addStoreFields("to", "To", "self", fields);
    fields.insert(
        fields.end(),
        {bindable(wholeField("up_to", "Fill up to",
                             "The most that the receiver may come to hold. A plain 0 is no limit.",
                             0, 0, INT32_MAX)),
         boolField("exact", "All or nothing",
                   "As for a price. Otherwise it moves as much as it can.", false),
         optionalKeyField("moved_key", "Moved to", "A key for how much it moved.")});
    return {
        .descriptor =
            {.id = "transfer",
             .label = "Transfer",
             .category = "Slots",
             .help =
                 "Moves a resource once this tick's thinking is over, so that none is lost or made "
                 "however many reach for it. On its next think it succeeds if any was moved.",
             .fields = std::move(fields)},
        .chooseCaption = transferCaption,
        .create = createNode<TransferStock>};
}

} // namespace sandtable
