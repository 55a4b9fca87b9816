#include "widgets/manual/ManualPage.h"

#include "widgets/common/Theme.h"
#include "widgets/manual/Topics.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QFile>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>
#include <QToolTip>

namespace sandtable {
namespace {

constexpr int manualPictureWidth = 800;
constexpr int dressedMark = 1; ///< On the first block, until another page is loaded.

void dressTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderBrush(Theme::current().border);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setCellPadding(5);
    format.setTopMargin(8);
    format.setBottomMargin(8);
    table.setFormat(format);
}

QTextBlockFormat dressed(QTextBlockFormat format) {
    if (format.headingLevel() > 0) {
        format.setTopMargin(20);
        format.setBottomMargin(6);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(Theme::current().raised);
        format.setTopMargin(0);
        format.setBottomMargin(0);
    }
    return format;
}

} // namespace

ManualPage::ManualPage() {
    setAccessibleName(tr("Manual page"));
    setOpenExternalLinks(true);
    setFrameShape(QFrame::NoFrame);
    QFont larger = font();
    larger.setPointSizeF(larger.pointSizeF() + 1);
    setFont(larger);
    document()->setDocumentMargin(20);
    // Back and Forward load a page without doSetSource.
    connect(this, &QTextBrowser::sourceChanged, this, [this] {
        if (document()->begin().userState() != dressedMark) {
            dress();
        }
        document()->setLayoutEnabled(true);
    });
}

void ManualPage::showTopic(const QString& topic) {
    setSource(QUrl("qrc:/docs/" + topic));
}

void ManualPage::doSetSource(const QUrl& url, QTextDocument::ResourceType type) {
    if (const QString path = source().resolved(url).path(); !QFile::exists(':' + path)) {
        QToolTip::showText(QCursor::pos(), tr("It is in the source tree, as %1").arg(path.mid(1)),
                           this);
        return;
    }
    turnTo(url, [&] { QTextBrowser::doSetSource(url, type); });
    scrollToHeading(url.fragment());
}

void ManualPage::backward() {
    turnTo(historyUrl(-1), [this] { QTextBrowser::backward(); });
}

void ManualPage::forward() {
    turnTo(historyUrl(1), [this] { QTextBrowser::forward(); });
}

// Qt would lay the page out again after each cell of each table, which takes seconds.
void ManualPage::turnTo(const QUrl& url, const std::function<void()>& load) {
    if (!url.isEmpty() && source().resolved(url).path() != source().path()) {
        document()->setLayoutEnabled(false);
    }
    load();
    document()->setLayoutEnabled(true);
}

void ManualPage::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        dress();
    }
}

void ManualPage::dress() {
    // Or the browser takes the page for edited, and loads it again for every heading.
    const QSignalBlocker unseen(document());
    QTextCursor all(document());
    all.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor(block).setBlockFormat(dressed(block.blockFormat()));
        dressPictures(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            dressTable(*table);
        }
    }
    all.endEditBlock();
    document()->begin().setUserState(dressedMark);
}

// The document would scale them with no smoothing, which makes their text unreadable.
void ManualPage::dressPictures(const QTextBlock& block) {
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        if (!range.format.isImageFormat()) {
            continue;
        }
        const QString name = range.format.toImageFormat().name();
        const QImage whole(":/docs/" + name);
        const int width = std::min(whole.width(), manualPictureWidth);
        QImage picture =
            whole.scaledToWidth(qRound(width * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        document()->addResource(QTextDocument::ImageResource, document()->baseUrl().resolved(name),
                                picture);
    }
}

// Qt gives the headings of Markdown no anchors.
void ManualPage::scrollToHeading(const QString& anchor) {
    m_heading.clear();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor) {
            m_heading = block.text();
            const QRectF place = document()->documentLayout()->blockBoundingRect(block);
            // Asking for the size finishes the layout, without which the bar is too short.
            verticalScrollBar()->setMaximum(qRound(document()->size().height()) -
                                            viewport()->height());
            verticalScrollBar()->setValue(qRound(place.top()) - 8);
            return;
        }
    }
}

} // namespace sandtable
