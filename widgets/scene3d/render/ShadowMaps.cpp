#include "widgets/scene3d/render/ShadowMaps.h"

namespace sandtable {

ShadowMaps::ShadowMaps(QOpenGLExtraFunctions& gl) : m_gl(gl) {
    gl.glGenFramebuffers(1, &m_framebuffer);
}

ShadowMaps::~ShadowMaps() {
    m_gl.glDeleteFramebuffers(1, &m_framebuffer);
}

void ShadowMaps::resize(int side) {
    m_tiles.clear();
    m_texture.destroy();
    m_texture.setFormat(QOpenGLTexture::D32F);
    m_texture.setSize(side, side);
    m_texture.allocateStorage(QOpenGLTexture::Depth, QOpenGLTexture::Float32);
    m_texture.setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    m_texture.setWrapMode(QOpenGLTexture::ClampToEdge);
    m_texture.setComparisonMode(QOpenGLTexture::CompareRefToTexture);
    m_texture.setComparisonFunction(QOpenGLTexture::CompareLessEqual);
    m_gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                                m_texture.textureId(), 0);
    const GLenum none = GL_NONE;
    m_gl.glDrawBuffers(1, &none);
    m_gl.glReadBuffer(none);
}

void ShadowMaps::update(const Lighting& lighting, const Batches& batches, const Vec3& origin,
                        const std::function<void(const Mat4&, const std::vector<Draw>&)>& draw) {
    m_gl.glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer);
    if (!m_texture.isCreated() || m_texture.width() != lighting.mapSide) {
        resize(lighting.mapSide);
    }
    // Nothing may be read while it is drawn into.
    m_texture.release(0);
    Tiles before = std::exchange(m_tiles, {});
    if (std::exchange(m_origin, origin) != origin) {
        before.clear();
    }
    m_gl.glEnable(GL_SCISSOR_TEST);
    m_gl.glEnable(GL_POLYGON_OFFSET_FILL);
    m_gl.glPolygonOffset(1.5F, 4.0F);
    for (const auto& [toClip, area] : lighting.views) {
        const std::pair corner(area.x(), area.y());
        Tile& tile = m_tiles[corner];
        tile = {toClip, batches.within(Frustum(toClip), Batches::Purpose::Shadows)};
        if (const auto old = before.find(corner);
            old != before.end() && old->second.toClip == toClip &&
            std::ranges::equal(old->second.draws, tile.draws, &Draw::castsTheShadowOf)) {
            continue;
        }
        m_gl.glViewport(area.x(), area.y(), area.width(), area.height());
        m_gl.glScissor(area.x(), area.y(), area.width(), area.height());
        m_gl.glClear(GL_DEPTH_BUFFER_BIT);
        draw(toClip, tile.draws);
    }
    m_gl.glDisable(GL_POLYGON_OFFSET_FILL);
    m_gl.glDisable(GL_SCISSOR_TEST);
}

} // namespace sandtable
