#include "tests/support/Program.h"
#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

namespace sandtable {

class SamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // A row for each sample, so that a new one is covered without a line here.
    void initTestCase_data() {
        QTest::addColumn<QString>("project");
        for (const QString& sample : sampleNames()) {
            QTest::newRow(qPrintable(sample)) << samplePath(sample);
        }
    }

    void theProjectAndItsExportGiveOneHashOnOneThreadAndOnTwo() {
        QFETCH_GLOBAL(QString, project);
        const Scratch scratch;
        QCOMPARE(runJson({"export", project, "-o", scratch.path("a.json")}).exitCode, 0);
        QCOMPARE(runJson({"export", project, "-o", scratch.path("b.json")}).exitCode, 0);
        QVERIFY(scratch.read("a.json") == scratch.read("b.json"));

        const QJsonObject expected = runJson({"run", project, "--ticks", "600"}).json;
        QVERIFY(QRegularExpression("^[0-9a-f]{16}$").match(expected["hash"].toString()).hasMatch());
        QVERIFY(expected["actors"] != runJson({"run", project, "--ticks", "0"}).json["actors"]);
        for (const QString& input : {project, scratch.path("a.json")}) {
            for (const char* threads : {"1", "2"}) {
                const QJsonObject run =
                    runJson({"run", input, "--ticks", "600", "--threads", threads}).json;
                QCOMPARE(run["hash"], expected["hash"]);
                QCOMPARE(run["actors"], expected["actors"]);
            }
        }
    }

    void aCheckpointRestoredInANewProcessGivesAllTheLaterHashes() {
        QFETCH_GLOBAL(QString, project);
        const Scratch scratch;
        const auto hashes = [&](const QStringList& options) {
            return runJson(QStringList{"run", project, "--ticks", "900", "--hashes"} + options)
                .json["hashes"]
                .toArray()
                .toVariantList();
        };
        const QVariantList all = hashes({"--seed", "5"});
        QCOMPARE(all.size(), 900);
        for (const qsizetype tick : {10, 250, 660}) {
            runJson({"run", project, "--ticks", QString::number(tick), "--seed", "5",
                     "--checkpoint", scratch.path("saved")});
            const QVariantList later = hashes({"--resume", scratch.path("saved")});
            QCOMPARE(later, all.mid(tick / 60 * 60));
        }
    }
};

SANDTABLE_TEST(SamplesTest);

} // namespace sandtable

#include "SamplesTest.moc"
