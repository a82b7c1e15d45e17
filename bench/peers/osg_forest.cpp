// The work of features/forest.cpp: a grid of groups, in which each tree is a transform over one shared LOD node with
// the same meshes nearby and a billboard from the same distance on. Nothing sways or fades.
#include <osg/AlphaFunc>
#include <osg/Billboard>
#include <osg/Geometry>
#include <osg/LOD>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/Texture2D>

#include "forest.h"
#include "osg_stage.h"

namespace {

template <class T>
void read(std::istream& file, T* values, size_t count = 1) {
    if (file.read(reinterpret_cast<char*>(values), count * sizeof(T))) return;
    std::fprintf(stderr, "%s is missing; diorama-bench-forest writes it\n", forest::tree_file);
    std::exit(1);
}

osg::Geometry* read_part(std::istream& file, float cutoff) {
    forest::Part part;
    read(file, &part);
    std::vector<forest::Vertex> vertices(part.vertices);
    read(file, vertices.data(), vertices.size());
    auto *positions = new osg::Vec3Array, *normals = new osg::Vec3Array, *colors = new osg::Vec3Array;
    auto* uvs = new osg::Vec2Array;
    for (const auto& [p, n, c, uv] : vertices) {
        positions->push_back({p[0], p[1], p[2]});
        normals->push_back({n[0], n[1], n[2]});
        colors->push_back({c[0], c[1], c[2]});
        uvs->push_back({uv[0], uv[1]});
    }
    auto* indices = new osg::DrawElementsUInt(GL_TRIANGLES, part.indices);
    read(file, &indices->front(), part.indices);
    auto* image = new osg::Image;
    image->allocateImage(part.width, part.height, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    read(file, image->data(), size_t{4} * part.width * part.height);

    auto* geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(positions);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    geometry->setColorArray(colors, osg::Array::BIND_PER_VERTEX);
    geometry->setTexCoordArray(0, uvs);
    geometry->addPrimitiveSet(indices);
    auto* texture = new osg::Texture2D(image);
    texture->setResizeNonPowerOfTwoHint(false);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    osg::StateSet* state = geometry->getOrCreateStateSet();
    state->setTextureAttributeAndModes(0, texture);
    if (cutoff > 0) {
        state->setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GEQUAL, cutoff));
        state->setMode(GL_CULL_FACE, osg::StateAttribute::OFF);
    }
    return geometry;
}

}  // namespace

int main(int argc, char** argv) {
    std::ifstream file(forest::tree_file, std::ios::binary);
    float range = 0;
    read(file, &range);
    auto* meshes = new osg::Geode;
    meshes->addDrawable(read_part(file, 0));
    meshes->addDrawable(read_part(file, 0.5F));
    auto* billboard = new osg::Billboard;
    billboard->setAxis(osg::Y_AXIS);
    billboard->setNormal(osg::Z_AXIS);
    billboard->addDrawable(read_part(file, 0.4F));
    auto* tree = new osg::LOD;
    tree->addChild(meshes, 0, range);
    tree->addChild(billboard, range, 1e9F);

    Stage stage;
    constexpr int side = 20;
    for (int cell = 0; cell < side * side; ++cell) stage.root->addChild(new osg::Group);
    const auto cell_of = [](float meters) { return std::min(int((meters / forest::half + 1) * side / 2), side - 1); };
    for (const forest::Place& place : forest::places()) {
        auto* transform =
            new osg::MatrixTransform(osg::Matrix::scale(place.scale, place.scale, place.scale) *
                                     osg::Matrix::rotate(osg::DegreesToRadians(place.turn_degrees), osg::Y_AXIS) *
                                     osg::Matrix::translate(place.x, 0, place.z));
        transform->setDataVariance(osg::Object::STATIC);
        transform->addChild(tree);
        stage.root->getChild(cell_of(place.z) * side + cell_of(place.x))->asGroup()->addChild(transform);
    }
    auto* material = new osg::Material;
    material->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
    stage.root->getOrCreateStateSet()->setAttribute(material);
    stage.root->getOrCreateStateSet()->setMode(GL_RESCALE_NORMAL, osg::StateAttribute::ON);
    stage.open(forest::far_plane);
    std::_Exit(forest::run(argc, argv, [&](bench::Vec3 eye, bench::Vec3 target) {
        stage.viewer.getCamera()->setViewMatrixAsLookAt(convert(eye), convert(target), osg::Y_AXIS);
        stage.viewer.frame();
    }));
}
