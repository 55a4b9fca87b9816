#pragma once

#include <QRectF>

#include <optional>
#include <vector>

namespace sandtable {

/// Finds places for actors' names that hide no other actor or name. The first to ask choose first.
class PlateLayout {
public:
    /// `taken` is what no plate should cover.
    PlateLayout(const QSizeF& view, std::vector<QRectF> taken);

    /// Beside `owner`, and moved into the view. Where there is no room, only one that `insists`
    /// gets a place.
    std::optional<QRectF> place(const QSizeF& plate, const QRectF& owner, bool prefersAbove,
                                bool insists);

private:
    QRectF keptInView(QRectF box) const;

    QSizeF m_view;
    std::vector<QRectF> m_taken;
};

} // namespace sandtable
