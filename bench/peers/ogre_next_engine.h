// Ogre-Next 2.3: SIMD node storage, two worker threads, static nodes where allowed, automatic instancing.
#pragma once

#include "ogre_next_stage.h"

struct OgreNext : bench::Engine, Stage {
    std::vector<MeshPtr> shapes;
    std::vector<HlmsDatablock*> materials;
    std::vector<SceneNode*> nodes;

    MeshPtr upload(const bench::Mesh& source, float radius = 1, float half_height = 1) {
        std::vector<bench::Vec3> vertices;
        for (size_t v = 0; v < source.positions.size(); ++v)
            vertices.insert(vertices.end(), {source.positions[v], source.normals[v]});
        return make_mesh(
            "shape" + std::to_string(shapes.size()), {{VET_FLOAT3, VES_POSITION}, {VET_FLOAT3, VES_NORMAL}}, vertices,
            {source.indices.begin(), source.indices.end()}, Aabb(Vector3::ZERO, {radius, half_height, radius}), radius);
    }

    /// It casts no shadow, and is drawn last, so that what the objects hide of it is not shaded.
    void add_ground(const bench::Mesh& mesh, bench::Vec3 color) {
        const bench::Vec3 corner = mesh.positions.front();
        Item* item = scene->createItem(upload(mesh, std::hypot(corner.x, corner.z), std::abs(corner.y)), SCENE_STATIC);
        item->setDatablock(make_material("ground", color));
        item->setCastShadows(false);
        item->setRenderQueueGroup(item->getRenderQueueGroup() + 1);
        scene->getRootSceneNode(SCENE_STATIC)->createChildSceneNode(SCENE_STATIC)->attachObject(item);
    }

    void start(const std::vector<bench::Mesh>& meshes, size_t count, float far_plane) override {
        nodes.resize(count);
        open(far_plane);
        for (const bench::Mesh& mesh : meshes) shapes.push_back(upload(mesh));
        for (int m = 0; m < bench::material_count; ++m)
            materials.push_back(make_material("material" + std::to_string(m), bench::color(m)));
    }

    void create(size_t i, const bench::Object& object) override {
        const SceneMemoryMgrTypes kind = object.moves ? SCENE_DYNAMIC : SCENE_STATIC;
        nodes[i] =
            (object.parent < 0 ? scene->getRootSceneNode(kind) : nodes[object.parent])->createChildSceneNode(kind);
        Item* item = scene->createItem(shapes[object.mesh], kind);
        item->setDatablock(materials[object.material]);
        nodes[i]->attachObject(item);
        place(i, object.position, object.yaw);
    }

    void place(size_t i, bench::Vec3 position, float yaw) override {
        nodes[i]->setPosition(convert(position));
        nodes[i]->setOrientation(Quaternion(Radian(yaw), Vector3::UNIT_Y));
    }

    void destroy(size_t i) override {
        scene->destroyItem(static_cast<Item*>(nodes[i]->getAttachedObject(0)));
        scene->destroySceneNode(nodes[i]);
    }

    void draw(bench::Vec3 eye, bench::Vec3 target) override { show(eye, target); }
};
