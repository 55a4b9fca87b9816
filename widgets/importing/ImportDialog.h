#pragma once

#include "base/Jobs.h"
#include "import/Import.h"

#include <QDialog>
#include <QThreadPool>

class QComboBox;
class QLabel;
class QListWidget;
class QProgressBar;
class QScrollArea;

namespace sandtable {

class ImportPreview;
class ValueEditor;

/// Shows what importing a file would do, with its options. It imports again, off the UI thread,
/// whenever one changes.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Project project, ImportRequest request, const Jobs& jobs, QWidget* parent);
    ImportDialog(const ImportDialog&) = delete;
    ImportDialog& operator=(const ImportDialog&) = delete;
    ~ImportDialog() override;

    /// Of the project that it was given, with the options as they are now. Null until it is ready.
    const Imported* imported() const { return m_isReady ? &m_imported : nullptr; }

private:
    void layOut();
    void start();
    void showResult(const Result<Imported>& result, const std::vector<ImportOption>& asked);
    void showOptions();
    void showReport(const std::vector<std::string>& summary, const Problems& problems);
    void listDocuments();
    void showDocument();

    Project m_project;
    ImportRequest m_request;
    Imported m_imported;
    bool m_isReady = false;
    std::shared_ptr<std::atomic<bool>> m_cancelled; ///< Of the latest attempt.
    std::vector<std::pair<FieldDescriptor, ValueEditor*>> m_editors;

    QLabel* m_format;
    QScrollArea* m_options;
    QComboBox* m_documents;
    ImportPreview* m_preview;
    QListWidget* m_report;
    QProgressBar* m_progress;
    QPushButton* m_accept = nullptr;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
