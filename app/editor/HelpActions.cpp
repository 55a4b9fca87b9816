#include "app/editor/HelpActions.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/manual/ManualWindow.h"
#include "widgets/manual/Topics.h"

#include <QMenu>
#include <QMessageBox>

namespace sandtable {

HelpActions::HelpActions(Workbench& bench) : QObject(&bench), m_bench(bench) {
    QMenu& menu = bench.menus().help;
    const auto add = [&](const ActionSpec& spec, const std::function<void()>& run) {
        menu.addAction(makeAction(this, spec, run));
    };
    menu.addSeparator();
    add({"help", tr("&Help on the Selection"),
         tr("The manual's page about what is selected, or else its contents."), icon("why"),
         Qt::Key_F1},
        [this] {
            const Session& session = m_bench.session();
            open(topicOf(session.project(),
                         m_bench.isVisible() ? session.selection() : std::nullopt));
        });
    add({"tutorial", tr("&Tutorial"),
         tr("From an empty project to an export, in fifteen minutes.")},
        [this] { open("tutorial.md"); });
    add({"manual", tr("&Manual"), tr("Every page of the manual.")},
        [this] { open(manualContents); });
    menu.addSeparator();
    add({"about", tr("&About Sandtable"), tr("Its version and its licence.")}, [this] {
        QMessageBox::about(m_bench.window(), tr("About Sandtable"),
                           tr("Sandtable %1, under the MIT licence.\n\nMade with Qt %2, Recast, "
                              "Bullet and Assimp.")
                               .arg(SANDTABLE_VERSION, qVersion()));
    });
}

void HelpActions::open(const QString& topic) {
    if (m_manual == nullptr) {
        m_manual = new ManualWindow(*m_bench.window());
    }
    m_manual->showTopic(topic);
}

} // namespace sandtable
