#pragma once

#include "widgets/level/LevelTools.h"

#include <QListWidget>

namespace sandtable {

/// The materials to paint and the archetypes to place.
class LevelPalette : public QListWidget {
    Q_OBJECT

public:
    LevelPalette(Session& session, LevelTools& tools, const LevelScene& scene);

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& dragged) const override;

private:
    void refresh();
    void addHeading(const QString& text);
    void showChoice();

    Session& m_session;
    LevelTools& m_tools;
    const LevelScene& m_scene;
    Cow<Settings> m_settings;
    Documents<Archetype> m_archetypes;
    std::map<int, ObjectRef> m_objectOfRow;
};

} // namespace sandtable
