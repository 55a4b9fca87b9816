#pragma once

#include "project/Objects.h"
#include "project/painting/CellSelection.h"

#include <QObject>

namespace sandtable {

/// What the palette, the layer list and the options have chosen for the tools. Whoever changes any
/// of it says so with a signal.
class ToolChoices : public QObject {
    Q_OBJECT

public:
    static constexpr int largestBrush = 256;

    Layer layer; ///< The one that is painted, so always one that holds cells.
    Id material;
    Ink::Kind terrainInk = Ink::Kind::Material;
    bool lowers = false; ///< With a raising ink.
    std::map<Ink::Kind, double> metres{
        {Ink::Kind::Raise, 0.5}, {Ink::Kind::Floor, 1.0}, {Ink::Kind::Wall, 1.0}};
    std::map<Id, Value> values; ///< By data layer.
    std::optional<Stamp> tiles; ///< For art layers.
    std::optional<Stamp> stamp; ///< In place of any of those.
    Id savedStamp;              ///< That `stamp` is, if any.

    int size = 1;
    bool isOutline = false;
    Mirror mirror = Mirror::None;
    bool slopesMeetFloors = true;
    double rise = 1.0; ///< Of ramps and stairs, unless they meet floors.
    double snap = 0.5; ///< In cells; 0 for none.

    ObjectKind placed = ObjectKind::Actor;
    Id source; ///< Its archetype, mesh or marker type.
    std::optional<CellSelection> selection;

    std::optional<CellRect> selectedCells() const {
        return selection ? std::optional(selection->cells()) : std::nullopt;
    }
    /// Null while an ink is painted with.
    Stamp* stampInUse();
    /// For the present layer, and so of its type, if that is a data layer.
    Value valueFor(const Project& project) const;
    Ink ink(const Project& project) const;

    // Each of these also asks for a tool that paints.
    void chooseLayer(const Layer& chosen);
    void chooseMaterial(const Id& chosen);
    void chooseHeights(Ink::Kind kind, bool downwards = false);
    void chooseTiles(Stamp chosen);
    void chooseStamp(Stamp chosen, const Id& saved = {});

    /// Replaces whatever the project no longer has.
    void keepValid(const Project& project, const Id& level, const Id& storey);

Q_SIGNALS:
    void changed();
    /// With `suitsRooms`, a room, a ramp or stairs can use it too.
    void paintChosen(bool suitsRooms);

private:
    void announcePaint(bool suitsRooms);
};

} // namespace sandtable
