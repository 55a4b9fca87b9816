#pragma once

#include <QWidget>

class QLineEdit;

namespace sandtable {

class ManualPage;

/// A page of the manual, with ways to go back and to search it.
class ManualWindow : public QWidget {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget& editor);

    /// Brings the window to the front.
    void showTopic(const QString& topic);

private:
    void findNext();

    ManualPage* m_page;
    QLineEdit* m_search;
};

} // namespace sandtable
