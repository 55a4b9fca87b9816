#include "widgets/manual/ManualWindow.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/manual/ManualPage.h"
#include "widgets/manual/Topics.h"

#include <QLineEdit>
#include <QShortcut>
#include <QToolBar>
#include <QVBoxLayout>

namespace sandtable {

ManualWindow::ManualWindow(QWidget& editor)
    : QWidget(&editor, Qt::Window), m_page(new ManualPage), m_search(new QLineEdit) {
    setWindowTitle(tr("Sandtable Manual"));
    resize(880, 700);
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QAction* back =
        makeAction(this, {{}, tr("Back"), tr("The page before."), icon("back"), QKeySequence::Back},
                   [this] { m_page->backward(); });
    back->setEnabled(false);
    connect(m_page, &ManualPage::backwardAvailable, back, &QAction::setEnabled);
    bar->addAction(back);
    bar->addAction(makeAction(this, {{}, tr("Contents"), tr("Every page."), icon("home")},
                              [this] { m_page->showTopic(manualContents); }));
    m_search->setPlaceholderText(tr("Find on this page"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setToolTip(tr("Enter finds the next."));
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    bar->addWidget(m_search);
    new QShortcut(QKeySequence::Find, this, m_search, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
    new QShortcut(Qt::Key_Escape, this, this, &QWidget::close);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_page);
}

void ManualWindow::showTopic(const QString& topic) {
    show();
    raise();
    activateWindow();
    m_page->showTopic(topic);
    m_page->setFocus();
}

void ManualWindow::findNext() {
    if (!m_page->find(m_search->text())) {
        const QTextCursor last = m_page->textCursor();
        m_page->moveCursor(QTextCursor::Start);
        if (!m_page->find(m_search->text())) {
            m_page->setTextCursor(last);
        }
    }
}

} // namespace sandtable
