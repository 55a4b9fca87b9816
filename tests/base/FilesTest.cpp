#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace sandtable {

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noFileChangesIfOneCannotBeWritten() {
        const Scratch scratch;
        scratch.write("a", "old");
        scratch.write("b/inside", "x");
        const auto before = scratch.contents();
        const auto written = writeFiles({{scratch.file("a"), "new"}, {scratch.file("b"), "new"}});
        QCOMPARE(written.error().code, "file.unwritable");
        QCOMPARE(scratch.contents(), before);
    }

    void theOldFileIsReplacedRatherThanOverwritten() {
        const Scratch scratch;
        scratch.write("a", "old");
        std::filesystem::create_hard_link(scratch.file("a"), scratch.file("twin"));
        scratch.write("a", "new");
        QCOMPARE(scratch.read("a"), "new");
        QCOMPARE(scratch.read("twin"), "old");
    }

    void aKillDuringASaveLeavesTheOldFileOrTheNewOneWhole() {
        const std::array versions{std::string(2'000'000, 'a'), std::string(3'000'000, 'b')};
        const Scratch scratch;
        for (int round = 0; round < 20; ++round) {
            scratch.write("file", versions[0]);
            const pid_t saver = fork();
            QVERIFY(saver >= 0);
            for (std::size_t save = 1; saver == 0; ++save) {
                if (!writeFile(scratch.file("file"), versions[save % 2])) {
                    _exit(1);
                }
            }
            QTest::qSleep(1 + round);
            kill(saver, SIGKILL);
            int status = 0;
            waitpid(saver, &status, 0);
            QVERIFY(WIFSIGNALED(status));
            QVERIFY(std::ranges::count(versions, scratch.read("file")) == 1);
        }
    }

    void aReadOnlyFileIsLeftAlone() {
        const Scratch scratch;
        scratch.write("a", "old");
        std::filesystem::permissions(scratch.file("a"), std::filesystem::perms::owner_read);
        VERIFY_CONTAINS(writeFile(scratch.file("a"), "new").error().message, "read-only");
        QCOMPARE(scratch.read("a"), "old");
    }

    void aLinkStaysALink() {
        const Scratch scratch;
        scratch.write("real", "old");
        std::filesystem::create_symlink(scratch.file("real"), scratch.file("link"));
        scratch.write("link", "new");
        QCOMPARE(scratch.read("real"), "new");
    }

    void aFilePastTheLimitIsRefusedUnread() {
        const Scratch scratch;
        scratch.write("a", "");
        std::filesystem::resize_file(scratch.file("a"), 512U << 20U);
        QCOMPARE(readFile(scratch.file("a")).value().size(), 512U << 20U);
        std::filesystem::resize_file(scratch.file("a"), (512U << 20U) + 1);
        QCOMPARE(readFile(scratch.file("a")).error().code, "limit.file_size");
    }

    void namesBecomeSafeFileNames() {
        QCOMPARE(Id::fromName("../Night  Watch!").text(), "night-watch");
        QCOMPARE(Id::fromName("CON").text().size(), 10U);
        QCOMPARE(Id::fromName("地図").text().size(), 10U);
    }
};

SANDTABLE_TEST(FilesTest);

} // namespace sandtable

#include "FilesTest.moc"
