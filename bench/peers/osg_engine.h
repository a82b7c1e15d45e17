// OpenSceneGraph 3.6: shared geometry in vertex buffers, shared state sets, a grid of groups for culling.
#pragma once

#include <map>
#include <osg/Geometry>
#include <osg/KdTree>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgUtil/LineSegmentIntersector>

#include "osg_stage.h"

inline osg::Material* make_material(bench::Vec3 color) {
    auto* material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT, {convert(color), 1});
    material->setAmbient(osg::Material::FRONT, {convert(color), 1});
    return material;
}

inline osg::Geometry* make_shape(const bench::Mesh& mesh, osg::Material* material) {
    auto* shape = new osg::Geometry;
    shape->setVertexArray(
        new osg::Vec3Array(mesh.positions.size(), reinterpret_cast<const osg::Vec3*>(mesh.positions.data())));
    shape->setNormalArray(
        new osg::Vec3Array(mesh.normals.size(), reinterpret_cast<const osg::Vec3*>(mesh.normals.data())),
        osg::Array::BIND_PER_VERTEX);
    shape->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, mesh.indices.begin(), mesh.indices.end()));
    shape->setUseDisplayList(false);
    shape->setUseVertexBufferObjects(true);
    shape->getOrCreateStateSet()->setAttribute(material);
    return shape;
}

struct Osg : bench::Engine, Stage {
    osg::ref_ptr<osg::Geometry> shapes[bench::mesh_count][bench::material_count];
    std::map<std::array<int, 3>, osg::Group*> cells;
    std::vector<osg::MatrixTransform*> nodes;

    void start(const std::vector<bench::Mesh>& meshes, size_t count, float far_plane) override {
        nodes.resize(count);
        for (int m = 0; m < bench::material_count; ++m) {
            osg::Material* material = make_material(bench::color(m));
            for (int s = 0; s < bench::mesh_count; ++s) {
                osg::Geometry* shape = make_shape(meshes[s], material);
                osg::ref_ptr ray_index = new osg::KdTreeBuilder;
                shape->accept(*ray_index);
                shapes[s][m] = shape;
            }
        }
        open(far_plane);
    }

    osg::Group* cell(bench::Vec3 at, int size) {
        if (size > 1024) return root;
        osg::Group*& group = cells[{size, int(std::floor(at.x / size)), int(std::floor(at.z / size))}];
        if (!group) cell(at, size * 4)->addChild(group = new osg::Group);
        return group;
    }

    void create(size_t i, const bench::Object& object) override {
        nodes[i] = new osg::MatrixTransform;
        nodes[i]->addChild(shapes[object.mesh][object.material]);
        place(i, object.position, object.yaw);
        (object.parent < 0 ? cell(object.position, 16) : nodes[object.parent])->addChild(nodes[i]);
    }

    void place(size_t i, bench::Vec3 position, float yaw) override {
        osg::Matrix matrix = osg::Matrix::rotate(yaw, osg::Y_AXIS);
        matrix.setTrans(convert(position));
        nodes[i]->setMatrix(matrix);
    }

    void destroy(size_t i) override { nodes[i]->getParent(0)->removeChild(nodes[i]); }

    void draw(bench::Vec3 eye, bench::Vec3 target) override {
        viewer.getCamera()->setViewMatrixAsLookAt(convert(eye), convert(target), osg::Y_AXIS);
        viewer.frame();
    }

    float cast(bench::Vec3 origin, bench::Vec3 direction) override {
        constexpr float reach = 1000;
        osg::ref_ptr ray =
            new osgUtil::LineSegmentIntersector(convert(origin), convert(origin) + convert(direction) * reach);
        osgUtil::IntersectionVisitor visitor(ray);
        root->accept(visitor);
        return ray->containsIntersections() ? float(ray->getFirstIntersection().ratio) * reach : -1;
    }
};
