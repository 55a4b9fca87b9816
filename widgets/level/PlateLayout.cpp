#include "widgets/level/PlateLayout.h"

#include <algorithm>
#include <array>

namespace sandtable {

PlateLayout::PlateLayout(const QSizeF& view, std::vector<QRectF> taken)
    : m_view(view), m_taken(std::move(taken)) {}

std::optional<QRectF> PlateLayout::place(const QSizeF& plate, const QRectF& owner,
                                         bool prefersAbove, bool insists) {
    const QPointF across((owner.width() + plate.width()) / 2, 0);
    const QPointF behind(0, (owner.height() + plate.height()) / (prefersAbove ? -2 : 2));
    const QRectF centred(owner.center() - QPointF(plate.width(), plate.height()) / 2, plate);
    for (const QPointF& offset : std::array{behind, across, -across, -behind}) {
        const QRectF box = keptInView(centred.translated(offset));
        if (std::ranges::none_of(m_taken, [&](const QRectF& one) { return one.intersects(box); })) {
            return m_taken.emplace_back(box);
        }
    }
    if (insists) {
        return m_taken.emplace_back(keptInView(centred.translated(behind)));
    }
    return std::nullopt;
}

QRectF PlateLayout::keptInView(QRectF box) const {
    box.moveTo(std::max(std::min(box.left(), m_view.width() - box.width()), 0.0),
               std::max(std::min(box.top(), m_view.height() - box.height()), 0.0));
    return box;
}

} // namespace sandtable
