#include "widgets/scene3d/render/Uploads.h"

namespace sandtable {
namespace {

template <class Items>
void fillBuffer(QOpenGLBuffer& buffer, const Items& items) {
    buffer.bind();
    buffer.allocate(items.data(), static_cast<int>(std::span(items).size_bytes()));
}

std::unique_ptr<QOpenGLTexture> makeTexture(const QImage& image) {
    constexpr int largest = 4096;
    const QImage pixels = image
                              .scaled(image.size().boundedTo({largest, largest}),
                                      Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                              .convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    auto texture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
    texture->setFormat(QOpenGLTexture::RGBA8_UNorm);
    texture->setSize(pixels.width(), pixels.height());
    texture->setMipLevels(texture->maximumMipLevels());
    texture->allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8);
    texture->setData(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8, pixels.constBits());
    texture->setMinificationFilter(QOpenGLTexture::LinearMipMapLinear);
    return texture;
}

} // namespace

Uploads::Uploads(QOpenGLExtraFunctions& gl) : m_gl(gl) {
    for (QOpenGLBuffer* buffer : {&m_instances, &m_ink.vertices}) {
        buffer->create();
        buffer->setUsagePattern(QOpenGLBuffer::StreamDraw);
    }
    m_noLayout.create();
    m_ink.layout.create();
    m_ink.layout.bind();
    m_ink.vertices.bind();
    describe(0, 4, GL_FLOAT, sizeof(InkVertex), offsetof(InkVertex, clip));
    describe(1, 4, GL_UNSIGNED_BYTE, sizeof(InkVertex), offsetof(InkVertex, colour));
    describe(2, 2, GL_FLOAT, sizeof(InkVertex), offsetof(InkVertex, within));
    describe(3, 3, GL_FLOAT, sizeof(InkVertex), offsetof(InkVertex, stroke));
}

void Uploads::describe(int location, int count, GLenum type, std::size_t stride, std::size_t offset,
                       int divisor) {
    m_gl.glEnableVertexAttribArray(location);
    m_gl.glVertexAttribPointer(location, count, type, GL_TRUE, static_cast<GLsizei>(stride),
                               std::bit_cast<const void*>(offset));
    m_gl.glVertexAttribDivisor(location, divisor);
}

void Uploads::upload(const Geometry& geometry, Buffers& buffers) {
    buffers.layout.create();
    buffers.vertices.create();
    buffers.indices.create();
    buffers.layout.bind();
    fillBuffer(buffers.indices, geometry.indices);
    fillBuffer(buffers.vertices, geometry.vertices);
    describe(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    describe(1, 3, GL_BYTE, sizeof(Vertex), offsetof(Vertex, normal));
    describe(2, 3, GL_BYTE, sizeof(Vertex), offsetof(Vertex, outward));
    describe(3, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
    describe(4, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
    describe(9, 4, GL_UNSIGNED_SHORT, sizeof(Vertex), offsetof(Vertex, joints));
    describe(10, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, weights));
    m_instances.bind();
    describe(5, 3, GL_FLOAT, sizeof(PackedInstance), offsetof(PackedInstance, position), 1);
    describe(6, 4, GL_FLOAT, sizeof(PackedInstance), offsetof(PackedInstance, rotation), 1);
    describe(7, 3, GL_FLOAT, sizeof(PackedInstance), offsetof(PackedInstance, scale), 1);
    describe(8, 4, GL_UNSIGNED_BYTE, sizeof(PackedInstance), offsetof(PackedInstance, colour), 1);
    describe(11, 1, GL_FLOAT, sizeof(PackedInstance), offsetof(PackedInstance, firstJoint), 1);
}

void Uploads::bindTexture(int unit, const QImage& image, QOpenGLTexture::Filter enlarging) {
    m_gl.glActiveTexture(GL_TEXTURE0 + unit);
    Picture& picture = m_pictures[image.cacheKey()];
    if (!picture.texture) {
        picture = {image, makeTexture(image)};
        picture.texture->setMagnificationFilter(enlarging);
    }
    picture.texture->bind();
}

void Uploads::bindJoints(int unit, const std::shared_ptr<const std::vector<JointRows>>& joints) {
    m_gl.glActiveTexture(GL_TEXTURE0 + unit);
    std::unique_ptr<QOpenGLTexture>& texture = m_joints[joints];
    if (!texture) {
        const int rows = (static_cast<int>(joints->size()) + jointsAcross - 1) / jointsAcross;
        std::vector<JointRows> padded = *joints;
        padded.resize(static_cast<std::size_t>(rows) * jointsAcross);
        texture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
        texture->setFormat(QOpenGLTexture::RGBA32F);
        texture->setSize(3 * jointsAcross, rows);
        texture->allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::Float32);
        texture->setData(QOpenGLTexture::RGBA, QOpenGLTexture::Float32,
                         std::as_const(padded).data());
        texture->setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    }
    texture->bind();
}

void Uploads::draw(const GeometryPointer& geometry, std::span<const PackedInstance> instances) {
    const auto [entry, isNew] = m_geometry.try_emplace(geometry);
    if (isNew) {
        upload(*geometry, entry->second);
    }
    entry->second.layout.bind();
    fillBuffer(m_instances, instances);
    m_gl.glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(geometry->indices.size()),
                                 GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(instances.size()));
    count(instances.size() * geometry->indices.size() / 3);
}

void Uploads::draw(std::span<const InkVertex> triangles) {
    m_ink.layout.bind();
    fillBuffer(m_ink.vertices, triangles);
    m_gl.glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(triangles.size()));
    count(triangles.size() / 3);
}

void Uploads::drawOneTriangle() {
    m_noLayout.bind();
    m_gl.glDrawArrays(GL_TRIANGLES, 0, 3);
    count(1);
}

void Uploads::count(std::size_t triangles) {
    ++m_drawn.first;
    m_drawn.second += triangles;
}

std::pair<int, std::size_t> Uploads::endPicture() {
    std::erase_if(m_geometry, [](const auto& entry) { return entry.first.use_count() == 1; });
    std::erase_if(m_pictures, [](const auto& entry) { return entry.second.image.isDetached(); });
    m_joints.clear();
    return std::exchange(m_drawn, {});
}

} // namespace sandtable
