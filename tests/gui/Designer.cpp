#include "tests/gui/Designer.h"

#include "project/Templates.h"
#include "widgets/common/QtText.h"
#include "widgets/shell/MenuCommands.h"

#include <QtWidgets>

namespace sandtable {
namespace {

void require(bool holds, const QString& what) {
    if (!holds) {
        qWarning() << "Expected:" << what;
        throw std::runtime_error(what.toStdString());
    }
}

QWidget* keyTarget() {
    QWidget* popUp = QApplication::activePopupWidget();
    // A completer's list takes the keys itself, and passes them on.
    QWidget* inPopUp =
        popUp != nullptr && popUp->focusWidget() != nullptr ? popUp->focusWidget() : popUp;
    QWidget* target = popUp != nullptr ? inPopUp : QApplication::focusWidget();
    return target != nullptr ? target : QApplication::activeWindow();
}

/// Qt keeps such a dock visible, outside the window.
bool isBehindATab(const QWidget& widget) {
    for (const QWidget* part = &widget; !part->isWindow(); part = part->parentWidget()) {
        if (qobject_cast<const QDockWidget*>(part) != nullptr) {
            return part->geometry().right() < 0;
        }
    }
    return false;
}

} // namespace

FreshSettings::FreshSettings(const Launch& launch) {
    if (!launch.keepsSettings) {
        QSettings().clear();
    }
}

Designer::Designer(const Launch& launch)
    : FreshSettings(launch), level(*window.findChild<LevelView*>()),
      graph(*window.findChild<GraphView*>()) {
    window.files().startFromTemplate(defaultTemplate);
    if (launch.onWelcomePage) {
        window.showWelcomeAtStart();
    }
    require(launch.folder.isEmpty() || window.files().open(toPath(launch.folder)).has_value(),
            "the project opens");
    if (!launch.level.empty()) {
        window.session().select(ObjectRef{ObjectKind::Level, Id(launch.level)});
    }
    window.show();
    regainFocus();
    settle();
}

// Xvfb has no window manager to do this.
void Designer::regainFocus() {
    window.activateWindow();
    require(QTest::qWaitForWindowActive(&window), "the window is active");
}

void Designer::settle() {
    require(QTest::qWaitFor([this] { return !window.compiler().isBusy(); }, patience),
            "the bake ends");
    QApplication::processEvents();
}

QString Designer::hint() const {
    return window.findChild<QLabel*>("hint")->text();
}

void Designer::press(QKeyCombination keys) {
    QTest::keyClick(keyTarget(), keys.key(), keys.keyboardModifiers());
    QApplication::processEvents();
}

void Designer::type(const QString& text) {
    QTest::keyClicks(keyTarget(), text);
    press(Qt::Key_Return);
}

QAction& Designer::command(const char* name) {
    for (const MenuCommand& entry : listMenuCommands(*window.menuBar())) {
        if (entry.action->objectName() == name) {
            return *entry.action;
        }
    }
    throw std::runtime_error(std::string("No command is called ") + name);
}

void Designer::clickButton(const QString& action) {
    for (QToolButton* button : window.findChildren<QToolButton*>()) {
        if (button->defaultAction() != nullptr && button->defaultAction()->objectName() == action) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    require(false, "a button for " + action);
}

void Designer::chooseFromMenu(const QString& menu, const QString& item) {
    const auto named = [](const QWidget& owner, const QString& text) {
        const auto actions = owner.actions();
        const auto found = std::ranges::find_if(actions, [&](const QAction* action) {
            return action->isVisible() && action->iconText() == text;
        });
        require(found != actions.end(), "a menu entry " + text);
        return *found;
    };
    QAction* entry = named(*window.menuBar(), menu);
    QTest::mouseClick(window.menuBar(), Qt::LeftButton, {},
                      window.menuBar()->actionGeometry(entry).center());
    for (const QString& text : item.split(" > ")) {
        QMenu& open = *entry->menu();
        require(QTest::qWaitFor([&] { return open.isVisible(); }), "the menu opens");
        entry = named(open, text);
        QTest::mouseClick(&open, Qt::LeftButton, {}, open.actionGeometry(entry).center());
    }
    QApplication::processEvents();
}

void Designer::clickRow(const QString& list, const QString& text) {
    auto& view = static_cast<QAbstractItemView&>(control(list));
    const QModelIndexList rows =
        view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, text, 1,
                            Qt::MatchStartsWith | Qt::MatchRecursive);
    require(!rows.isEmpty(), "a row " + text);
    view.scrollTo(rows.front());
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(rows.front()).center());
    QApplication::processEvents();
}

QWidget* Designer::findControl(const QString& name) {
    QApplication::processEvents();
    const auto widgets = window.findChildren<QWidget*>();
    const auto found = std::ranges::find_if(widgets, [&](const QWidget* widget) {
        return widget->accessibleName() == name && widget->isVisible() && !isBehindATab(*widget);
    });
    return found != widgets.end() ? *found : nullptr;
}

QWidget& Designer::control(const QString& name) {
    QWidget* found = findControl(name);
    require(found != nullptr, "a control " + name);
    return *found;
}

void Designer::clickControl(const QString& name) {
    QTest::mouseClick(&control(name), Qt::LeftButton);
    QApplication::processEvents();
}

QStringList Designer::rowsOf(const QString& list) {
    const auto& view = dynamic_cast<QAbstractItemView&>(control(list));
    QStringList texts;
    for (int row = 0; row < view.model()->rowCount(); ++row) {
        if (const QModelIndex index = view.model()->index(row, 0);
            !view.visualRect(index).isEmpty()) {
            texts << index.data().toString();
        }
    }
    return texts;
}

void Designer::addComponent(const QString& name) {
    clickControl("Add Component");
    auto& menu = dynamic_cast<QMenu&>(*QApplication::activePopupWidget());
    for (QAction* choice : menu.actions()) {
        if (choice->text() == name) {
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(choice).center());
        }
    }
    QApplication::processEvents();
}

void Designer::setNumber(const QString& field, const QString& text) {
    QTest::mouseClick(&control(field), Qt::LeftButton);
    press(Qt::CTRL | Qt::Key_A);
    type(text);
}

void Designer::setOption(const QString& field, const QString& option) {
    auto& box = dynamic_cast<QComboBox&>(control(field));
    require(box.findText(option) >= 0, "an option " + option);
    QTest::mouseClick(&box, Qt::LeftButton);
    QTest::keyClick(box.view(), Qt::Key_Home);
    for (int row = 0; row < box.findText(option); ++row) {
        QTest::keyClick(box.view(), Qt::Key_Down);
    }
    QTest::keyClick(box.view(), Qt::Key_Return);
    QApplication::processEvents();
}

void Designer::bind(const QString& field, const QString& expression) {
    for (QToolButton* button :
         control(field).parentWidget()->parentWidget()->findChildren<QToolButton*>()) {
        if (button->accessibleName() == "Take the value from a key or an expression") {
            QTest::mouseClick(button, Qt::LeftButton);
        }
    }
    type(expression);
}

void Designer::rename(const QString& name) {
    press(Qt::Key_F2);
    type(name);
}

void Designer::addGraph(const QString& menuItem, const QString& name) {
    answerWithName([&] { chooseFromMenu("Project", menuItem); }, name);
}

void Designer::answerDialog(const std::function<void()>& trigger,
                            const std::function<void(QWidget&)>& answer) {
    bool answered = false;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            poll.stop();
            dialog->activateWindow();
            // Qt counts a dialog as active as soon as its parent is, while keys still go to that.
            answered = QTest::qWaitFor([&] { return QApplication::activeWindow() == dialog; });
            answer(*dialog);
        }
    });
    poll.start(10);
    trigger();
    require(QTest::qWaitFor([&] { return answered; }), "a dialog opens");
    regainFocus();
}

void Designer::answerFileDialog(const std::function<void()>& trigger, const QString& path) {
    answerDialog(trigger, [&](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setCompleter(nullptr); // Its pop-up would take the Return.
        QTest::keyClick(name, Qt::Key_A, Qt::ControlModifier);
        QApplication::clipboard()->setText(path);
        QTest::keyClick(name, Qt::Key_V, Qt::ControlModifier);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void Designer::click(const Vec2& ground, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(&level, Qt::LeftButton, modifiers, at(ground));
}

void Designer::dragWith(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, const QPoint& from,
                        const QPoint& to) {
    QTest::mousePress(&level, button, modifiers, from);
    QTest::mouseMove(&level, to);
    QTest::mouseRelease(&level, button, modifiers, to);
}

void Designer::dropFiles(const QWidget& over, const QStringList& paths) {
    QList<QUrl> urls;
    std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
    QMimeData data;
    data.setUrls(urls);
    const QPoint place = over.mapTo(&window, over.rect().center());
    QDragEnterEvent enter(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    require(enter.isAccepted(), "the files are accepted");
    QDropEvent drop(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &drop);
    QApplication::processEvents();
}

void Designer::dragIn(QWidget& widget, const QPoint& from, const QPoint& to, bool release) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    QTest::mouseMove(&widget, (from + to) / 2);
    QTest::mouseMove(&widget, to);
    if (release) {
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
    }
}

const NodeItem& Designer::node(const std::string& name) {
    for (const ObjectRef& node :
         listObjects(project(), ObjectKind::Node, window.session().shownGraph())) {
        if (findName(project(), node) == name) {
            return *graph.graphScene().node(node.id);
        }
    }
    throw std::runtime_error("No node is called " + name);
}

void Designer::clickNode(const std::string& name, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(graph.viewport(), Qt::LeftButton, modifiers, centreOf(name));
}

void Designer::answerWithName(const std::function<void()>& trigger, const QString& name) {
    answerDialog(trigger, [&](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), name);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
}

void Designer::addChild(const std::string& parent, const QPoint& offset, const QString& search) {
    const QPoint port = graph.mapFromScene(node(parent).outPort());
    dragIn(*graph.viewport(), port, port + offset);
    require(QApplication::activePopupWidget() != nullptr, "the node search opens");
    type(search);
}

void Designer::wire(const std::string& parent, const std::string& child) {
    dragIn(*graph.viewport(), graph.mapFromScene(node(parent).outPort()),
           graph.mapFromScene(node(child).pos()));
}

} // namespace sandtable
