#include "widgets/level/play/QueryPreview.h"

#include "project/GraphWalk.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"

namespace sandtable {
namespace {

/// The selected node if it is a query, or the query that it is a step of.
Id selectedQuery(const Session& session) {
    const ObjectRef selected = session.selection().value_or(ObjectRef());
    const Graph* graph = selected.kind == ObjectKind::Node
                             ? findDocument(session.project().graphs, selected.document)
                             : nullptr;
    if (graph == nullptr) {
        return {};
    }
    for (const Id& id : {selected.id, parentOf(*graph, selected.id)}) {
        if (const GraphNode* node = findIn(graph->nodes, id);
            node != nullptr && node->type == "query") {
            return id;
        }
    }
    return {};
}

/// From blue through pink to yellow, since the navmesh and the slots under it are green.
QColor colourOfScore(double score) {
    return QColor::fromHsvF(static_cast<float>(std::fmod(0.66 + (0.48 * score), 1.0)), 0.7F,
                            static_cast<float>(0.8 + (0.2 * score)));
}

/// The lowest and the highest of those that pass. The colours span just that.
std::pair<double, double> rangeOfScores(const Survey& survey) {
    std::pair range(1.0, 0.0);
    for (const Candidate& candidate : survey.candidates) {
        if (candidate.passes) {
            range = {std::min(range.first, candidate.score),
                     std::max(range.second, candidate.score)};
        }
    }
    return range;
}

} // namespace

QueryPreview::QueryPreview(Session& session, const LiveCompiler& compiler, LevelView& view)
    : QObject(&view), m_session(session), m_compiler(compiler), m_view(view) {
    connect(&session, &Session::selectionChanged, this, &QueryPreview::follow);
    connect(&compiler, &LiveCompiler::compiled, this, &QueryPreview::follow);
    connect(&session, &Session::runningChanged, this, &QueryPreview::follow);
    connect(&view, &LevelView::pointerMoved, this, [this] {
        if (const std::optional<Pointer>& hover = m_view.hover()) {
            m_probe = atHeight(hover->ground, hover->snapped.y);
            ask();
        }
    });
    connect(&view, &LevelView::drawing, this, &QueryPreview::paint);
}

void QueryPreview::follow() {
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    const Question question{m_compiler.latest().bundle(), m_session.shownLevel(),
                            m_session.shownGraph(), selectedQuery(m_session),
                            selected.kind == ObjectKind::Actor ? selected.id : m_question.asker};
    if (std::exchange(m_question, question).node != question.node || !question.bundle) {
        m_survey.reset();
    }
    ask();
    m_view.redraw();
}

void QueryPreview::ask() {
    const std::optional<std::size_t> level =
        m_question.bundle ? indexOfId(m_question.bundle->levels, m_question.level) : std::nullopt;
    m_isStale = level && !m_question.node.empty() && !m_session.isRunning();
    if (!level || !m_isStale || m_isAsking) {
        return;
    }
    m_isStale = false;
    m_isAsking = true;
    const Vec2 middle = m_view.viewport().centre;
    m_probe = m_probe.value_or(atHeight(middle, m_view.scene().floorAt(middle)));
    m_worker.start([this, question = m_question, level = *level, probe = *m_probe] {
        if (std::exchange(m_prepared, question) != question) {
            m_prober = std::make_unique<QueryProbe>(question.bundle, level, question.graph,
                                                    question.node, question.asker);
        }
        QMetaObject::invokeMethod(this,
                                  [this, node = question.node, survey = m_prober->survey(probe),
                                   name = m_prober->askerName()] {
                                      m_isAsking = false;
                                      m_survey = node == m_question.node ? survey : std::nullopt;
                                      m_askerName = name;
                                      m_view.redraw();
                                      if (m_isStale) {
                                          ask();
                                      }
                                  });
    });
}

const Survey* QueryPreview::survey() const {
    if (const Frame* frame = m_view.scene().frame()) {
        const std::shared_ptr<const Survey>* latest = findIn(frame->surveys, m_question.node);
        return latest != nullptr ? latest->get() : nullptr;
    }
    return m_survey ? &*m_survey : nullptr;
}

QString QueryPreview::explanation() const {
    const Survey* shown = survey();
    if (shown == nullptr && m_session.isRunning()) {
        return tr("This query has not run while you watched. Go back, and play through it");
    }
    if (shown == nullptr && !m_isAsking) {
        return !m_question.bundle ? tr("Mend the errors to preview this query")
                                  : tr("To preview it, wire it in and place an actor with a brain");
    }
    if (shown == nullptr) {
        return {};
    }
    const QString count = tr("%1 of %2 pass")
                              .arg(std::ranges::count(shown->candidates, true, &Candidate::passes))
                              .arg(shown->candidates.size());
    return m_session.isRunning() ? count : tr("Asked by %1: %2").arg(toQt(m_askerName), count);
}

void QueryPreview::paint(DebugDraw& draw, Legend& legend) const {
    if (m_question.node.empty()) {
        return;
    }
    QPainter& painter = draw.painter();
    if (const QString text = explanation(); !text.isEmpty()) {
        paintPlate(painter, {draw.size().width() / 2, draw.size().height() - legendHeight - 20},
                   text);
    }
    const Survey* shown = survey();
    if (shown == nullptr) {
        return;
    }
    const QColor dropped(0xcb, 0xd5, 0xe1);
    legend.insert(legend.begin(), {{colourOfScore(1), tr("Best")},
                                   {colourOfScore(0), tr("Worst")},
                                   {dropped, tr("Dropped")}});
    const double radius = std::clamp(
        draw.scaleAt(shown->askedFrom) * (shown->candidates.size() < 50 ? 0.5 : 0.25), 3.0, 7.0);
    const auto [worst, highest] = rangeOfScores(*shown);
    for (const Candidate& candidate : shown->candidates) {
        const double rank = highest > worst ? (candidate.score - worst) / (highest - worst) : 1.0;
        painter.setPen(QPen(candidate.passes ? Theme::dark().canvas : withAlpha(dropped, 170), 1));
        painter.setBrush(candidate.passes ? QBrush(colourOfScore(rank)) : Qt::NoBrush);
        const double size = candidate.passes ? radius : radius * 0.6;
        draw.circle(candidate.point, size / draw.scaleAt(candidate.point));
    }
    painter.setBrush(Qt::NoBrush);
    if (shown->chosen) {
        const Vec3& best = shown->candidates[*shown->chosen].point;
        painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
        draw.line(shown->askedFrom, best);
        painter.setPen(QPen(Qt::white, 2));
        draw.dot(best, radius + 4);
    }
    if (shown->usedProbe && m_probe) {
        const QPointF probe = draw.toScreen(*m_probe);
        painter.setPen(QPen(Theme::current().alert, 2));
        painter.drawEllipse(probe, 6, 6);
        paintPlate(painter, probe - QPointF(0, 24), tr("Stands in for a place known only in play"));
    }
}

} // namespace sandtable
