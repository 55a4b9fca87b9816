#pragma once

#include "widgets/scene3d/render/Batches.h"

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>

namespace sandtable {

/// Geometry and pictures on the graphics card, each kept for as long as anything else holds it.
class Uploads {
public:
    static constexpr int jointsAcross = 256;

    explicit Uploads(QOpenGLExtraFunctions& gl);

    void bindTexture(int unit, const QImage& image,
                     QOpenGLTexture::Filter enlarging = QOpenGLTexture::Linear);
    void bindJoints(int unit, const std::shared_ptr<const std::vector<JointRows>>& joints);
    void draw(const GeometryPointer& geometry, std::span<const PackedInstance> instances);
    void draw(std::span<const InkVertex> triangles);
    /// For a shader that makes its own three corners.
    void drawOneTriangle();

    /// Forgets what is no longer used. It gives the draw calls and triangles since it was last
    /// called.
    std::pair<int, std::size_t> endPicture();

private:
    struct Buffers {
        QOpenGLVertexArrayObject layout;
        QOpenGLBuffer vertices{QOpenGLBuffer::VertexBuffer};
        QOpenGLBuffer indices{QOpenGLBuffer::IndexBuffer};
    };
    struct Picture {
        QImage image;
        std::unique_ptr<QOpenGLTexture> texture;
    };

    void upload(const Geometry& geometry, Buffers& buffers);
    void describe(int location, int count, GLenum type, std::size_t stride, std::size_t offset,
                  int divisor = 0);
    void count(std::size_t triangles);

    QOpenGLExtraFunctions& m_gl;
    std::map<GeometryPointer, Buffers> m_geometry;
    std::map<qint64, Picture> m_pictures;
    std::map<std::shared_ptr<const std::vector<JointRows>>, std::unique_ptr<QOpenGLTexture>>
        m_joints;
    QOpenGLBuffer m_instances{QOpenGLBuffer::VertexBuffer};
    Buffers m_ink;
    QOpenGLVertexArrayObject m_noLayout;
    std::pair<int, std::size_t> m_drawn;
};

} // namespace sandtable
