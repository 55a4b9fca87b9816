#pragma once

#include <QTextBrowser>

namespace sandtable {

/// Shows the pages of docs/, which are compiled in.
class ManualPage : public QTextBrowser {
    Q_OBJECT

public:
    ManualPage();

    /// As `topicOf` gives it.
    void showTopic(const QString& topic);
    /// The heading that the latest link led to. Empty if it named none, or one that is not there.
    const QString& headingShown() const { return m_heading; }
    void backward() override;
    void forward() override;

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override;
    void changeEvent(QEvent* event) override;

private:
    void turnTo(const QUrl& url, const std::function<void()>& load);
    void dress();
    void dressPictures(const QTextBlock& block);
    void scrollToHeading(const QString& anchor);

    QString m_heading;
};

} // namespace sandtable
