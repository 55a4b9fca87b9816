#include "tests/support/Testing.h"

#include <QTemporaryDir>

#include <thread>

namespace sandtable {
namespace {

std::map<std::string, QObject* (*)()>& testClasses() {
    static std::map<std::string, QObject* (*)()> classes;
    return classes;
}

} // namespace

bool registerTest(const char* name, QObject* (*create)()) {
    return testClasses().emplace(name, create).second;
}

int runTests(int argc, char** argv) {
    // The same cases on every run. Set RC_PARAMS to try others.
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=1 max_success=100");
    }
    // The editor keeps its autosaves and locks there.
    const QTemporaryDir data;
    qputenv("XDG_DATA_HOME", data.path().toUtf8());
    int ran = 0;
    int failed = 0;
    for (const auto& [name, create] : testClasses()) {
        if (argc < 2 || name == argv[1]) {
            const std::unique_ptr<QObject> test(create());
            failed +=
                argc < 2 ? QTest::qExec(test.get()) : QTest::qExec(test.get(), argc - 1, argv + 1);
            ++ran;
        }
    }
    return ran == 0 || failed > 0 ? 1 : 0;
}

void UnrulyJobs::run(std::size_t count, const std::function<void(std::size_t)>& task) const {
    std::vector<std::jthread> threads;
    for (std::size_t index = count; index-- > 0;) {
        threads.emplace_back(task, index);
    }
}

} // namespace sandtable
