#pragma once

#include "app/editor/MainWindow.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"
#include "widgets/graph/GraphView.h"
#include "widgets/level/LevelView.h"

#include <QAbstractItemView>

// A worker on a busy machine can outlast the wait of Qt's own macros.
#define VERIFY_SOON(condition) QVERIFY(QTest::qWaitFor([&] { return bool(condition); }, patience))

namespace sandtable {

/// How many milliseconds to wait for a worker.
inline constexpr int patience = 60'000;

struct Launch {
    QString folder;
    bool onWelcomePage = false;
    bool keepsSettings = false; ///< Those of the window before, as after a restart.
    std::string level;          ///< The id of one to select before the window is shown.
};

/// A base, so that it runs before the window reads the settings.
struct FreshSettings {
    explicit FreshSettings(const Launch& launch);
};

/// Works the real window with mouse and key events alone. It throws if a control is not there.
class Designer : private FreshSettings {
public:
    /// Starts on the project in `folder`, or else on a new one.
    explicit Designer(const QString& folder = {}) : Designer(Launch{.folder = folder}) {}
    explicit Designer(const Launch& launch);

    MainWindow window;
    LevelView& level;
    GraphView& graph;

    const Project& project() { return window.session().project(); }
    ObjectRef object(ObjectKind kind, const std::string& name) {
        return objectNamed(project(), kind, name);
    }
    /// Waits until the problems and the navmesh are those of the present project.
    void settle();
    QString hint() const;

    void press(QKeyCombination keys);
    void type(const QString& text);
    /// Of the menus, by its object name.
    QAction& command(const char* name);
    void clickButton(const QString& action);
    /// `item` may lead through submenus: "Place > Door".
    void chooseFromMenu(const QString& menu, const QString& item);
    /// Clicks the row that starts with `text`, in the list or tree with that accessible name.
    void clickRow(const QString& list, const QString& text);
    /// The visible control with this accessible name.
    QWidget& control(const QString& name);
    bool sees(const QString& name) { return findControl(name) != nullptr; }
    void clickControl(const QString& name);
    /// The first column of each row that is not hidden.
    QStringList rowsOf(const QString& list);
    /// To what the inspector shows.
    void addComponent(const QString& name);
    void setNumber(const QString& field, const QString& text);
    void setOption(const QString& field, const QString& option);
    /// Presses the key button beside the field, and types.
    void bind(const QString& field, const QString& expression);
    void rename(const QString& name);
    void addGraph(const QString& menuItem, const QString& name);
    /// Runs `trigger`, and answers the dialog that it opens.
    void answerDialog(const std::function<void()>& trigger,
                      const std::function<void(QWidget&)>& answer);
    void answerFileDialog(const std::function<void()>& trigger, const QString& path);
    void answerFileDialog(QKeyCombination keys, const QString& path) {
        answerFileDialog([&] { press(keys); }, path);
    }

    QPoint at(const Vec2& ground) const { return level.viewport().toScreen(ground).toPoint(); }
    QColor colourAt(const Vec2& ground) { return level.grab().toImage().pixelColor(at(ground)); }
    void click(const Vec2& ground, Qt::KeyboardModifiers modifiers = {});
    /// On the level, in one jump.
    void dragWith(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, const QPoint& from,
                  const QPoint& to);
    /// Through the native window, so that Qt itself finds the widget that takes them.
    void dropFiles(const QWidget& over, const QStringList& paths);
    void drag(const Vec2& from, const Vec2& to) { dragIn(level, at(from), at(to)); }

    const NodeItem& node(const std::string& name);
    QPoint centreOf(const std::string& name) { return graph.mapFromScene(node(name).pos()); }
    void clickNode(const std::string& name, Qt::KeyboardModifiers modifiers = {});
    /// Accepts a dialog that asks for a name.
    void answerWithName(const std::function<void()>& trigger, const QString& name);
    /// Drags a wire from the node's port by `offset` pixels, and types into the search that opens.
    void addChild(const std::string& parent, const QPoint& offset, const QString& search);
    void wire(const std::string& parent, const std::string& child);

    static void dragIn(QWidget& widget, const QPoint& from, const QPoint& to, bool release = true);

    void regainFocus();

private:
    QWidget* findControl(const QString& name);
};

} // namespace sandtable
