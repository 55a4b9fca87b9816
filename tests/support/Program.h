#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>

namespace sandtable {

struct Outcome {
    int exitCode = -1; ///< Also for a crash.
    QString out;
    QString err;
    QJsonObject json; ///< Standard output, as read by Qt's parser rather than ours.

    QJsonObject firstProblem() const { return json["problems"].toArray().at(0).toObject(); }
};

/// In milliseconds. After this, a program counts as hung.
#ifdef SANDTABLE_SANITIZED
inline constexpr int longestProgramRun = 1'200'000;
#else
inline constexpr int longestProgramRun = 120'000;
#endif

/// Runs one of our programs in a process of its own, with no display.
inline Outcome runProgram(const QString& program, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(SANDTABLE_BINARY_DIR "/" + program, arguments);
    const bool ended =
        process.waitForFinished(longestProgramRun) && process.exitStatus() == QProcess::NormalExit;
    const QByteArray out = process.readAllStandardOutput();
    return {ended ? process.exitCode() : -1, out, process.readAllStandardError(),
            QJsonDocument::fromJson(out).object()};
}

inline Outcome runJson(const QStringList& arguments) {
    return runProgram("sandtable", arguments + QStringList{"--json"});
}

} // namespace sandtable
