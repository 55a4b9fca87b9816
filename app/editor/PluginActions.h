#pragma once

#include "app/editor/FileActions.h"
#include "sim/plugins/Plugin.h"

#include <set>

namespace sandtable {

/// Adds plugins to the project, and loads them once the designer has agreed to each.
class PluginActions : public QObject {
    Q_OBJECT

public:
    PluginActions(QWidget& window, Session& session, FileActions& files);

    QList<QAction*> actions() const { return {m_add, m_reload}; }

    /// For one that the command line names. It is used whether or not the project lists it.
    void allow(const FilePath& library);
    /// Loads them afresh. Nothing, after saying why, if the run should not start.
    std::optional<Plugins> loadForRun();
    /// Without a question, those that have not been agreed to are left out.
    void setAsking(bool asks) { m_asks = asks; }

    /// As choosing the file does, which counts as agreeing.
    void add(const FilePath& library);

Q_SIGNALS:
    void reported(const QString& message);
    void failed(const sandtable::Problem& problem);

private:
    enum class Answer : std::uint8_t { Load, Skip, Cancel };

    void askToAdd();
    void reload();
    std::optional<Plugins> loadAgreed();
    Answer askAbout(const FilePath& library);
    void refresh();

    QWidget& m_window;
    Session& m_session;
    FileActions& m_files;
    QAction* m_add;
    QAction* m_reload;
    std::vector<FilePath> m_allowed;
    std::set<FilePath> m_skipped; ///< Until another project is opened.
    bool m_asks = true;
};

} // namespace sandtable
