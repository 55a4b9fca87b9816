#pragma once

#include "widgets/shell/StartingPoints.h"

#include <QAbstractButton>

namespace sandtable {

/// A button with a picture of a project's first level, its title and what it is about.
class ProjectCard : public QAbstractButton {
public:
    explicit ProjectCard(StartingPoint start);

    const Project& project() const { return m_start.project; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    StartingPoint m_start;
    QPixmap m_picture;
};

} // namespace sandtable
