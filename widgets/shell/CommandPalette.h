#pragma once

#include <QFrame>
#include <QIcon>

#include <functional>

class QLabel;
class QLineEdit;
class QMenuBar;
class QTreeWidget;

namespace sandtable {

class Session;

struct PaletteEntry {
    QString name;
    QString place; ///< Its menu, or its kind of document.
    QString keys;
    QString help;
    QIcon icon;
    bool isEnabled = true;
    std::function<void()> run;
};

std::vector<PaletteEntry> commandEntries(const QMenuBar& bar);
/// Levels, graphs and archetypes. Running one selects it, and then calls `reveal`.
std::vector<PaletteEntry> documentEntries(Session& session, const std::function<void()>& reveal);

/// A pop-up that finds an entry from a few letters, and runs it. It deletes itself on closing.
class CommandPalette : public QFrame {
    Q_OBJECT

public:
    CommandPalette(std::vector<PaletteEntry> entries, QWidget& window);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listMatches();
    void describeCurrent();
    void runCurrent();
    /// Null if nothing matches.
    const PaletteEntry* current() const;

    std::vector<PaletteEntry> m_entries;
    std::vector<const PaletteEntry*> m_matches;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QLabel* m_help;
};

} // namespace sandtable
