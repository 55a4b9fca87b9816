#include "base/ActorStore.h"

#include "tests/support/Testing.h"

#include <map>

namespace sandtable {

class ActorStoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itHoldsWhatAnOrderedMapWould() {
        QVERIFY(rc::check([] {
            ActorStore<std::string> store;
            std::map<ActorIndex, std::string> expected;
            for (int step = pick(0, 900); step > 0; --step) {
                const ActorIndex actor = (pick(0, 4) * 250) + pick(0, 12);
                if (pick(0, 2) == 0) {
                    store.add(actor, expected[actor] = std::to_string(step));
                } else {
                    RC_ASSERT(store.remove(actor) == (expected.erase(actor) > 0));
                }
                RC_ASSERT(store.size() == expected.size());
                RC_ASSERT((store.has(actor) ? store[actor] : "") ==
                          (expected.contains(actor) ? expected[actor] : ""));
            }
            std::vector<std::pair<ActorIndex, std::string>> visited;
            store.forEach([&](ActorIndex actor, const std::string& value) {
                RC_ASSERT(store.find(actor) == &value);
                visited.emplace_back(actor, value);
            });
            RC_ASSERT(visited == decltype(visited)(expected.begin(), expected.end()));
        }));
    }

    void valuesThatHaveGoneAreLetGoOfWithoutBeingAsked() {
        const auto shared = std::make_shared<int>();
        ActorStore<std::shared_ptr<int>> store;
        for (ActorIndex actor = 0; actor < 100'000; ++actor) {
            store.add(actor, shared);
            store.remove(actor - 10);
        }
        QCOMPARE(store.size(), 10U);
        QVERIFY(shared.use_count() < 300);
    }
};

SANDTABLE_TEST(ActorStoreTest);

} // namespace sandtable

#include "ActorStoreTest.moc"
