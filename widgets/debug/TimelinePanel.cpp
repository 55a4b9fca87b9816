#include "widgets/debug/TimelinePanel.h"

#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/debug/TimelineView.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QToolButton>

namespace sandtable {
namespace {

QToolButton* switchButton(const QString& text, const QString& help) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(text);
    button->setToolTip(help);
    button->setCheckable(true);
    return button;
}

} // namespace

TimelinePanel::TimelinePanel(Session& session, Player& player, Study& study)
    : m_session(session), m_player(player), m_study(study), m_choices(new QWidget),
      m_verdict(new AnswerLabel(session, player)), m_dismiss(new QToolButton) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(new TimelineView(session, player, study));
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setMinimumHeight(30);
    m_verdict->setAccessibleName(tr("Verdict"));
    m_dismiss->setIcon(icon("close", &Theme::muted));
    m_dismiss->setAccessibleName(tr("Stop comparing"));
    m_dismiss->setToolTip(tr("Stop comparing the two futures."));
    m_dismiss->hide();
    auto* row = new QHBoxLayout;
    row->addWidget(m_verdict, 1);
    row->addWidget(m_dismiss);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(scroller, 1);
    addChoices();

    connect(m_dismiss, &QToolButton::clicked, &study, &Study::dismissFork);
    connect(&session, &Session::projectChanged, this, &TimelinePanel::listTeams);
    connect(&player, &Player::frameChanged, this, &TimelinePanel::followActors);
    connect(&player, &Player::frameChanged, this, &TimelinePanel::showVerdict);
    connect(&study, &Study::found, this, &TimelinePanel::showVerdict);
}

void TimelinePanel::addChoices() {
    auto* plotted = new QLineEdit;
    plotted->setAccessibleName(tr("Plot"));
    plotted->setPlaceholderText(tr("Plot a key…"));
    plotted->setToolTip(
        tr("Keys or expressions to plot for the actors shown, with ; between them."));
    plotted->setMaximumWidth(170);
    m_keep = switchButton(tr("Keep"), tr("Keep this actor's lanes when another is selected."));
    auto* heat = new QComboBox;
    heat->setAccessibleName(tr("Heat map"));
    heat->addItems(
        {tr("No heat map"), tr("Presence"), tr("Exposure"), tr("Deaths"), tr("Congestion")});
    m_team = new QComboBox;
    m_team->setAccessibleName(tr("Team of the heat map"));
    m_team->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_team->hide();
    QToolButton* coverage =
        switchButton(tr("Coverage"), tr("Show on the graph how often each node has run."));
    auto* row = new QHBoxLayout(m_choices);
    row->setContentsMargins({});
    for (QWidget* widget :
         std::initializer_list<QWidget*>{plotted, m_keep, heat, m_team, coverage}) {
        row->addWidget(widget);
    }

    connect(plotted, &QLineEdit::editingFinished, this, [this, plotted] {
        m_study.order([&](StudyOrders& orders) {
            orders.plotted.clear();
            for (const QString& part :
                 plotted->text().simplified().replace("; ", ";").split(';', Qt::SkipEmptyParts)) {
                orders.plotted.push_back(part.toStdString());
            }
        });
        if (!m_study.orders().plotted.empty()) {
            Q_EMIT grew();
        }
    });
    connect(m_keep, &QToolButton::clicked, this, [this] {
        if (m_followed && std::erase(m_kept, *m_followed) == 0) {
            m_kept.push_back(*m_followed);
            Q_EMIT grew();
        }
        followActors();
    });
    const auto orderHeat = [this, heat] {
        m_team->setVisible(heat->currentIndex() > 0);
        m_study.order([&](StudyOrders& orders) {
            orders.heat = heat->currentIndex() > 0
                              ? std::optional(static_cast<Heat>(heat->currentIndex() - 1))
                              : std::nullopt;
            orders.heatTeam = toId(m_team->currentData());
        });
    };
    connect(heat, &QComboBox::currentIndexChanged, this, orderHeat);
    connect(m_team, &QComboBox::currentIndexChanged, this, orderHeat);
    connect(coverage, &QToolButton::toggled, this, [this](bool isOn) {
        m_study.order([=](StudyOrders& orders) { orders.coverage = isOn; });
    });
}

void TimelinePanel::listTeams() {
    const QVariant chosen = m_team->currentData();
    QSignalBlocker quiet(m_team);
    m_team->clear();
    m_team->addItem(tr("All teams"), QString());
    for (const auto& [id, team] : m_session.project().settings->teams) {
        m_team->addItem(toQt(team.name), toQt(id.text()));
    }
    m_team->setCurrentIndex(-1);
    quiet.unblock();
    m_team->setCurrentIndex(std::max(m_team->findData(chosen), 0));
}

void TimelinePanel::setInSight(bool isInSight) {
    m_isInSight = isInSight;
    followActors();
}

void TimelinePanel::followActors() {
    constexpr std::size_t mostForAnyActor = 2000;
    const std::shared_ptr<const Frame>& frame = m_player.frame();
    if (!frame) {
        m_kept.clear();
        m_followed.reset();
    } else if (const std::optional<ActorReport>& report = frame->report;
               report && (frame->motion || frame->actors.size() <= mostForAnyActor)) {
        // Replaying a great crowd is dear, so there it takes a click. One that dies stays shown.
        m_followed = report->actor;
    }
    m_choices->setVisible(!m_player.isFollowing());
    const bool isKept = m_followed && std::ranges::count(m_kept, *m_followed) > 0;
    m_keep->setChecked(isKept);
    m_keep->setEnabled(m_followed.has_value());
    std::vector<ActorIndex> shown = m_kept;
    if (m_followed && !isKept) {
        shown.push_back(*m_followed);
    }
    m_study.order([&](StudyOrders& orders) {
        orders.actors = m_isInSight ? shown : std::vector<ActorIndex>();
    });
}

void TimelinePanel::showVerdict() {
    const RunStatus& status = m_player.status();
    const std::optional<ForkReport>& fork = m_study.findings().fork;
    Answer verdict;
    if (status.script && status.script->recording.build != thisBuild()) {
        verdict << tr("It was recorded by another build, %1, and is checked as it plays. ")
                       .arg(toQt(status.script->recording.build))
                       .toStdString();
    }
    if (status.departure) {
        verdict << Phrase{.text = status.departure->sentence() + ' ',
                          .tick = status.departure->tick};
    }
    if (fork) {
        verdict << tr("Forked at ").toStdString() << tickPhrase(fork->from) << ". "
                << fork->firstDecision
                << (fork->decisionTick ? "" : tr("No decision differs yet.").toStdString());
    }
    if (verdict.text() != m_verdict->answer().text()) {
        m_verdict->setAnswer(verdict);
    }
    m_dismiss->setVisible(fork.has_value());
}

} // namespace sandtable
