#include "widgets/debug/PlansPanel.h"

#include "sim/debug/Phrases.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace sandtable {
namespace {

constexpr int visitsColumn = 1;
constexpr int valueColumn = 2;
constexpr int shareColumn = 3;
constexpr int planGraphRole = Qt::UserRole;
constexpr int planNodeRole = Qt::UserRole + 1;
constexpr int shareRole = Qt::UserRole + 2;

class ShareBars final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (const QVariant share = index.data(shareRole); share.isValid()) {
            QRectF bar = option.rect.adjusted(8, 6, -10, -6);
            painter->fillRect(bar, Theme::current().field);
            bar.setWidth(bar.width() * share.toDouble());
            painter->fillRect(bar, Theme::current().accent);
        }
    }
};

// Rows are reused, so that what is unfolded stays so while the search goes on.
void keepRows(QTreeWidgetItem& item, std::size_t count) {
    while (std::cmp_greater(item.childCount(), count)) {
        delete item.takeChild(item.childCount() - 1);
    }
    while (std::cmp_less(item.childCount(), count)) {
        auto* row = new QTreeWidgetItem(&item);
        row->setTextAlignment(visitsColumn, Qt::AlignRight | Qt::AlignVCenter);
        row->setTextAlignment(valueColumn, Qt::AlignRight | Qt::AlignVCenter);
        row->setExpanded(row->parent() == nullptr);
    }
}

QString progressOf(const PlanReport& plan) {
    if (!plan.isRunning) {
        return PlansPanel::tr("Over");
    }
    return plan.choice() != nullptr ? PlansPanel::tr("Acting") : PlansPanel::tr("Searching");
}

QString labelOfBranch(const PlanReport::Branch& branch) {
    switch (branch.after) {
    case PlanReport::Branch::After::Success:
        return PlansPanel::tr("If it comes off: %1").arg(toQt(branch.name));
    case PlanReport::Branch::After::Failure:
        return PlansPanel::tr("Otherwise: %1").arg(toQt(branch.name));
    default:
        return toQt(branch.name);
    }
}

} // namespace

PlansPanel::PlansPanel(Session& session, const Player& player)
    : m_player(player),
      m_hint(plainLabel(tr("Play, and click an actor that has run a Plan to see what it imagined."),
                        "muted")),
      m_tree(new QTreeWidget) {
    m_hint->setAlignment(Qt::AlignCenter);
    m_tree->setAccessibleName(tr("Search trees"));
    m_tree->setHeaderLabels({tr("Action"), tr("Visits"), tr("Value"), tr("Share of the visits")});
    for (const int column : {visitsColumn, valueColumn}) {
        m_tree->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        m_tree->setColumnWidth(column, 70);
    }
    m_tree->headerItem()->setToolTip(valueColumn,
                                     tr("The mean reward of the sequences through it."));
    m_tree->setColumnWidth(0, 320);
    m_tree->setIndentation(14);
    m_tree->setUniformRowHeights(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setMinimumHeight(30);
    m_tree->setItemDelegateForColumn(shareColumn, new ShareBars(m_tree));
    m_tree->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_hint);
    column->addWidget(m_tree);
    connect(&player, &Player::frameChanged, this, &PlansPanel::refresh);
    connect(m_tree, &QTreeWidget::itemExpanded, this, &PlansPanel::fill, Qt::QueuedConnection);
    connect(m_tree, &QTreeWidget::itemActivated, this,
            [this, &session](const QTreeWidgetItem* row) {
                if (row->parent() != nullptr) {
                    session.select(ObjectRef{ObjectKind::Node, toId(row->data(0, planNodeRole)),
                                             toId(row->data(0, planGraphRole))});
                    Q_EMIT revealed();
                }
            });
}

void PlansPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

void PlansPanel::refresh() {
    static const std::vector<PlanReport> none;
    const std::shared_ptr<const Frame>& frame = m_player.frame();
    const std::optional<ActorReport>* report = frame ? &frame->report : nullptr;
    const std::vector<PlanReport>& plans = report != nullptr && *report ? (*report)->plans : none;
    if (isVisible() && plans != m_shown) {
        m_shown = plans;
        m_hint->setVisible(plans.empty());
        m_tree->setVisible(!plans.empty());
        fill();
    }
}

void PlansPanel::fill() {
    keepRows(*m_tree->invisibleRootItem(), m_shown.size());
    for (int place = 0; const PlanReport& plan : m_shown) {
        QTreeWidgetItem& row = *m_tree->topLevelItem(place++);
        row.setText(0, toQt(plan.name));
        row.setText(visitsColumn, QLocale().toString(plan.iterations));
        row.setText(shareColumn, tr("%1, with %L2 of %L3 branches")
                                     .arg(progressOf(plan))
                                     .arg(plan.branches)
                                     .arg(plan.room));
        fillBelow(row, plan.first, plan);
    }
}

void PlansPanel::fillBelow(QTreeWidgetItem& item, const std::vector<PlanReport::Branch>& branches,
                           const PlanReport& plan) {
    keepRows(item, branches.size());
    double allVisits = 0;
    for (const PlanReport::Branch& branch : branches) {
        allVisits += static_cast<double>(branch.visits);
    }
    for (int place = 0; const PlanReport::Branch& branch : branches) {
        QTreeWidgetItem& row = *item.child(place++);
        row.setText(0, labelOfBranch(branch));
        row.setIcon(0, branch.isChosen ? icon("ticked", &Theme::success) : QIcon());
        row.setText(visitsColumn, QLocale().toString(static_cast<qulonglong>(branch.visits)));
        row.setText(valueColumn, toQt(shortText(branch.value)));
        row.setData(0, planGraphRole, toQt(plan.planner.text()));
        row.setData(0, planNodeRole, toQt(branch.node.text()));
        row.setData(shareColumn, shareRole, static_cast<double>(branch.visits) / allVisits);
        row.setChildIndicatorPolicy(branch.hasBelow() ? QTreeWidgetItem::ShowIndicator
                                                      : QTreeWidgetItem::DontShowIndicator);
        if (row.isExpanded()) {
            fillBelow(row, plan.below(branch), plan);
        }
    }
}

} // namespace sandtable
