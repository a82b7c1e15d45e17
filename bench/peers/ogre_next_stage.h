// The window, light and camera of Ogre-Next's programs, with Hlms PBS and two worker threads.
#pragma once

#include <Compositor/OgreCompositorManager2.h>
#include <OgreArchiveManager.h>
#include <OgreCamera.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreItem.h>
#include <OgreLogManager.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreRoot.h>
#include <OgreSubMesh2.h>
#include <OgreWindow.h>
#include <Vao/OgreVaoManager.h>

#include "workloads.h"

extern "C" void glFinish();

using namespace Ogre;

inline Vector3 convert(bench::Vec3 v) { return {v.x, v.y, v.z}; }

struct Stage {
    Root* root = nullptr;
    Window* window = nullptr;
    SceneManager* scene = nullptr;
    Camera* camera = nullptr;
    HlmsPbs* pbs = nullptr;
    Light* sun = nullptr;

    virtual ~Stage() = default;
    /// Defines the workspace's shadow node, if it is to have one, and returns its name.
    virtual IdString define_shadows() { return {}; }

    void load_shader_templates() {
        const auto archive = [](const String& folder) {
            return ArchiveManager::getSingleton().load(HLMS_ROOT "/" + folder, "FileSystem", true);
        };
        String main_folder;
        StringVector library_folders;
        HlmsPbs::getDefaultPaths(main_folder, library_folders);
        ArchiveVec libraries;
        for (const String& folder : library_folders) libraries.push_back(archive(folder));
        pbs = OGRE_NEW HlmsPbs(archive(main_folder), &libraries);
        pbs->setDebugOutputPath(false, false);
        root->getHlmsManager()->registerHlms(pbs);
    }

    void open(float far_plane) {
        (new LogManager)->createLog("", true, false, true);
        root = new Root("", "", "");
        root->loadPlugin(PLUGIN_ROOT "/RenderSystem_GL3Plus.so", false, nullptr);
        root->setRenderSystem(root->getAvailableRenderers().front());
        root->initialise(false);
        const NameValuePairList options{{"vsync", "false"}, {"gamma", "true"}};
        window = root->createRenderWindow("ogre-next", bench::width, bench::height, false, &options);
        load_shader_templates();
        scene = root->createSceneManager(ST_GENERIC, 2);
        sun = scene->createLight();
        scene->getRootSceneNode()->createChildSceneNode()->attachObject(sun);
        sun->setType(Light::LT_DIRECTIONAL);
        sun->setDirection(-convert(bench::to_light));
        sun->setPowerScale(bench::pi);
        scene->setAmbientLight(ColourValue(0.2F, 0.2F, 0.2F), ColourValue(0.2F, 0.2F, 0.2F), Vector3::UNIT_Y);
        camera = scene->createCamera("camera");
        camera->setFOVy(Degree(bench::fov_y_degrees));
        camera->setNearClipDistance(bench::near_plane);
        camera->setFarClipDistance(far_plane);
        camera->setAutoAspectRatio(true);
        CompositorManager2* compositor = root->getCompositorManager2();
        compositor->createBasicWorkspaceDef(
            "main", ColourValue(bench::background.x, bench::background.y, bench::background.z), define_shadows());
        compositor->addWorkspace(scene, window->getTexture(), camera, "main", true);
    }

    template <class Vertex>
    MeshPtr make_mesh(const String& name, const VertexElement2Vec& layout, std::vector<Vertex> vertices,
                      std::vector<uint16_t> indices, const Aabb& box, float radius) {
        VaoManager* buffers = root->getRenderSystem()->getVaoManager();
        const size_t count = vertices.size() * sizeof(Vertex) / VaoManager::calculateVertexSize(layout);
        VertexArrayObject* vao = buffers->createVertexArrayObject(
            {buffers->createVertexBuffer(layout, count, BT_IMMUTABLE, vertices.data(), false)},
            buffers->createIndexBuffer(IndexBufferPacked::IT_16BIT, indices.size(), BT_IMMUTABLE, indices.data(),
                                       false),
            OT_TRIANGLE_LIST);
        MeshPtr mesh = MeshManager::getSingleton().createManual(name, "General");
        SubMesh* part = mesh->createSubMesh();
        part->mVao[VpNormal].push_back(vao);
        part->mVao[VpShadow].push_back(vao);
        mesh->_setBounds(box, false);
        mesh->_setBoundingSphereRadius(radius);
        return mesh;
    }

    HlmsDatablock* make_material(const String& name, bench::Vec3 color) {
        auto* material = static_cast<HlmsPbsDatablock*>(pbs->createDatablock(name, name, {}, {}, {}));
        material->setDiffuse(convert(color));
        material->setSpecular(Vector3(0.04F));
        return material;
    }

    void show(bench::Vec3 eye, bench::Vec3 target) {
        camera->setPosition(convert(eye));
        camera->lookAt(convert(target));
        root->renderOneFrame();
        glFinish();
    }
};
