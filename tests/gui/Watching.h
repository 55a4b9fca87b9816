#pragma once

#include "tests/gui/Designer.h"
#include "tests/gui/MessageBoxes.h"

namespace sandtable {

inline const Frame& runUntil(Designer& designer, std::int64_t tick) {
    Player& player = designer.window.player();
    player.runTo(tick);
    if (!QTest::qWaitFor([&] { return player.frame() && player.frame()->tick == tick; },
                         patience)) {
        throw std::runtime_error("The run did not get there.");
    }
    return *player.frame();
}

inline int countPixels(QWidget& widget, const QColor& colour) {
    const QImage image = widget.grab().toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            count += image.pixelColor(x, y) == colour ? 1 : 0;
        }
    }
    return count;
}

} // namespace sandtable
