#pragma once

#include "widgets/scene3d/shot/Drapes.h"
#include "widgets/scene3d/shot/Puppets.h"
#include "widgets/scene3d/shot/Styles.h"

namespace sandtable {

/// Turns a level scene into what a shot draws of it: all but the overlays.
class Staging {
public:
    /// `shot` has its camera and its cutaway. `painted` is the layer that is being worked on.
    void fill(Shot& shot, const LevelScene& scene, const Layer& painted);

private:
    Styles m_styles;
    Drapes m_drapes;
    Puppets m_puppets;
};

} // namespace sandtable
