#pragma once

#include "base/Jobs.h"
#include "base/Math.h"

#include <QTest>
#include <rapidcheck.h>

namespace sandtable {

bool registerTest(const char* name, QObject* (*create)());
/// Runs the class named by the first argument, passing the rest to Qt Test; or all, without one.
int runTests(int argc, char** argv);

/// Runs every task on a thread of its own, last first, so that an order that matters would show.
class UnrulyJobs final : public Jobs {
public:
    void run(std::size_t count, const std::function<void(std::size_t)>& task) const override;
};

inline std::string copyOf(std::string_view text) {
    return std::string(text);
}

/// A number for a property, from `min` up to but not including `max`.
inline int pick(int min, int max) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(min, max));
}

template <class Items>
auto anyOf(const Items& items) {
    return items[pick(0, static_cast<int>(items.size()))];
}

} // namespace sandtable

template <>
inline char* QTest::toString(const sandtable::Vec3& point) {
    return toString(QString("(%1, %2, %3)").arg(point.x).arg(point.y).arg(point.z));
}

template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

#define SANDTABLE_TEST(Class)                                                                      \
    const bool registered##Class =                                                                 \
        sandtable::registerTest(#Class, []() -> QObject* { return new (Class); })

#define VERIFY_NEAR(actual, expected, tolerance)                                                   \
    QVERIFY2(glm::length((actual) - (expected)) <= (tolerance),                                    \
             QScopedArrayPointer<char>(QTest::toString(actual)).data())

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const std::string searched = copyOf(text);                                                 \
        QVERIFY2(searched.find(part) != std::string::npos, searched.c_str());                      \
    } while (false)
