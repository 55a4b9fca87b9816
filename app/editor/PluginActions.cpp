#include "app/editor/PluginActions.h"

#include "app/editor/safety/Question.h"
#include "project/compile/Resolve.h"
#include "project/edits/PluginEdits.h"
#include "sim/plugins/Binding.h"
#include "sim/plugins/SharedLibrary.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QFileDialog>
#include <QPushButton>
#include <QSettings>

namespace sandtable {
namespace {

constexpr const char* agreedPluginsKey = "plugins/agreed";

FilePath truePathOf(const FilePath& library) {
    std::error_code ignored;
    return weakly_canonical(absolute(Plugin::libraryAt(library), ignored), ignored);
}

bool isAgreed(const FilePath& library) {
    return QSettings().value(agreedPluginsKey).toStringList().contains(toQt(toUtf8(library)));
}

// By its path rather than its bytes, since a programmer builds it again and again.
void rememberAgreement(const FilePath& library) {
    if (!isAgreed(library)) {
        QSettings().setValue(agreedPluginsKey, QSettings().value(agreedPluginsKey).toStringList()
                                                   << toQt(toUtf8(library)));
    }
}

} // namespace

PluginActions::PluginActions(QWidget& window, Session& session, FileActions& files)
    : QObject(&window), m_window(window), m_session(session), m_files(files),
      m_add(makeAction(this,
                       {"addPlugin", tr("Add Plu&gin…"),
                        tr("Load a library of native scripts and nodes."), icon("script")},
                       [this] { askToAdd(); })),
      m_reload(
          makeAction(this,
                     {"reloadPlugins", tr("Reload Plugins"),
                      tr("Bring the project's scripts and nodes up to date with its plugins.")},
                     [this] { reload(); })) {
    connect(&session, &Session::opened, this, [this] { m_skipped.clear(); });
    connect(&session, &Session::runningChanged, this, &PluginActions::refresh);
}

void PluginActions::allow(const FilePath& library) {
    m_allowed.push_back(truePathOf(library));
}

void PluginActions::askToAdd() {
    m_session.settle();
    if (m_files.folder().empty()) {
        Q_EMIT reported(tr("Save the project first: it finds a plugin from its own folder."));
        return;
    }
    const QString file =
        QFileDialog::getOpenFileName(&m_window, tr("Add Plugin"), toQt(toUtf8(m_files.folder())),
                                     tr("Plugins (*%1)").arg(libraryEnding));
    if (!file.isEmpty()) {
        add(toPath(file));
    }
}

void PluginActions::add(const FilePath& library) {
    const Result<Plugin> plugin = Plugin::load(library);
    if (!plugin) {
        Q_EMIT failed(plugin.error());
        return;
    }
    rememberAgreement(truePathOf(library));
    m_skipped.erase(truePathOf(library));
    m_session.apply(tr("Add Plugin"), [&](Project& project) {
        adoptPlugin(project, *plugin);
        listPlugin(project, m_files.folder(), library);
    });
    Q_EMIT reported(tr("%1 is added. Scripts: %2, under Add Component. Nodes: %3.")
                        .arg(toQt(plugin->name()), QString::number(plugin->scripts().size()),
                             QString::number(plugin->nodes().size())));
}

void PluginActions::reload() {
    m_session.settle();
    m_skipped.clear();
    const std::optional<Plugins> plugins = loadAgreed();
    if (!plugins) {
        return;
    }
    m_session.apply(tr("Reload Plugins"), [&](Project& project) {
        for (const Plugin& plugin : *plugins) {
            adoptPlugin(project, plugin);
        }
    });
    Q_EMIT reported(plugins->empty() ? tr("No plugin was found to load.")
                                     : tr("The project is up to date with its plugins."));
}

std::optional<Plugins> PluginActions::loadForRun() {
    std::optional<Plugins> plugins = loadAgreed();
    if (plugins && !plugins->empty()) {
        if (const Problems problems = checkPlugins(resolveAi(m_session.project()), *plugins);
            !problems.empty()) {
            Q_EMIT failed(problems.front());
            return std::nullopt;
        }
    }
    return plugins;
}

std::optional<Plugins> PluginActions::loadAgreed() {
    std::vector<FilePath> libraries = m_allowed;
    for (const FilePath& listed : m_files.folder().empty()
                                      ? std::vector<FilePath>()
                                      : listedPlugins(m_session.project(), m_files.folder())) {
        const FilePath library = truePathOf(listed);
        const bool isOverridden =
            std::ranges::count(libraries, library.filename(), &FilePath::filename) > 0;
        // One that is not built yet leaves its scripts idle, which the log then says.
        if (std::error_code ignored; isOverridden || !exists(library, ignored)) {
            continue;
        }
        const Answer answer = isAgreed(library) ? Answer::Load : askAbout(library);
        if (answer == Answer::Cancel) {
            return std::nullopt;
        }
        if (answer == Answer::Load) {
            libraries.push_back(library);
        }
    }
    Plugins plugins;
    for (const FilePath& library : libraries) {
        Result<Plugin> plugin = Plugin::load(library);
        if (!plugin) {
            Q_EMIT failed(plugin.error());
            return std::nullopt;
        }
        plugins.push_back(std::move(*plugin));
    }
    return plugins;
}

PluginActions::Answer PluginActions::askAbout(const FilePath& library) {
    if (!m_asks || m_skipped.contains(library)) {
        return Answer::Skip;
    }
    Question question(m_window, tr("Load a Plugin"));
    question.setWords(tr("Load the plugin %1?").arg(toQt(toUtf8(library.filename()))),
                      tr("It is a program, and can do anything that you can on this computer. Load "
                         "it only if you trust where it came from. You will not be asked again "
                         "about this file:\n\n%1")
                          .arg(toQt(toUtf8(library))));
    const QPushButton* load = question.addButton(tr("&Load"), QMessageBox::AcceptRole);
    QPushButton* skip = question.addButton(tr("Go On &Without It"), QMessageBox::NoRole);
    QPushButton* cancel = question.addButton(QMessageBox::Cancel);
    const QPushButton* chosen = question.ask(skip, cancel);
    if (chosen == load) {
        rememberAgreement(library);
        return Answer::Load;
    }
    if (chosen == skip) {
        m_skipped.insert(library);
    }
    return chosen == skip ? Answer::Skip : Answer::Cancel;
}

void PluginActions::refresh() {
    m_add->setEnabled(!m_session.isRunning());
    m_reload->setEnabled(!m_session.isRunning());
}

} // namespace sandtable
