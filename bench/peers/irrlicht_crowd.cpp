// Irrlicht's skinned mesh, shared by all nodes. It skins on the processor, which is the only way that 1.8 has.
#include "irrlicht_actors.h"

namespace {

scene::ISkinnedMesh* make_walker(Stage& stage) {
    scene::ISkinnedMesh* mesh = stage.scene->createSkinnedMesh();
    std::vector<scene::ISkinnedMesh::SJoint*> joints;
    for (const walker::Bone& bone : walker::bones()) {
        auto* joint = joints.emplace_back(mesh->addJoint(bone.parent < 0 ? nullptr : joints[bone.parent]));
        joint->Animatedposition = convert(walker::offset_of(bone));
        joint->LocalMatrix.setTranslation(joint->Animatedposition);
        // A loop cannot reach the last key, so there is one more.
        for (int key = 0; key <= walker::key_count; ++key) {
            // Mirrored in Z, and inverted as its keys are.
            const auto [x, y, z, w] = walker::rotation_key(bone, key);
            *mesh->addRotationKey(joint) = {float(key), {x, y, -z, w}};
            if (bone.parent < 0) *mesh->addPositionKey(joint) = {float(key), convert(walker::root_key(key))};
        }
    }
    const walker::Body body = walker::body(true);
    const video::SColor color = video::SColorf(crowd::color.x, crowd::color.y, crowd::color.z).toSColor();
    scene::SSkinMeshBuffer* buffer = mesh->addMeshBuffer();
    for (const walker::Vertex& vertex : body.vertices) {
        for (int at = 0; at < 4 && vertex.weights[at] > 0; ++at) {
            scene::ISkinnedMesh::SWeight* weight = mesh->addWeight(joints[vertex.bones[at]]);
            weight->buffer_id = 0;
            weight->vertex_id = buffer->Vertices_Standard.size();
            weight->strength = vertex.weights[at];
        }
        buffer->Vertices_Standard.push_back({convert(vertex.position), convert(vertex.normal), color, {}});
    }
    for (size_t n = body.indices.size(); n-- > 0;) buffer->Indices.push_back(body.indices[n]);
    buffer->Material.ColorMaterial = video::ECM_DIFFUSE_AND_AMBIENT;
    mesh->finalize();
    return mesh;
}

}  // namespace

int main(int argc, char** argv) {
    Stage stage;
    stage.open(crowd::far_plane);
    std::_Exit(run_actors(argc, argv, stage, make_walker(stage), crowd::skinned_count, 0, walker::keys_a_second));
}
