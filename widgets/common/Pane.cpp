#include "widgets/common/Pane.h"

#include "widgets/common/QtText.h"

#include <QAction>
#include <QBoxLayout>
#include <QToolButton>

namespace sandtable {

PaneHeader::PaneHeader(const QString& title)
    : m_layout(new QHBoxLayout(this)), m_buttons(new QHBoxLayout),
      m_title(plainLabel(title, "heading")), m_note(plainLabel({}, "muted")) {
    setObjectName("paneHeader");
    setAttribute(Qt::WA_StyledBackground);
    setFixedHeight(30);
    // A long name is cut off rather than allowed to widen the pane.
    m_title->setMinimumWidth(1);
    m_note->setMinimumWidth(1);
    m_note->setIndent(6);
    m_layout->setContentsMargins(10, 0, 4, 1);
    m_layout->setSpacing(2);
    m_layout->addWidget(m_title);
    m_layout->addWidget(m_note, 1);
    m_layout->addLayout(m_buttons);
}

void PaneHeader::setTitle(const QString& title, const QString& note) {
    m_title->setText(title);
    m_note->setText(note);
}

void PaneHeader::addButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setPopupMode(QToolButton::InstantPopup);
    m_buttons->addWidget(button);
}

void PaneHeader::addWidget(QWidget* widget) {
    m_buttons->addWidget(widget);
}

QWidget* makePane(PaneHeader* header, QWidget* body, QWidget* bar) {
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(header);
    if (bar != nullptr) {
        layout->addWidget(bar);
    }
    layout->addWidget(body, 1);
    pane->setFocusProxy(body);
    return pane;
}

} // namespace sandtable
