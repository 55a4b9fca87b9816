#pragma once

#include "widgets/level/paths/PathTester.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QSlider;
class QSpinBox;

namespace sandtable {

/// The path tester's choices, its result, and the controls that replay its search. It shows while
/// the tester is active.
class PathTestBar : public QWidget {
    Q_OBJECT

public:
    explicit PathTestBar(PathTester& tester);

private:
    QLayout* makeChoices();
    QLayout* makeReplay();
    void choose();
    void replayOn();
    void refresh();
    QString resultText() const;

    PathTester& m_tester;
    QComboBox* m_space;
    QComboBox* m_algorithm;
    QCheckBox* m_partial;
    QSpinBox* m_budget;
    QLabel* m_result;
    QAction* m_replay = nullptr;
    QSlider* m_slider;
    QLabel* m_lists;
    QTimer m_timer;
};

} // namespace sandtable
