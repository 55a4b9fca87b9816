#include "project/edits/Renaming.h"
#include "tests/gui/Watching.h"

#include <QtWidgets>

namespace sandtable {
namespace {

/// Each part of it is something that Qt would take for markup.
const QString markedUpName = "<i>zq</i> &zy %1";

/// Adds `text` to `faults` if it holds the name, and would not show it as it is.
class TextJudge {
public:
    QStringList faults;
    int sightings = 0;

    void plain(const QString& text) {
        sightings += text.contains("zq") ? 1 : 0;
        if (text.contains("zy ") && !text.contains("zy %1") && !text.contains(QChar(0x2026))) {
            faults << "substituted: " + text;
        }
    }
    void maybeRich(const QString& text, Qt::TextFormat format = Qt::AutoText) {
        plain(text);
        const bool isRich =
            format == Qt::AutoText ? Qt::mightBeRichText(text) : format != Qt::PlainText;
        if (isRich && text.contains("<i>zq")) {
            faults << "read as HTML: " + text;
        }
    }
    void withMnemonic(const QString& text) {
        plain(text);
        if (text.contains(" &zy")) {
            faults << "read as a key: " + text;
        }
    }

    void widget(const QWidget& shown) {
        maybeRich(shown.toolTip());
        if (const auto* label = qobject_cast<const QLabel*>(&shown)) {
            maybeRich(label->text(), label->textFormat());
            withMnemonic(label->buddy() != nullptr ? label->text() : QString());
        } else if (const auto* button = qobject_cast<const QAbstractButton*>(&shown)) {
            withMnemonic(button->text());
        } else if (const auto* tabs = qobject_cast<const QTabBar*>(&shown)) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                withMnemonic(tabs->tabText(tab));
                maybeRich(tabs->tabToolTip(tab));
            }
        } else if (const auto* view = qobject_cast<const QAbstractItemView*>(&shown)) {
            rows(*view->model(), {});
        }
        for (const QAction* action : shown.actions()) {
            withMnemonic(action->text());
            maybeRich(action->toolTip());
        }
    }

private:
    void rows(const QAbstractItemModel& model, const QModelIndex& parent) {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            for (int column = 0; column < model.columnCount(parent); ++column) {
                plain(model.index(row, column, parent).data().toString());
                maybeRich(model.index(row, column, parent).data(Qt::ToolTipRole).toString());
            }
            rows(model, model.index(row, 0, parent));
        }
    }
};

Project withEveryNameMarkedUp(Project project) {
    int number = 0;
    for (const ObjectRef& object : listAllObjects(project)) {
        if (!isKeyKind(object.kind) && object.kind != ObjectKind::DataLayer) {
            renameObject(project, object,
                         markedUpName.toStdString() + " " + std::to_string(++number));
        }
    }
    return project;
}

} // namespace

class UsersTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theJudgeFindsEachKindOfFault() {
        TextJudge judge;
        judge.widget(QLabel(markedUpName));
        judge.widget(QPushButton(markedUpName));
        judge.plain(QString("%1 %2").arg(markedUpName).arg(7));
        QCOMPARE(judge.faults.size(), 3);
    }

    void namesStayTextInEveryLabelButtonMenuAndTooltip_data() {
        QTest::addColumn<QString>("sample");
        for (const char* sample : {"stealth", "rts", "arena", "physics", "animation"}) {
            QTest::newRow(sample) << sample;
        }
    }
    void namesStayTextInEveryLabelButtonMenuAndTooltip() {
        QFETCH(QString, sample);
        Designer designer;
        Session& session = designer.window.session();
        designer.window.files().startFrom(withEveryNameMarkedUp(loadSample(sample)));
        designer.settle();
        TextJudge judge;
        const auto look = [&] {
            QApplication::processEvents();
            for (const QWidget* widget : designer.window.findChildren<QWidget*>()) {
                judge.widget(*widget);
            }
        };
        std::set<ObjectKind> seen;
        for (const ObjectRef& object : listAllObjects(designer.project())) {
            if (seen.insert(object.kind).second) {
                session.select(object);
                look();
            }
        }
        session.select(
            listObjects(designer.project(), ObjectKind::Actor, session.shownLevel()).at(0));
        if (designer.window.compiler().latest().bundle()) {
            runUntil(designer, 30);
            look();
        }
        session.apply("Rename " + markedUpName, [&](Project& project) {
            renameObject(project, session.selection().value_or(ObjectRef()), "Plain");
        });
        look();
        judge.faults.removeDuplicates();
        QCOMPARE(judge.faults.join('\n'), "");
        QVERIFY(judge.sightings > 100);
    }
};

SANDTABLE_TEST(UsersTextTest);

} // namespace sandtable

#include "UsersTextTest.moc"
