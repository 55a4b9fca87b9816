#include "widgets/graph/Breadcrumbs.h"

#include "project/NodeTypes.h"
#include "widgets/common/Actions.h"
#include "widgets/common/QtText.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace sandtable {

Breadcrumbs::Breadcrumbs(Session& session, GraphScene& scene, QWidget* parent)
    : QFrame(parent), m_session(session), m_scene(scene) {
    setObjectName("breadcrumbs");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(3, 1, 3, 1);
    row->setSpacing(1);
    row->setSizeConstraint(QLayout::SetFixedSize);
    move(8, 8);
    hide();
    connect(&scene, &GraphScene::contentChanged, this, &Breadcrumbs::followScene);
}

void Breadcrumbs::enter(const Id& node) {
    const GraphNode& source = m_scene.graph()->nodes.at(node);
    if (m_session.project().graphs.contains(calledGraph(source))) {
        m_trail.push_back({calledGraph(source), {}, node});
    } else if (!source.children.empty() && node != m_scene.branchShown()) {
        m_trail.push_back({m_session.shownGraph(), node, node});
    } else {
        return;
    }
    goTo(m_trail.size() - 1);
}

void Breadcrumbs::goUp() {
    if (canGoUp()) {
        goTo(m_trail.size() - 2);
    }
}

void Breadcrumbs::goTo(std::size_t stop) {
    const Stop place = m_trail[stop];
    const Id cameFrom = stop + 1 < m_trail.size() ? m_trail[stop + 1].enteredBy : place.branch;
    m_trail.resize(stop + 1);
    m_isMoving = true;
    m_session.select(ObjectRef{ObjectKind::Graph, place.graph});
    m_scene.showBranch(place.branch);
    m_session.select(ObjectRef{ObjectKind::Node, cameFrom, place.graph});
    m_isMoving = false;
    followScene();
    Q_EMIT moved();
}

void Breadcrumbs::followScene() {
    if (m_isMoving) {
        return;
    }
    // Something else may have shown another graph, or deleted a stop.
    std::erase_if(m_trail, [this](const Stop& stop) {
        return !findName(m_session.project(), stop.object());
    });
    while (!m_trail.empty() && (m_trail.back().graph != m_session.shownGraph() ||
                                m_trail.back().branch != m_scene.branchShown())) {
        m_trail.pop_back();
    }
    if (m_trail.empty()) {
        m_trail.push_back({m_session.shownGraph()});
    }
    listStops();
}

void Breadcrumbs::listStops() {
    QStringList names;
    for (const Stop& stop : m_trail) {
        names << toQt(findName(m_session.project(), stop.object()).value_or(""));
    }
    if (std::exchange(m_names, names) == names) {
        return;
    }
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater(); // It may be the button that was just clicked.
    }
    for (int stop = 0; stop < names.size(); ++stop) {
        auto* button = new QToolButton;
        button->setText(
            withPlainAmpersands(fontMetrics().elidedText(names[stop], Qt::ElideRight, 120)));
        button->setAccessibleName(tr("Back to %1").arg(names[stop]));
        button->setToolTip(plainTip(button->accessibleName()));
        button->setFocusPolicy(Qt::NoFocus);
        button->setEnabled(stop + 1 < names.size());
        connect(button, &QToolButton::clicked, this, [this, stop] { goTo(stop); });
        if (stop > 0) {
            layout()->addWidget(plainLabel("›", "muted"));
        }
        layout()->addWidget(button);
    }
    setVisible(canGoUp());
}

} // namespace sandtable
