#pragma once

#include "tests/bench/Comparison.h"

#include <QApplication>
#include <QMouseEvent>
#include <QWidget>

#include <array>

namespace sandtable {

/// The left button, on one widget.
class HeldMouse : public QObject {
public:
    void useOn(QWidget& widget) {
        m_widget = &widget;
        widget.installEventFilter(this);
    }

    void send(QEvent::Type type, const QPointF& position) const {
        QMouseEvent event(type, position, m_widget->mapToGlobal(position),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, Qt::LeftButton,
                          {});
        QApplication::sendEvent(m_widget, &event);
    }

    void moveAndAwaitRepaint(const QPointF& position) {
        const int paints = m_paints;
        send(QEvent::MouseMove, position);
        for (int tries = 0; m_paints == paints; ++tries) {
            QApplication::processEvents();
            if (tries == 100) {
                throw std::runtime_error("A drag caused no repaint.");
            }
        }
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

private:
    QWidget* m_widget = nullptr;
    int m_paints = 0;
};

/// It lasts as long as anything holds it.
inline std::shared_ptr<QApplication> offscreenApplication() {
    static int argumentCount = 3;
    static std::array<char*, 3> arguments{const_cast<char*>("sandtable-bench"),
                                          const_cast<char*>("-platform"),
                                          const_cast<char*>("offscreen")};
    static std::weak_ptr<QApplication> shared;
    std::shared_ptr<QApplication> application = shared.lock();
    if (!application) {
        shared = application = std::make_shared<QApplication>(argumentCount, arguments.data());
    }
    return application;
}

/// A `drag` on a large canvas against one on a small one.
template <class Canvas>
Comparison compareCanvases(const std::string& name, int large, int small, bool framed) {
    // They are made only if their comparison is run, and must go before the application.
    struct Pair {
        std::shared_ptr<QApplication> application;
        std::unique_ptr<Canvas> large;
        std::unique_ptr<Canvas> small;
    };
    const auto pair = std::make_shared<Pair>(offscreenApplication());
    return {.name = name,
            .ours = [pair] { pair->large->drag(); },
            .baseline = [pair] { pair->small->drag(); },
            .check =
                [=] {
                    pair->large = std::make_unique<Canvas>(large, framed);
                    pair->small = std::make_unique<Canvas>(small, framed);
                    return pair->large->check() + " against " + pair->small->check();
                }};
}

} // namespace sandtable
