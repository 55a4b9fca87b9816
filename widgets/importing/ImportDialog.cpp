#include "widgets/importing/ImportDialog.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/importing/ImportPreview.h"
#include "widgets/inspector/ValueEditor.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>

namespace sandtable {
namespace {

using Editor = std::pair<FieldDescriptor, ValueEditor*>;

/// As a main thread has. Importers recurse as deep as a file may nest.
constexpr unsigned workerStackBytes = 8U << 20U;

QString wordsOf(const Problem& problem) {
    const QString place =
        toQt(toUtf8(pathFromUtf8(problem.file).filename())) +
        (problem.line > 0 ? ImportDialog::tr(", line %1").arg(problem.line) : QString());
    return QString("%1 %2  (%3)").arg(toQt(problem.message), toQt(problem.fix), place).simplified();
}

ValueEditor* editorFor(const FieldDescriptor& field) {
    std::vector<ValueOption> choices;
    choices.reserve(field.choices.size());
    for (const std::string& choice : field.choices) {
        choices.push_back({toQt(choice), choice});
    }
    return field.type == FieldType::Choice ? makeOptionEditor(field, std::move(choices))
                                           : makeLiteralEditor(field);
}

} // namespace

ImportDialog::ImportDialog(Project project, ImportRequest request, const Jobs& jobs,
                           QWidget* parent)
    : QDialog(parent), m_project(std::move(project)), m_request(std::move(request)),
      m_format(plainLabel({}, "heading")), m_options(new QScrollArea), m_documents(new QComboBox),
      m_preview(new ImportPreview(jobs)), m_report(new QListWidget), m_progress(new QProgressBar) {
    setWindowTitle(tr("Import %1").arg(plainTitle(toQt(toUtf8(m_request.file.filename())))));
    m_worker.setMaxThreadCount(1);
    m_worker.setStackSize(workerStackBytes);
    layOut();
    m_preview->showText(tr("Reading the file…"));
    connect(m_documents, &QComboBox::activated, this, &ImportDialog::showDocument);
    start();
}

ImportDialog::~ImportDialog() {
    *m_cancelled = true;
    m_worker.clear();
}

void ImportDialog::layOut() {
    m_options->setWidgetResizable(true);
    m_options->setFrameShape(QFrame::NoFrame);
    m_options->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_options->setFixedWidth(330);
    m_documents->setAccessibleName(tr("What is previewed"));
    m_documents->setToolTip(tr("The level or the graph to look at."));
    m_documents->hide();
    m_report->setAccessibleName(tr("Import report"));
    m_report->setWordWrap(true);
    m_report->setIconSize({16, 16});
    m_report->setObjectName("framedList");
    m_report->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_report->setResizeMode(QListView::Adjust);
    m_progress->setRange(0, 0);
    m_progress->setAccessibleName(tr("Importing"));
    m_progress->setMaximumHeight(6);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(tr("&Import"), QDialogButtonBox::AcceptRole);
    m_accept->setDefault(true);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        finishTyping();
        if (m_isReady) {
            accept();
        }
    });

    auto* grid = new QGridLayout(this);
    grid->addWidget(m_format, 0, 0);
    grid->addWidget(m_documents, 0, 1);
    grid->addWidget(m_options, 1, 0);
    grid->addWidget(m_preview, 1, 1);
    grid->addWidget(m_report, 2, 0, 1, 2);
    grid->addWidget(m_progress, 3, 0);
    grid->addWidget(buttons, 3, 1);
    grid->setRowStretch(1, 5);
    grid->setRowStretch(2, 2);
    grid->setColumnStretch(1, 1);
    resize(1040, 700);
}

void ImportDialog::start() {
    if (m_cancelled) {
        *m_cancelled = true;
    }
    m_cancelled = std::make_shared<std::atomic<bool>>(false);
    m_isReady = false;
    m_accept->setEnabled(false);
    m_progress->show();
    m_worker.start(
        [this, project = m_project, request = m_request, cancelled = m_cancelled]() mutable {
            std::vector<ImportOption> asked;
            request.cancelled = cancelled.get();
            const Result<Imported> result = importFile(project, request, &asked);
            QMetaObject::invokeMethod(this, [this, cancelled, result, asked] {
                if (!*cancelled) {
                    showResult(result, asked);
                }
            });
        });
}

void ImportDialog::showResult(const Result<Imported>& result,
                              const std::vector<ImportOption>& asked) {
    m_progress->hide();
    m_isReady = result.has_value();
    m_accept->setEnabled(m_isReady);
    if (!result) {
        m_documents->hide();
        m_preview->showText(tr("This cannot be imported, and nothing has changed.\n\n%1")
                                .arg(wordsOf(result.error())));
        showReport({}, {result.error()});
        // Another choice may well mend it.
        m_imported.options = m_imported.options.empty() ? asked : m_imported.options;
        showOptions();
        return;
    }
    m_imported = *result;
    m_format->setText(toQt(m_imported.format));
    showOptions();
    showReport(m_imported.summary, m_imported.warnings);
    listDocuments();
    showDocument();
}

void ImportDialog::showOptions() {
    // Rebuilding them would take the focus from the one being used.
    if (m_options->widget() == nullptr ||
        !std::ranges::equal(m_editors, m_imported.options, {}, &Editor::first,
                            &ImportOption::field)) {
        auto* form = new QWidget;
        auto* rows = new QFormLayout(form);
        rows->setContentsMargins(0, 0, 8, 0);
        rows->setRowWrapPolicy(QFormLayout::WrapLongRows);
        m_editors.clear();
        for (const ImportOption& option : m_imported.options) {
            ValueEditor* editor = editorFor(option.field);
            QLabel* label = plainLabel(
                fontMetrics().elidedText(toQt(option.field.label), Qt::ElideMiddle, 160));
            label->setToolTip(plainTip(toQt(option.field.label) + '\n' + toQt(option.field.help)));
            editor->setToolTip(label->toolTip());
            editor->display(option.value);
            rows->addRow(label, editor);
            m_editors.emplace_back(option.field, editor);
            connect(editor, &ValueEditor::edited, this,
                    [this, id = option.field.id](const Value& value) {
                        m_request.options[id] = optionText(value);
                        start();
                    });
        }
        if (m_editors.empty() && m_isReady) {
            rows->addRow(plainLabel(tr("There is nothing to choose for this file.")));
        }
        m_options->setWidget(form);
    }
}

void ImportDialog::showReport(const std::vector<std::string>& summary, const Problems& problems) {
    m_report->clear();
    for (const Problem& problem : problems) {
        auto* item = new QListWidgetItem(iconOf(problem.severity), wordsOf(problem), m_report);
        item->setToolTip(plainTip(toQt(problem.toString())));
    }
    // A long summary would push the warnings out of sight.
    int row = summary.size() > 2 ? m_report->count() : 0;
    for (const std::string& line : summary) {
        m_report->insertItem(row++,
                             new QListWidgetItem(icon("succeeded", &Theme::success), toQt(line)));
    }
}

void ImportDialog::listDocuments() {
    const int chosen = std::max(m_documents->currentIndex(), 0);
    m_documents->clear();
    // These kinds come first, so a place in the box is one among the documents.
    for (const ObjectRef& document : m_imported.documents) {
        if (document.kind == ObjectKind::Level || document.kind == ObjectKind::Graph ||
            document.kind == ObjectKind::Clip) {
            m_documents->addItem(iconOf(document.kind),
                                 toQt(findName(m_imported.project, document).value_or("")));
        }
    }
    m_documents->setCurrentIndex(std::min(chosen, m_documents->count() - 1));
    m_documents->setVisible(m_documents->count() > 1);
}

void ImportDialog::showDocument() {
    if (m_documents->currentIndex() >= 0) {
        m_preview->showDocument(m_imported.project,
                                m_imported.documents.at(m_documents->currentIndex()));
    } else {
        m_preview->showText(
            tr("It has no level, graph or clip to show. The list below says what it adds."));
    }
}

} // namespace sandtable
