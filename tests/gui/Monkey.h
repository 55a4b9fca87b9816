#pragma once

#include "base/Random.h"
#include "tests/gui/Designer.h"

#include <QEventLoop>
#include <QPointer>

class QDialog;
class QFileDialog;

namespace sandtable {

/// Clicks, drags, types, drops files and runs commands at random, in dialogs too. The seed fixes
/// its draws, but not what they hit, which depends on how far the workers have got.
class Monkey : public QObject {
public:
    struct Tally {
        int actions = 0;
        int whilePlaying = 0;
        int whileBaking = 0;
        int whileImporting = 0;
    };

    /// It names no file but `inputs`, and new ones in the folder `outputs`.
    Monkey(Designer& designer, std::uint64_t seed, QStringList inputs, QString outputs);

    /// It ends with no dialog or menu open, and no button held.
    void act(int times);
    const Tally& tally() const { return m_tally; }

    static void choose(QFileDialog& dialog, const QString& path);

private:
    int below(qsizetype count) { return static_cast<int>(m_random.next() % count); }
    template <class Items>
    auto oneOf(const Items& items) {
        return items[below(std::ssize(items))];
    }

    void wake();
    bool windDown();
    void actOnce();
    void actInDialog(QDialog& dialog);
    void answerWithFile(QFileDialog& dialog);
    void actInWindow();
    void runCommand();
    void usePointer(QWidget& top);
    void useKeys(QWidget& top);
    void dropFile();
    QWidget& anyControlOf(QWidget& top);
    void release();
    void tell(const QString& action) const;

    Designer& m_designer;
    SplitMix64 m_random;
    QStringList m_inputs;
    QString m_outputs;
    Tally m_tally;
    int m_last = 0;
    bool m_isActing = false;
    QEventLoop m_loop;
    /// Of the actions under way, each in a dialog of the one before.
    std::vector<int> m_loopLevels;
    QPointer<QWindow> m_heldIn;
    Qt::MouseButton m_held = Qt::NoButton;
    QPoint m_pointer;
};

} // namespace sandtable
