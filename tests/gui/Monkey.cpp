#include "tests/gui/Monkey.h"

#include "app/editor/Workbench.h"
#include "widgets/importing/ImportDialog.h"
#include "widgets/scene3d/SceneView.h"
#include "widgets/shell/MenuCommands.h"

#include <QtWidgets>

namespace sandtable {
namespace {

constexpr std::array monkeyWords{"0",     "1",     "-3",       "2.5",   "12",    "40",
                                 "300",   "",      "guard",    "wait",  "seq",   "move to",
                                 "state", "a > 1", "<b>&x %1", "1 / 0", "../up", "=1+1"};
constexpr std::array monkeyKeys{Qt::Key_Return, Qt::Key_Escape, Qt::Key_Delete,    Qt::Key_Tab,
                                Qt::Key_Space,  Qt::Key_Up,     Qt::Key_Down,      Qt::Key_Left,
                                Qt::Key_Right,  Qt::Key_Home,   Qt::Key_Backspace, Qt::Key_End};
constexpr std::array monkeyModifiers{Qt::NoModifier,  Qt::NoModifier,     Qt::NoModifier,
                                     Qt::NoModifier,  Qt::NoModifier,     Qt::ShiftModifier,
                                     Qt::AltModifier, Qt::ControlModifier};
constexpr std::array monkeyButtons{Qt::LeftButton,  Qt::LeftButton,  Qt::LeftButton,
                                   Qt::LeftButton,  Qt::LeftButton,  Qt::LeftButton,
                                   Qt::RightButton, Qt::MiddleButton};

} // namespace

Monkey::Monkey(Designer& designer, std::uint64_t seed, QStringList inputs, QString outputs)
    : m_designer(designer), m_random(seed), m_inputs(std::move(inputs)),
      m_outputs(std::move(outputs)) {
    designer.command("quit").setEnabled(false);
}

void Monkey::act(int times) {
    m_last = m_tally.actions + times;
    QTimer::singleShot(0, this, &Monkey::wake);
    m_isActing = true;
    m_loop.exec();
    m_isActing = false;
}

// An action that opens a dialog does not return until later ones have closed it.
void Monkey::wake() {
    if (!m_isActing) {
        return;
    }
    const int level = QThread::currentThread()->loopLevel();
    const bool isMidAction = !m_loopLevels.empty() && m_loopLevels.back() == level;
    if (!isMidAction && m_tally.actions >= m_last && windDown()) {
        m_loop.quit();
    }
    // Even then, for a queued event may open a dialog before the loop has ended.
    QTimer::singleShot(0, this, &Monkey::wake);
    if (!isMidAction && m_tally.actions < m_last) {
        m_loopLevels.push_back(level);
        actOnce();
        m_loopLevels.pop_back();
    }
}

bool Monkey::windDown() {
    m_loopLevels.push_back(QThread::currentThread()->loopLevel());
    release();
    m_loopLevels.pop_back();
    QWidget* popUp = QApplication::activePopupWidget();
    if (QWidget* open = popUp != nullptr ? popUp : QApplication::activeModalWidget()) {
        open->close();
        return false;
    }
    return m_loopLevels.empty();
}

void Monkey::actOnce() {
    QWidget* modal = QApplication::activeModalWidget();
    ++m_tally.actions;
    m_tally.whilePlaying += m_designer.window.player().state() == Player::State::Playing ? 1 : 0;
    m_tally.whileBaking += m_designer.window.compiler().isBusy() ? 1 : 0;
    m_tally.whileImporting += qobject_cast<ImportDialog*>(modal) != nullptr ? 1 : 0;
    if (m_held != Qt::NoButton && below(2) == 0) {
        release();
    } else if (QWidget* popUp = QApplication::activePopupWidget()) {
        below(2) == 0 ? usePointer(*popUp) : useKeys(*popUp);
    } else if (auto* dialog = qobject_cast<QDialog*>(modal)) {
        actInDialog(*dialog);
    } else {
        actInWindow();
    }
}

void Monkey::actInDialog(QDialog& dialog) {
    if (auto* chooser = qobject_cast<QFileDialog*>(&dialog)) {
        answerWithFile(*chooser);
    } else if (const auto* box = dialog.findChild<QDialogButtonBox*>();
               box != nullptr && (below(4) == 0 || dialog.inherits("QColorDialog"))) {
        QAbstractButton* button = oneOf(box->buttons());
        tell("answer " + dialog.windowTitle() + " with " + button->text());
        button->click();
    } else {
        below(2) == 0 ? usePointer(dialog) : useKeys(dialog);
    }
}

// It never clicks in one, where it could reach files that are not the test's.
void Monkey::answerWithFile(QFileDialog& dialog) {
    if (dialog.property("answered").toBool()) {
        dialog.reject();
        return;
    }
    dialog.setProperty("answered", true);
    const QString path = dialog.acceptMode() == QFileDialog::AcceptSave
                             ? m_outputs + '/' + QString::number(m_tally.actions)
                             : oneOf(m_inputs);
    tell("answer " + dialog.windowTitle() + " with " + path);
    choose(dialog, path);
}

void Monkey::choose(QFileDialog& dialog, const QString& path) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    name->setCompleter(nullptr);
    name->setText(path);
    static_cast<QDialog&>(dialog).accept();
}

void Monkey::actInWindow() {
    MainWindow& window = m_designer.window;
    if (QApplication::activeWindow() == nullptr) {
        window.activateWindow(); // Xvfb has no window manager to do this.
    }
    if (const int kind = below(100); kind < 50) {
        usePointer(window);
    } else if (kind < 72) {
        useKeys(window);
    } else if (kind < 93) {
        runCommand();
    } else if (kind < 99) {
        // Undoing mends the errors that would keep it from playing.
        const char* name = kind < 96 ? "undo" : "play";
        tell(name);
        m_designer.command(name).trigger();
    } else {
        // Nothing is imported during a run.
        if (below(3) != 0) {
            m_designer.command("stop").trigger();
        }
        dropFile();
    }
}

void Monkey::runCommand() {
    const MenuCommand command = oneOf(listMenuCommands(*m_designer.window.menuBar()));
    tell(command.fullName());
    if (command.isReachable && command.action->isVisible()) {
        command.action->trigger();
    }
}

QWidget& Monkey::anyControlOf(QWidget& top) {
    QList<QWidget*> controls = top.findChildren<QWidget*>();
    if (&top == &m_designer.window && below(2) == 0) {
        controls = {&m_designer.level, &m_designer.level, m_designer.graph.viewport(),
                    top.findChild<SceneView*>()};
    }
    controls.removeIf([](const QWidget* control) {
        return !control->isVisible() || control->visibleRegion().isEmpty();
    });
    return controls.isEmpty() ? top : *oneOf(controls);
}

// Through the native window, so that Qt itself finds the widget, and keeps its grab.
void Monkey::usePointer(QWidget& top) {
    const QWidget& control = anyControlOf(top);
    const auto anyPoint = [&] {
        return control.mapTo(control.window(), QPoint(below(std::max(control.width(), 1)),
                                                      below(std::max(control.height(), 1))));
    };
    const QPoint from = anyPoint();
    const QPoint to = anyPoint();
    const QPointer<QWindow> native = control.window()->windowHandle();
    const Qt::KeyboardModifier modifier = oneOf(monkeyModifiers);
    const int kind = below(10);
    tell(QString("pointer %1 on %2 %3")
             .arg(QString::number(kind), control.metaObject()->className(),
                  control.accessibleName()));
    if (kind == 0) {
        QWheelEvent wheel(from, native->mapToGlobal(from), {}, {0, (below(7) - 3) * 120}, m_held,
                          modifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(native, &wheel);
    } else if (kind == 1 || m_held != Qt::NoButton) {
        QTest::mouseMove(native, from);
    } else if (kind == 2) {
        QTest::mouseDClick(native, Qt::LeftButton, modifier, from);
    } else {
        m_heldIn = native;
        m_held = oneOf(monkeyButtons);
        m_pointer = kind < 7 ? from : to;
        QTest::mousePress(native, m_held, modifier, from);
        if (kind >= 7 && !native.isNull()) {
            QTest::mouseMove(native, to);
        }
        // Some drags stay open, for other actions to come in the middle of.
        if (kind != 9) {
            release();
        }
    }
}

void Monkey::release() {
    const Qt::MouseButton button = std::exchange(m_held, Qt::NoButton);
    if (button != Qt::NoButton) {
        QWindow* native = m_heldIn.isNull() ? m_designer.window.windowHandle() : m_heldIn.data();
        QTest::mouseRelease(native, button, {}, m_pointer);
    }
}

void Monkey::useKeys(QWidget& top) {
    const QPointer<QWindow> native = top.windowHandle();
    const int kind = below(3);
    if (kind == 0) {
        const QString word = oneOf(monkeyWords);
        tell("type " + word);
        // As an input method would, since each letter might otherwise be a shortcut.
        if (QWidget* focus = QApplication::focusWidget()) {
            QInputMethodEvent typed;
            typed.setCommitString(word);
            QApplication::sendEvent(focus, &typed);
        }
    }
    const std::array keys{Qt::Key_Return, oneOf(monkeyKeys),
                          static_cast<Qt::Key>(Qt::Key_A + below(26))};
    const Qt::KeyboardModifier modifier = kind == 0 ? Qt::NoModifier : oneOf(monkeyModifiers);
    tell("press " + QKeySequence(modifier | keys[kind]).toString());
    // One at a time, since the first may close the window.
    const char letter = modifier == Qt::NoModifier ? QTest::keyToAscii(keys[kind]) : '\0';
    for (const bool isPress : {true, false}) {
        QTest::simulateEvent(native.isNull() ? m_designer.window.windowHandle() : native.data(),
                             isPress, keys[kind], modifier,
                             letter != 0 ? QString(letter) : QString(), false);
    }
}

void Monkey::dropFile() {
    const QString file = oneOf(m_inputs);
    tell("drop " + file);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QWindow* native = m_designer.window.windowHandle();
    const QPoint place = m_designer.window.rect().center();
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(native, &enter);
    QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(native, &drop);
}

void Monkey::tell(const QString& action) const {
    if (qEnvironmentVariableIsSet("SANDTABLE_MONKEY_LOG")) {
        std::fprintf(stderr, "%d: %s\n", m_tally.actions, qPrintable(action));
    }
}

} // namespace sandtable
