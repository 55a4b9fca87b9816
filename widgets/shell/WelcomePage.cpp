#include "widgets/shell/WelcomePage.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/shell/ProjectCard.h"
#include "widgets/shell/RecentProjects.h"

#include <QBoxLayout>
#include <QDir>
#include <QKeyEvent>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace sandtable {
namespace {

constexpr int recentFolderRole = Qt::UserRole;
constexpr int recentMissingRole = Qt::UserRole + 1;

/// A project's name above its folder.
class RecentDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {100, (2 * option.fontMetrics.height()) + 14};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = Theme::current();
        painter->save();
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(Qt::NoPen);
            painter->setBrush(theme.selection);
            painter->drawRoundedRect(option.rect, 5, 5);
        }
        const QRect words = option.rect.adjusted(8, 6, -8, -6);
        const QString folder = QDir::toNativeSeparators(index.data(recentFolderRole).toString());
        painter->setPen(theme.muted);
        painter->drawText(words, Qt::AlignBottom,
                          option.fontMetrics.elidedText(folder, Qt::ElideMiddle, words.width()));
        QFont heading = option.font;
        heading.setWeight(QFont::DemiBold);
        painter->setFont(heading);
        painter->setPen(index.data(recentMissingRole).toBool() ? theme.muted : theme.text);
        painter->drawText(words, Qt::AlignTop,
                          QFontMetrics(heading).elidedText(index.data().toString(), Qt::ElideMiddle,
                                                           words.width()));
        painter->restore();
    }
};

} // namespace

WelcomePage::WelcomePage(RecentProjects& recent, const QAction& findCommand)
    : m_recent(recent), m_return(new QPushButton), m_list(new QListWidget),
      m_noRecent(plainLabel(tr("Projects that you open or save will be listed here."), "muted")),
      m_tip(plainLabel({}, "muted")) {
    setAccessibleName(tr("Welcome page"));
    setWidgetResizable(true);
    auto* starts = new QVBoxLayout;
    starts->setSpacing(22);
    starts->addLayout(makeCards(tr("New project"), {}, templateStartingPoints()));
    starts->addLayout(makeCards(tr("Samples"), tr("Each opens as a copy, for you to change."),
                                sampleStartingPoints()));
    starts->addStretch();
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(24, 20, 24, 16);
    grid->setHorizontalSpacing(0);
    grid->setVerticalSpacing(22);
    grid->addLayout(makeBanner(), 1, 1, 1, 3);
    grid->addLayout(starts, 2, 1);
    grid->setColumnMinimumWidth(2, 44);
    grid->addLayout(makeRecent(), 2, 3);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(4, 1);
    grid->setRowStretch(0, 1);
    grid->setRowStretch(3, 3);
    setWidget(page);
    setFocusProxy(findChild<QAbstractButton*>("firstCard"));

    const auto writeTip = [this, &findCommand] {
        const QString keys = shortcutText(findCommand);
        m_tip->setText(tr("You can also drop a project on this window.") + '\n' +
                       (keys.isEmpty() ? QString() : tr("%1 finds any command.").arg(keys)));
    };
    writeTip();
    connect(&findCommand, &QAction::changed, this, writeTip);
    connect(&recent, &RecentProjects::changed, this, &WelcomePage::listRecent);
}

void WelcomePage::offerReturnTo(const std::optional<QString>& project) {
    m_return->setVisible(project.has_value());
    m_return->setText(tr("Back to %1")
                          .arg(withPlainAmpersands(fontMetrics().elidedText(
                              project.value_or(QString()), Qt::ElideRight, 200))));
}

void WelcomePage::showEvent(QShowEvent* event) {
    listRecent();
    QScrollArea::showEvent(event);
}

void WelcomePage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_return->isVisible()) {
        Q_EMIT returnWanted();
    } else {
        QScrollArea::keyPressEvent(event);
    }
}

QLayout* WelcomePage::makeBanner() {
    m_return->setAccessibleName(tr("Back to the project"));
    m_return->setToolTip(tr("Go on with the project that is open. Esc does this too."));
    connect(m_return, &QPushButton::clicked, this, &WelcomePage::returnWanted);
    auto* banner = new QGridLayout;
    banner->setVerticalSpacing(2);
    banner->addWidget(plainLabel(tr("Sandtable"), "welcomeTitle"), 0, 0);
    banner->addWidget(
        plainLabel(tr("Paint a level, wire its AI, watch it run, and export it to any game."),
                   "muted"),
        1, 0);
    banner->addWidget(m_return, 0, 1, 2, 1, Qt::AlignRight | Qt::AlignVCenter);
    return banner;
}

QLayout* WelcomePage::makeCards(const QString& title, const QString& note,
                                const std::vector<StartingPoint>& starts) {
    constexpr int columns = 3;
    auto* heading = new QHBoxLayout;
    heading->setSpacing(10);
    heading->addWidget(plainLabel(title, "welcomeHeading"));
    heading->addWidget(plainLabel(note, "muted"), 1);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(10);
    grid->addLayout(heading, 0, 0, 1, columns);
    for (int index = 0; index < std::ssize(starts); ++index) {
        auto* card = new ProjectCard(starts[index]);
        card->setObjectName(index == 0 ? "firstCard" : "card");
        connect(card, &QAbstractButton::clicked, this,
                [this, card] { Q_EMIT startWanted(card->project()); });
        grid->addWidget(card, 1 + (index / columns), index % columns);
    }
    grid->setColumnStretch(columns - 1, 1);
    return grid;
}

QLayout* WelcomePage::makeRecent() {
    auto* open = new QPushButton(icon("open"), tr("Open a Project…"));
    open->setAccessibleName(tr("Open a project"));
    open->setToolTip(tr("Choose a project's .sandtable file."));
    connect(open, &QPushButton::clicked, this, &WelcomePage::openWanted);
    m_list->setObjectName("recentProjects");
    m_list->setAccessibleName(tr("Recent projects"));
    m_list->setItemDelegate(new RecentDelegate(m_list));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFixedWidth(280);
    m_list->viewport()->setCursor(Qt::PointingHandCursor);
    m_noRecent->setWordWrap(true);
    m_noRecent->setFixedWidth(280);
    m_noRecent->setAlignment(Qt::AlignTop);
    const auto choose = [this](const QListWidgetItem* item) {
        // The second click of a double click arrives when the page has gone.
        if (isVisible()) {
            m_recent.choose(item->data(recentFolderRole).toString());
        }
    };
    connect(m_list, &QListWidget::itemClicked, this, choose);
    connect(m_list, &QListWidget::itemActivated, this, choose);
    auto* column = new QVBoxLayout;
    column->setSpacing(10);
    column->addWidget(plainLabel(tr("Recent projects"), "welcomeHeading"));
    column->addWidget(open);
    column->addWidget(m_list, 1);
    column->addWidget(m_noRecent, 1);
    column->addWidget(m_tip);
    return column;
}

void WelcomePage::listRecent() {
    m_list->clear();
    for (const RecentProjects::Item& recent : m_recent.items()) {
        auto* item = new QListWidgetItem(
            recent.isMissing ? tr("%1 (missing)").arg(recent.name) : recent.name, m_list);
        item->setData(recentFolderRole, recent.folder);
        item->setData(recentMissingRole, recent.isMissing);
        item->setToolTip(plainTip(QDir::toNativeSeparators(recent.folder)));
    }
    m_list->setVisible(m_list->count() > 0);
    m_noRecent->setVisible(m_list->count() == 0);
}

} // namespace sandtable
