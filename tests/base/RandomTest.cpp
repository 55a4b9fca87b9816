#include "base/Random.h"
#include "tests/support/Testing.h"

namespace sandtable {

class RandomTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // The expected values are those of the algorithms' reference implementations.
    void generatorsMatchTheirPublishedSequences() {
        RandomStream stream{{1, 2, 3, 4}};
        for (const std::uint32_t expected : {11520U, 0U, 5927040U, 70819200U, 2031721883U}) {
            QCOMPARE(stream.next(), expected);
        }
        QCOMPARE(SplitMix64(0).next(), 0xe220a8397b1dcdafU);
        QCOMPARE(hashOf("a"), 0xaf63dc4c8601ec8cU);
    }

    void aStreamDependsOnSeedAndActor() {
        const auto first = [](std::uint64_t seed, const char* actor) {
            return RandomStream::forActor(seed, Id(actor)).next();
        };
        QCOMPARE(first(7, "a"), first(7, "a"));
        QVERIFY(first(7, "a") != first(8, "a"));
        QVERIFY(first(7, "a") != first(7, "b"));
    }
};

SANDTABLE_TEST(RandomTest);

} // namespace sandtable

#include "RandomTest.moc"
