#pragma once

#include "widgets/level/LevelTools.h"

#include <QListWidget>

namespace sandtable {

/// What there is to paint on the terrain, and to place.
class LevelPalette : public QListWidget {
    Q_OBJECT

public:
    LevelPalette(LevelView& view, LevelTools& tools);

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& dragged) const override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Offer {
        std::function<void()> choose;
        std::function<bool()> isChosen;
        std::optional<ObjectRef> object; ///< What a double click inspects.
    };

    void refresh();
    void addHeading(const QString& text);
    void add(const QIcon& picture, const QString& name, const QString& help, Offer offer);
    Offer toPlace(ObjectKind kind, const std::optional<ObjectRef>& source) const;
    void addPaints();
    void addObjects();
    void addStamps();
    void shareWidth();
    void showChoice();

    Session& m_session;
    LevelTools& m_tools;
    ToolChoices& m_choices;
    const LevelScene& m_scene;
    Project m_listed;              ///< Without its levels and graphs.
    std::map<int, Offer> m_offers; ///< By row.
};

} // namespace sandtable
