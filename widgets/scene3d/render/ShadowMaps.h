#pragma once

#include "widgets/scene3d/render/Lighting.h"
#include "widgets/scene3d/render/Uploads.h"

namespace sandtable {

/// The texture of depths that `Lighting` lays out. A tile is drawn again only if what it shows has
/// changed.
class ShadowMaps {
public:
    explicit ShadowMaps(QOpenGLExtraFunctions& gl);
    ShadowMaps(const ShadowMaps&) = delete;
    ShadowMaps& operator=(const ShadowMaps&) = delete;
    ~ShadowMaps();

    /// `draw` is called with the tile bound and cleared. `origin` is what instances are measured
    /// from.
    void update(const Lighting& lighting, const Batches& batches, const Vec3& origin,
                const std::function<void(const Mat4& toClip, const std::vector<Draw>&)>& draw);
    void bind(int unit) { m_texture.bind(unit); }

private:
    struct Tile {
        Mat4 toClip{};
        std::vector<Draw> draws;
    };
    using Tiles = std::map<std::pair<int, int>, Tile>;

    void resize(int side);

    QOpenGLExtraFunctions& m_gl;
    QOpenGLTexture m_texture{QOpenGLTexture::Target2D};
    GLuint m_framebuffer = 0;
    Vec3 m_origin{};
    Tiles m_tiles;
};

} // namespace sandtable
