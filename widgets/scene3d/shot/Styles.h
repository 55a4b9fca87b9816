#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

/// A project's render materials. Each stays the same object until the project changes it.
class Styles {
public:
    Styles();

    void follow(const LevelScene& scene);

    /// The plain one for an id that names none.
    const StylePointer& of(const Id& renderMaterial) const;
    const StylePointer& plain() const { return m_plain; }
    /// It draws nothing but the line round what is selected.
    const StylePointer& selection() const { return m_selection; }
    /// One for each part of a mesh, which may be null. A part that has none, or with `replacesOwn`
    /// any part, gets `otherwise`.
    std::vector<StylePointer> ofMesh(const MeshAsset* mesh, const StylePointer& otherwise,
                                     bool replacesOwn = false) const;
    std::vector<StylePointer> ofMannequin(const StylePointer& body) const {
        return {body, m_visor};
    }
    /// By the id of the cells' material.
    const std::map<Id, CellStyles>& ofCells() const { return m_cells; }

private:
    StylePointer m_plain;
    StylePointer m_selection;
    StylePointer m_visor;
    std::map<Id, StylePointer> m_named;
    std::map<Id, CellStyles> m_cells;
    Cow<Settings> m_settings;
    std::map<Id, Cow<std::string>> m_assets;
};

} // namespace sandtable
