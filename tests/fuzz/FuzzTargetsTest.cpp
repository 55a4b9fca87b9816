#include "tests/fuzz/Mutation.h"
#include "tests/fuzz/Targets.h"
#include "tests/support/Testing.h"

namespace sandtable {

class FuzzTargetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seedsAreAcceptedAndSomeOfTheirMutantsAreNot_data() {
        QTest::addColumn<std::size_t>("place");
        for (std::size_t place = 0; place < fuzzTargets().size(); ++place) {
            QTest::newRow(copyOf(fuzzTargets()[place].name).c_str()) << place;
        }
    }
    void seedsAreAcceptedAndSomeOfTheirMutantsAreNot() {
        QFETCH(std::size_t, place);
        const FuzzTarget& target = fuzzTargets()[place];
        const Seeds seeds = target.seeds();
        for (const std::string& seed : seeds) {
            QVERIFY2(target.take(seed), seed.substr(0, 300).c_str());
        }
        SplitMix64 random(1);
        constexpr int mutants = 100;
        int accepted = 0;
        for (int mutant = 0; mutant < mutants; ++mutant) {
            accepted += target.take(mutateToken(seeds[mutant % seeds.size()], random)) ? 1 : 0;
        }
        QVERIFY2(accepted > 0 && accepted < mutants, std::to_string(accepted).c_str());
    }
};

SANDTABLE_TEST(FuzzTargetsTest);

} // namespace sandtable

#include "FuzzTargetsTest.moc"
