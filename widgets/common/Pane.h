#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace sandtable {

/// The strip above a canvas or a dock: a title, a quieter note, and buttons.
class PaneHeader : public QWidget {
public:
    explicit PaneHeader(const QString& title = {});

    void setTitle(const QString& title, const QString& note = {});
    void addButton(QAction* action);
    void addWidget(QWidget* widget);

    QSize sizeHint() const override { return {100, height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    /// The title, the note, and then one item that holds all the buttons.
    QHBoxLayout& row() const { return *m_layout; }
    QLabel& titleLabel() const { return *m_title; }

private:
    QHBoxLayout* m_layout;
    QHBoxLayout* m_buttons;
    QLabel* m_title;
    QLabel* m_note;
};

/// `header` above `body`, with `bar` between them if there is one.
QWidget* makePane(PaneHeader* header, QWidget* body, QWidget* bar = nullptr);

} // namespace sandtable
