#include "base/JsonText.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/ProjectText.h"
#include "tests/support/ForeignFiles.h"
#include "tests/support/MotionFiles.h"

#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStringEncoder>

#include <locale>

namespace sandtable {
namespace {

const std::vector<std::pair<QString, std::string>> sources{
    {"a.tmx", yardTmx},
    {"a.ldtk", yardLdtk},
    {"a.obj", storeysObj},
    {"a.bvh", legBvh},
    {"a.xml", crateXml},
    {"a.xml", treeXml(R"(<Go name="Café" speed="0.5" _failureIf="fuel &lt; 0.25"/>)")}};

ProjectText filesFrom(const QString& name, const std::string& bytes) {
    Importing importing;
    importing.folder.write("tiles.png", pngHeader(64, 32));
    importing.bringIn(name, bytes);
    importing.project.imports.clear();
    return writeProject(importing.project);
}

std::string encoded(const QString& text, QStringConverter::Encoding encoding, bool hasMark) {
    return QByteArray(QStringEncoder(encoding, hasMark ? QStringConverter::Flag::WriteBom
                                                       : QStringConverter::Flag::Default)(text))
        .toStdString();
}

std::vector<std::string> formsAsSaved(const std::string& bytes) {
    const QString text = QString::fromStdString(bytes);
    return {encoded(text, QStringConverter::Utf8, true),
            encoded(text, QStringConverter::Utf16LE, true),
            encoded(text, QStringConverter::Utf16BE, true),
            QString(text).replace("\n", "\r\n").toStdString(),
            ("\n \n" + QString(text).replace("\n", "\n\n")).toStdString(),
            text.trimmed().toStdString()};
}

} // namespace

class AsPeopleSaveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void encodingsAndLineEndingsChangeNothing() {
        for (const auto& [name, bytes] : sources) {
            const ProjectText clean = filesFrom(name, bytes);
            std::vector<std::string> forms = formsAsSaved(bytes);
            forms.push_back(
                encoded(QString::fromStdString(bytes), QStringConverter::Latin1, false));
            forms.push_back(
                encoded(QString::fromStdString(bytes), QStringConverter::Utf16LE, false));
            for (const std::string& form : forms) {
                QVERIFY2(filesFrom(name, form) == clean, form.c_str());
            }
            QVERIFY(filesFrom(name.left(2) + name.mid(2).toUpper(), bytes) == clean);
        }
    }

    void aDecimalCommaInAFileIsAPoint() {
        QVERIFY(
            filesFrom("a.bvh", QString::fromStdString(legBvh).replace('.', ',').toStdString()) ==
            filesFrom("a.bvh", legBvh));
        QVERIFY(filesFrom("a.obj",
                          QString::fromStdString(storeysObj).replace('.', ',').toStdString()) ==
                filesFrom("a.obj", storeysObj));
        QVERIFY(filesFrom("a.tmx", with(with(yardTmx, "24.5", "24,5"), "2.5", "2,5")) ==
                filesFrom("a.tmx", yardTmx));
        QVERIFY(filesFrom("a.xml", with(crateXml, "0.5\"/>", "0,5\"/>")) ==
                filesFrom("a.xml", crateXml));
    }

    void aLocaleWithDecimalCommasChangesNothing() {
        std::vector<ProjectText> clean;
        clean.reserve(sources.size());
        for (const auto& [name, bytes] : sources) {
            clean.push_back(filesFrom(name, bytes));
        }
        const std::string exported = exportOf(loadWarehouse());
        const Scratch locales;
        QCOMPARE(QProcess::execute("localedef",
                                   {"-i", "de_DE", "-f", "UTF-8", locales.path("de_DE.UTF-8")}),
                 0);
        qputenv("LOCPATH", locales.path().toUtf8());
        const auto restore =
            qScopeGuard([before = std::locale::global(std::locale("de_DE.UTF-8"))] {
                std::locale::global(before);
            });
        QCOMPARE(std::to_string(0.5).substr(0, 3), "0,5");
        for (std::size_t index = 0; index < sources.size(); ++index) {
            QVERIFY(filesFrom(sources[index].first, sources[index].second) == clean[index]);
        }
        QCOMPARE(exportOf(loadWarehouse()), exported);
    }

    void aPathIsFoundWithEitherSlashInAnyCaseAndFormOfAccent() {
        for (const char* path : {"my art/tuilés.png", "my art\\tuilés.png", "./My Art/TUILÉS.PNG",
                                 "my art/tuile\xcc\x81s.png", "C:\\Users\\Sam\\my art\\tuilés.png",
                                 "//studio/share/my art/tuilés.png", "../maps/my art/tuilés.png"}) {
            Importing importing;
            importing.folder.write("maps/my art/tuilés.png", pngHeader(64, 32));
            importing.bringIn("maps/a.tmx", with(yardTmx, "tiles.png", path));
            QCOMPARE(importing.warnings(), "");
            QVERIFY(importing.project.assets.contains(Id("tuiles.png")));
        }
    }

    void aNameFromAFileNeverChoosesAPath() {
        for (const std::string name :
             {"../../escape", "/tmp/escape", "..\\..\\escape", "con", "日本語", ".", "a:b*c"}) {
            Importing importing;
            importing.folder.write("secret.txt", "not a picture");
            importing.bringIn("a.ldtk", with(with(with(yardLdtk, "\"Yard\"", toOneLine(name)),
                                                  "\"Sheet\"", toOneLine(name)),
                                             "tiles.png", "secret.txt"));
            QCOMPARE(importing.level().name, name);
            importing.bringIn("a.xml", with(treeXml("<A/>"), "Main", name));
            QVERIFY(importing.project.assets.empty());
            for (const auto& [path, bytes] : writeProject(importing.project)) {
                QVERIFY2(QRegularExpression(R"(^([a-z]+/)?[a-z0-9-]+\.[a-z]+$)")
                             .match(QString::fromStdString(path))
                             .hasMatch(),
                         path.c_str());
            }
            QCOMPARE(importing.errors(), "");
        }
    }

    void anEditedRecordCannotChooseOneEither() {
        Importing importing;
        importing.bringIn("a.tmx", yardTmx);
        ImportRecord& record = importing.project.imports.begin()->second.edit();
        record.ids = Json::object({{"level|.|", "../../escape"}});
        importing.bringIn("a.tmx", yardTmx);
        QCOMPARE(importing.levelId().text(), "a-2");
    }

    void ourOwnFilesOpenHoweverTheyWereSavedAndAreSavedInPlace() {
        const Scratch clean;
        clean.copyWarehouse();
        const ProjectText wanted = writeProject(loadWarehouse());
        for (std::size_t form = 0; form < formsAsSaved("").size(); ++form) {
            const Scratch folder;
            for (const auto& [path, bytes] : clean.contents()) {
                const QString spelled = QString::fromStdString(path)
                                            .replace("levels/", "Levels/")
                                            .replace(".json", ".JSON")
                                            .replace(".sandtable", ".SandTable");
                folder.write("ma clé/" + spelled, formsAsSaved(bytes)[form]);
            }
            StoredProject stored = loadProject(folder.file("ma clé")).value();
            Project project = stored.project;
            project.fileName = "stealth.sandtable";
            QVERIFY(writeProject(project) == wanted);
            project = stored.project;
            renameObject(project, listObjects(project, ObjectKind::Level).front(), "Renamed");
            QVERIFY(changedOutside(project, stored).empty() && saveProject(project, stored));
            QCOMPARE(folder.contents().size(), clean.contents().size());
            QVERIFY(loadProject(folder.file("ma clé")).value().project == project);
        }
    }
};

SANDTABLE_TEST(AsPeopleSaveTest);

} // namespace sandtable

#include "AsPeopleSaveTest.moc"
