#include "app/editor/MainWindow.h"
#include "app/editor/PluginActions.h"
#include "project/Templates.h"
#include "project/compile/Resolve.h"
#include "sim/plugins/Binding.h"
#include "widgets/clips/ClipStage.h"
#include "widgets/clips/ClipViewer.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/debug/Study.h"
#include "widgets/scene3d/SceneView.h"
#include "widgets/shell/ThemeChoice.h"

#include <QAction>
#include <QApplication>
#include <QCommandLineParser>
#include <QEventLoop>
#include <QScreen>
#include <QSettings>
#include <QTemporaryDir>

#include <iostream>

namespace sandtable {
namespace {

constexpr int exitFailure = 1;
constexpr int exitUsage = 2;

int complain(const Problem& problem, int exitCode = exitFailure) {
    std::cerr << problem.toString() << '\n';
    return exitCode;
}

void describeArguments(QCommandLineParser& parser) {
    parser.setApplicationDescription("Sandtable: design, simulate and export game AI.");
    parser.addPositionalArgument("PROJECT", "A project's folder or its .sandtable file",
                                 "[PROJECT]");
    parser.addOptions(
        {{{"h", "help"}, "Print this help"},
         {"version", "Print the version"},
         {"open", "Show a level, graph, archetype, clip or skeleton, by name or file", "DOCUMENT"},
         {"select", "Select an actor of the level shown, by name", "ACTOR"},
         {"view", "How to show the level: top, 3d or both", "VIEW"},
         {"tick", "Run to this tick, and pause", "N"},
         {"plugin", "Use this plugin library without asking; may be repeated", "FILE"},
         {"theme", "dark or light", "THEME"},
         {"size", "The window's size, as in 1366x768", "WxH"},
         {"screenshot", "Save a picture of the window, and quit", "FILE.png"}});
}

QSize windowSize(const QString& text) {
    const QStringList sides = text.split('x');
    const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
    constexpr int largest = 8192;
    return sides.size() == 2 && size == size.boundedTo({largest, largest}) ? size : QSize();
}

/// Empty if the arguments are in order.
QString usageError(QCommandLineParser& parser, const QStringList& arguments) {
    if (!parser.parse(arguments)) {
        return parser.errorText();
    }
    bool isNumber = true;
    if (parser.isSet("tick") && (parser.value("tick").toInt(&isNumber) < 0 || !isNumber)) {
        return "--tick should be a whole number from 0.";
    }
    if (parser.isSet("theme") && !QStringList{"dark", "light"}.contains(parser.value("theme"))) {
        return "--theme should be dark or light.";
    }
    if (parser.isSet("view") && !QStringList{"top", "3d", "both"}.contains(parser.value("view"))) {
        return "--view should be top, 3d or both.";
    }
    if (parser.isSet("size") && windowSize(parser.value("size")).isEmpty()) {
        return "--size should be a width and a height, as in 1366x768.";
    }
    return parser.positionalArguments().size() > 1 ? "Give one project." : "";
}

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

/// Selects the first object of these kinds whose name, id or file is `wanted`.
Result<void> selectNamed(Session& session, std::initializer_list<ObjectKind> kinds,
                         const QString& wanted) {
    const Project& project = session.project();
    const std::string text = wanted.toStdString();
    for (const ObjectKind kind : kinds) {
        for (const ObjectRef& object : listObjects(project, kind, session.shownLevel())) {
            if (findName(project, object) == text || object.id.text() == text ||
                (isDocument(kind) && ("/" + text).ends_with("/" + fileOf(project, object)))) {
                session.select(object);
                return {};
            }
        }
    }
    return failure({.code = "argument.unknown",
                    .message = "There is nothing called \"" + text + "\" to show."});
}

/// It is tried now, since a picture is taken with nobody there to close a message.
Result<void> usePlugin(MainWindow& window, const FilePath& library) {
    return Plugin::load(library).and_then([&](const Plugin& plugin) -> Result<void> {
        window.plugins().allow(library);
        const Problems problems = checkPlugins(resolveAi(window.session().project()), {plugin});
        return problems.empty() ? Result<void>() : failure(problems.front());
    });
}

void showView(MainWindow& window, const QString& view) {
    const auto command = [&](const char* name) { return window.findChild<QAction*>(name); };
    if (view == "3d" || view == "both") {
        command("singleView")->trigger();
        command("keepTopDown")->setChecked(view == "both");
        command("show3d")->trigger();
    }
}

Result<void> openAsAsked(MainWindow& window, const QCommandLineParser& parser) {
    Result<void> done;
    if (!parser.positionalArguments().isEmpty()) {
        done = window.files().open(toPath(parser.positionalArguments().front()));
    }
    if (done && parser.isSet("open")) {
        done = selectNamed(window.session(),
                           {ObjectKind::Level, ObjectKind::Graph, ObjectKind::Archetype,
                            ObjectKind::Clip, ObjectKind::Skeleton},
                           parser.value("open"));
    }
    if (done && parser.isSet("select")) {
        done = selectNamed(window.session(), {ObjectKind::Actor}, parser.value("select"));
    }
    showView(window, parser.value("view"));
    window.plugins().setAsking(!parser.isSet("screenshot"));
    for (const QString& file : parser.values("plugin")) {
        done = done.and_then([&] { return usePlugin(window, toPath(file)); });
    }
    if (done && parser.isSet("tick")) {
        window.player().runTo(parser.value("tick").toInt());
    }
    return done;
}

/// The picture is taken even of a project with errors, which then also fails the command.
int takeScreenshot(MainWindow& window, const QString& file, int tick) {
    const Player& player = window.player();
    while (window.compiler().isBusy() || (player.state() != Player::State::Stopped &&
                                          (!player.frame() || player.frame()->tick < tick))) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QApplication::processEvents();
    // The timeline's lanes come from a replay.
    const Study& study = *window.findChild<Study*>();
    while (player.frame() && !study.orders().isEmpty() && study.findings().tick < tick) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QApplication::processEvents();
    const SceneView& scene = *window.findChild<SceneView*>();
    const ClipStage& stage = *window.findChild<ClipStage*>();
    window.findChild<ClipViewer*>()->pause();
    while (scene.isBusy() || stage.isBusy()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    if (!scene.rendered().trouble.isEmpty()) {
        complain({.severity = Severity::Warning,
                  .code = "editor.view_3d",
                  .message = scene.rendered().trouble.toStdString()});
    }
    if (!window.grab().save(file, "PNG")) {
        return complain({.code = "file.unwritable",
                         .message = "Cannot write the file.",
                         .file = file.toStdString()});
    }
    for (const Problem& problem : window.compiler().latest().problems) {
        complain(problem);
    }
    return hasErrors(window.compiler().latest().problems) ? exitFailure : 0;
}

bool fitsOnScreen(const QWidget& window) {
    constexpr int titleBarHeight = 30; // It is not known until the window is shown.
    const QSize room = window.screen()->availableSize();
    return window.width() <= room.width() && window.height() + titleBarHeight <= room.height();
}

int runEditor(const QCommandLineParser& parser) {
    // A picture must not depend on how the designer left the window, nor change that.
    std::optional<QTemporaryDir> blankSettings;
    if (parser.isSet("screenshot")) {
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope,
                           blankSettings.emplace().path());
    }
    themeNamed(parser.isSet("theme") ? parser.value("theme") : storedThemeName()).apply();
    MainWindow window;
    if (parser.isSet("size")) {
        window.setWindowState(Qt::WindowNoState);
        window.resize(windowSize(parser.value("size")));
    } else if (!parser.isSet("screenshot") && !fitsOnScreen(window)) {
        window.setWindowState(Qt::WindowMaximized);
    }
    window.files().startFromTemplate(defaultTemplate);
    // Whatever is then opened, selected or run takes its place.
    window.showWelcomeAtStart();
    const Result<void> opened = openAsAsked(window, parser);
    window.show();
    if (parser.isSet("screenshot")) {
        return opened ? takeScreenshot(window, parser.value("screenshot"),
                                       parser.value("tick").toInt())
                      : complain(opened.error());
    }
    if (!opened) {
        complain(opened.error());
        window.files().showProblem(MainWindow::tr("Cannot Open"), opened.error());
    }
    window.files().offerRecovery();
    return QApplication::exec();
}

int launch(int argc, char** argv) {
    // Parsed before Qt starts, which aborts where there is no display.
    QCommandLineParser parser;
    describeArguments(parser);
    {
        const QCoreApplication early(argc, argv);
        if (const QString error = usageError(parser, QCoreApplication::arguments());
            !error.isEmpty()) {
            return complain({.code = "usage", .message = error.toStdString()}, exitUsage);
        }
        if (parser.isSet("help") || parser.isSet("version")) {
            std::cout << (parser.isSet("help") ? parser.helpText().toStdString()
                                               : "Sandtable " SANDTABLE_VERSION "\n");
            return 0;
        }
    }
    if (!hasDisplay()) {
        if (!parser.isSet("screenshot")) {
            return complain({.code = "editor.no_display",
                             .message = "There is no display to open a window on.",
                             .fix = "Use --screenshot, or the sandtable command."});
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    // Shown the arguments, Qt would take --plugin for its own.
    int nameAlone = 1;
    const QApplication application(nameAlone, argv);
    QApplication::setOrganizationName("Sandtable");
    QApplication::setApplicationName("sandtable-editor");
    QApplication::setDesktopFileName("sandtable-editor");
    return runEditor(parser);
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv) {
    try {
        return sandtable::launch(argc, argv);
    } catch (const std::exception& error) {
        return sandtable::complain({.code = "internal", .message = error.what()});
    }
}
