#include "widgets/shell/StartingPoints.h"

#include "project/Templates.h"
#include "project/files/ProjectText.h"
#include "widgets/common/QtText.h"

#include <QCoreApplication>
#include <QDirIterator>

namespace sandtable {
namespace {

class StartingPointText {
    Q_DECLARE_TR_FUNCTIONS(StartingPoints)
};

QString describeSample(const QString& name, const Project& project) {
    const std::map<QString, QString> descriptions{
        {"stealth",
         StartingPointText::tr("Sneak past guards that see, hear and search as a team.")},
        {"rts",
         StartingPointText::tr("300 gatherers, queues at mines, a raid and a falling bridge.")},
        {"arena", StartingPointText::tr("Bots fight on two storeys, and plan their pickups.")},
        {"ghosts", StartingPointText::tr("Ghosts weigh their tasks to hunt a player in a maze.")},
        {"physics", StartingPointText::tr("Bodies, joints, triggers, spawners and scripts.")},
        {"steering",
         StartingPointText::tr("Chases, formations, a crowded door and 10,000 walkers.")},
        {"animation",
         StartingPointText::tr("People walk, run, turn and wave, by motion matching.")},
        {"flocking", StartingPointText::tr("Birds and sheep, to tune while they move.")},
        {"pathfinding",
         StartingPointText::tr("Storeys, doors, links and agents of several sizes.")}};
    const QString* description = findIn(descriptions, name);
    return description != nullptr ? *description
                                  : StartingPointText::tr("Levels: %1. Graphs: %2.")
                                        .arg(project.levels.size())
                                        .arg(project.graphs.size());
}

Project readEmbeddedSample(const QDir& folder) {
    Project project;
    QDirIterator files(folder.path(), QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        QFile file(files.next());
        const QString path = folder.relativeFilePath(file.fileName());
        // A read-me beside the settings is no part of the project.
        if ((!path.contains('/') && !path.endsWith(toQt(projectExtension))) ||
            !file.open(QIODevice::ReadOnly)) {
            continue;
        }
        if (const auto read =
                readProjectFile(project, path.toStdString(), file.readAll().toStdString());
            !read) {
            project.unreadable.push_back(read.error());
        }
    }
    return project;
}

} // namespace

std::vector<StartingPoint> templateStartingPoints() {
    return {{StartingPointText::tr("Starter room"),
             StartingPointText::tr("A player walks a room. Place a guard and press Play."),
             projectFromTemplate(defaultTemplate)},
            {StartingPointText::tr("Empty project"),
             StartingPointText::tr("Materials and actors, with nothing painted or wired."),
             projectFromTemplate(emptyTemplate)}};
}

std::vector<StartingPoint> sampleStartingPoints() {
    std::vector<StartingPoint> samples;
    for (const QFileInfo& entry : QDir(":/samples").entryInfoList(QDir::Dirs, QDir::Name)) {
        const QDir folder(entry.filePath());
        if (!folder.entryList({"*" + toQt(projectExtension)}).isEmpty()) {
            const Project project = readEmbeddedSample(folder);
            samples.push_back(
                {toQt(project.settings->name), describeSample(entry.fileName(), project), project});
        }
    }
    return samples;
}

} // namespace sandtable
