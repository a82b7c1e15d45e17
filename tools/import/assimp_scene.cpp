#include <algorithm>
#include <map>
#include <numeric>

#include "answer.h"
#include "assimp_file.h"
#include "diorama/core/fail.h"

namespace dio::importer {
namespace {

Vec3 to_vector(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

Affine to_placement(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1, m.a2, m.b2, m.c2, m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// Empty where Assimp has no list.
template <class T>
std::span<T> list(T* items, unsigned count) {
    return {items, items == nullptr ? 0 : count};
}

std::vector<Vec3> to_vectors(const aiVector3D* vectors, unsigned count) {
    std::vector<Vec3> result(list(vectors, count).size());
    std::ranges::transform(list(vectors, count), result.begin(), to_vector);
    return result;
}

std::vector<Vec3> offsets(const aiVector3D* moved, unsigned count, const std::vector<Vec3>& base) {
    std::vector<Vec3> result = to_vectors(moved, count);
    if (result.size() != base.size()) return {};
    std::ranges::transform(result, base, result.begin(), std::minus());
    return result;
}

std::vector<Vec2> to_uvs(const aiMesh& mesh, unsigned channel) {
    std::vector<Vec2> uvs;
    for (const aiVector3D& uv : list(mesh.mTextureCoords[channel], mesh.mNumVertices))
        uvs.push_back(std::isfinite(uv.x + uv.y) ? Vec2(uv.x, 1 - uv.y) : Vec2(0));
    return uvs;
}

/// Exporters write sets that nobody painted, all black or with no alpha.
std::vector<Color> to_colors(const aiMesh& mesh) {
    std::vector<Color> result;
    for (const auto& [r, g, b, a] : list(mesh.mColors[0], mesh.mNumVertices))
        result.push_back({unit(r), unit(g), unit(b), unit(a)});
    if (std::ranges::all_of(result, [](const Color& color) { return color.a == 0; })) {
        for (Color& color : result) color.a = 1;
    }
    for (const Color& blank : {colors::black, colors::white}) {
        if (std::ranges::count(result, blank) == std::ssize(result)) result.clear();
    }
    return result;
}

Embedded to_embedded(const aiTexture& texture) {
    if (texture.mHeight == 0) return {std::string(reinterpret_cast<const char*>(texture.pcData), texture.mWidth)};
    Embedded image{.width = texture.mWidth};
    for (const aiTexel& texel : list(texture.pcData, texture.mWidth * texture.mHeight))
        append_value(image.bytes, Rgba8{texel.r, texel.g, texel.b, texel.a});
    return image;
}

Light to_light(const aiLight& source) {
    const bool ambient = source.mType == aiLightSource_AMBIENT;
    const aiColor3D& color = ambient ? source.mColorAmbient : source.mColorDiffuse;
    const float peak = std::max({color.r, color.g, color.b, 1.0F});
    Light light{.color = {unit(color.r / peak), unit(color.g / peak), unit(color.b / peak)},
                .intensity = std::isfinite(peak) ? peak : 1,
                .direction = normalize_or(to_vector(source.mDirection), {0, 0, -1})};
    if (ambient) return {.intensity = 0, .ambient = light.color};
    if (source.mType == aiLightSource_DIRECTIONAL) {
        light.kind = LightKind::parallel;
        return light;
    }
    const Vec3 falloff(source.mAttenuationConstant, source.mAttenuationLinear, source.mAttenuationQuadratic);
    if (is_finite(falloff) && std::min({falloff.x, falloff.y, falloff.z}) >= 0 && falloff != Vec3(0))
        light.attenuation = falloff;
    if (light.attenuation.y + light.attenuation.z == 0) light.attenuation.x = 1;
    // No file means a lamp to be ten times white. Blender writes its watts there.
    if (light.intensity >= 10) {
        light.intensity /= 4 * pi * pi;
        light.attenuation = {0, 0, 1};
    }
    if (source.mType == aiLightSource_SPOT && source.mAngleOuterCone > 0) {
        light.kind = LightKind::spot;
        light.cone = std::clamp(degrees(source.mAngleOuterCone) / 2, 0.1F, 90.0F);
        light.softness = 1 - unit(source.mAngleInnerCone / source.mAngleOuterCone);
    }
    return light;
}

ModelCamera to_camera(const aiCamera& source) {
    ModelCamera camera;
    const float aspect = source.mAspect > 0 ? source.mAspect : 4.0F / 3;
    const float fov = degrees(2 * std::atan(std::tan(source.mHorizontalFOV / 2) / aspect));
    if (fov > 0.01F && fov < 179) camera.fov = fov;
    if (source.mClipPlaneNear > 1e-6F && source.mClipPlaneNear < 1e20F) camera.near_plane = source.mClipPlaneNear;
    if (source.mClipPlaneFar > camera.near_plane && source.mClipPlaneFar < 1e20F)
        camera.far_plane = source.mClipPlaneFar;
    return camera;
}

template <class Key, class Value>
Track to_track(std::uint32_t node, TrackKind kind, std::span<Key> source, double rate, const Value& value_of) {
    std::vector<Key> keys;
    std::ranges::copy_if(source, std::back_inserter(keys), [](const Key& key) { return std::abs(key.mTime) < 1e15; });
    if (!std::ranges::is_sorted(keys, {}, &Key::mTime)) std::ranges::sort(keys, {}, &Key::mTime);
    Track track{node, kind};
    for (const Key& key : keys) track.add(static_cast<float>(key.mTime / rate), value_of(key.mValue));
    return track;
}

/// Each key names only some targets, whose weights run straight from one of their own keys to the next.
Track to_weight_track(std::uint32_t node, const aiMeshMorphAnim& channel, double rate, std::size_t targets) {
    const auto keys = list(channel.mKeys, channel.mNumKeys);
    Track track{.node = node, .kind = TrackKind::weights, .values = std::vector<float>(keys.size() * targets)};
    std::vector<std::optional<std::size_t>> latest(targets);
    for (std::size_t at = 0; at < keys.size(); ++at) {
        track.times.push_back(static_cast<float>(keys[at].mTime / rate));
        if (at > 0) std::copy_n(track.values.data() + (at - 1) * targets, targets, track.values.data() + at * targets);
        for (unsigned entry = 0; entry < keys[at].mNumValuesAndWeights; ++entry) {
            const unsigned target = keys[at].mValues[entry];
            if (target >= targets) continue;
            const auto weight = [&](std::size_t key) -> float& { return track.values[key * targets + target]; };
            const std::optional<std::size_t> before = std::exchange(latest[target], at);
            weight(at) = static_cast<float>(keys[at].mWeights[entry]);
            for (std::size_t key = before ? *before + 1 : 0; key < at; ++key) {
                const std::size_t from = before.value_or(at);
                const float share = (track.times[key] - track.times[from]) / (track.times[at] - track.times[from]);
                weight(key) = std::lerp(weight(from), weight(at), unit(share));
            }
        }
    }
    return track;
}

class Converter {
public:
    explicit Converter(const aiScene& scene) : scene_(scene), channels_(scene.mNumMaterials + 1, {0, 1}) {}

    Answer run() {
        add_nodes();
        for (const aiTexture* texture : list(scene_.mTextures, scene_.mNumTextures))
            answer_.images.push_back(to_embedded(*texture));
        for (const aiMaterial* material : list(scene_.mMaterials, scene_.mNumMaterials))
            answer_.surfaces.push_back(convert(scene_, *material, channels_[answer_.surfaces.size()]));
        answer_.surfaces.push_back({.double_sided = true});
        for (const aiMesh* mesh : list(scene_.mMeshes, scene_.mNumMeshes)) answer_.parts.push_back(to_part(*mesh));
        for (const aiAnimation* animation : list(scene_.mAnimations, scene_.mNumAnimations)) add_clip(*animation);
        for (const aiLight* light : list(scene_.mLights, scene_.mNumLights)) {
            room_in(light->mName, {to_vector(light->mPosition)}).light = answer_.lights.size();
            answer_.lights.push_back(to_light(*light));
        }
        for (const aiCamera* camera : list(scene_.mCameras, scene_.mNumCameras)) {
            const Quat turn = rotation_toward(-normalize_or(to_vector(camera->mLookAt), {0, 0, -1}),
                                              normalize_or(to_vector(camera->mUp), {0, 1, 0}));
            room_in(camera->mName, {to_vector(camera->mPosition), turn}).camera = answer_.cameras.size();
            answer_.cameras.push_back(to_camera(*camera));
        }
        return std::move(answer_);
    }

private:
    /// Assimp's root may move in a clip, so a node above it stands the model upright.
    void add_nodes() {
        answer_.nodes.emplace_back();
        std::vector<std::pair<const aiNode*, std::uint32_t>> waiting{{scene_.mRootNode, 0}};
        while (!waiting.empty()) {
            const auto [node, parent] = waiting.back();
            waiting.pop_back();
            if (node == nullptr) continue;
            if (answer_.nodes.size() >= most_model_nodes) fail("a model may have {} parts at most", most_model_nodes);
            const std::uint32_t index =
                add_node(answer_, node->mName.C_Str(), parent, to_placement(node->mTransformation));
            const auto meshes = list(node->mMeshes, node->mNumMeshes);

            answer_.nodes.back().parts.assign(meshes.begin(), meshes.end());
            // A mesh may have the name of a bone.
            const auto [entry, is_new] = named_.try_emplace(node->mName.C_Str(), index);
            if (meshes.empty() && !answer_.nodes[entry->second].parts.empty()) entry->second = index;
            for (unsigned at = node->mNumChildren; at-- > 0;) waiting.emplace_back(node->mChildren[at], index);
        }
    }

    [[nodiscard]] std::uint32_t find(const std::string& name) const {
        const auto found = named_.find(name);
        return found == named_.end() ? no_index : found->second;
    }

    /// The node itself if it is free and needs no offset, or else a new child.
    Node& room_in(const aiString& name, const Transform& offset) {
        const std::uint32_t index = find(name.C_Str()) == no_index ? 1 : find(name.C_Str());
        Node& node = answer_.nodes[index];
        const bool is_free = index > 1 && node.parts.empty() && node.light == no_index && node.camera == no_index;
        return is_free && offset == Transform{} ? node : answer_.nodes.emplace_back(Node{"", index, offset});
    }

    Part to_part(const aiMesh& source) {
        Part part{.name = source.mName.C_Str(), .material = std::min(source.mMaterialIndex, scene_.mNumMaterials)};
        Mesh& mesh = part.mesh;
        mesh.positions = to_vectors(source.mVertices, source.mNumVertices);
        mesh.normals = to_vectors(source.mNormals, source.mNumVertices);
        mesh.colors = to_colors(source);
        const auto [first, second] = channels_[part.material];
        mesh.uvs = to_uvs(source, source.HasTextureCoords(first) ? first : 0);
        if (std::ranges::any_of(answer_.surfaces[part.material].maps, &Map::second_uvs))
            mesh.second_uvs = to_uvs(source, source.HasTextureCoords(second) ? second : 0);
        if (!mesh.colors.empty()) part.material = painted(part.material);

        for (const aiFace& face : list(source.mFaces, source.mNumFaces)) {
            const auto corners = list(face.mIndices, face.mNumIndices);
            if (corners.empty()) continue;
            if (std::ranges::max(corners) >= mesh.positions.size())
                fail("a face uses vertex {}, but only {} are defined", std::ranges::max(corners),
                     mesh.positions.size());
            mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
            part.sizes.push_back(face.mNumIndices);
        }
        if (source.mNumFaces == 0) {
            mesh.indices.resize(mesh.positions.size());
            std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
            part.sizes.assign(mesh.indices.size(), 1);
        }
        for (const aiAnimMesh* shape : list(source.mAnimMeshes, source.mNumAnimMeshes)) {
            mesh.targets.push_back({shape->mName.C_Str(),
                                    offsets(shape->mVertices, shape->mNumVertices, mesh.positions),
                                    offsets(shape->mNormals, shape->mNumVertices, mesh.normals)});
        }
        add_skin(source, part);
        return part;
    }

    /// In these formats a vertex's color stands in for the material's, where ours multiplies it.
    std::uint32_t painted(std::uint32_t material) {
        const auto [entry, is_new] = painted_.try_emplace(material, answer_.surfaces.size());
        if (is_new) {
            Color& color = answer_.surfaces.emplace_back(Surface(answer_.surfaces[material])).color;
            color = {1, 1, 1, color.a};
        }
        return entry->second;
    }

    void add_skin(const aiMesh& source, Part& part) const {
        std::vector<Influences>& influences = part.mesh.influences;
        const auto add_joint = [&](std::uint32_t node, const Affine& inverse_bind) {
            part.skin.joints.push_back(node);
            part.skin.inverse_binds.push_back(inverse_bind);
            return part.skin.joints.size() - 1;
        };
        for (const aiBone* bone : list(source.mBones, source.mNumBones)) {
            const std::uint32_t node = find(bone->mName.C_Str());
            if (node == no_index) continue;
            influences.resize(part.mesh.positions.size());
            const std::size_t joint = add_joint(node, to_placement(bone->mOffsetMatrix));
            for (const aiVertexWeight& weight : list(bone->mWeights, bone->mNumWeights)) {
                if (weight.mVertexId < influences.size()) influences[weight.mVertexId].add(joint, weight.mWeight);
            }
        }
        for (Influences& vertex : influences) {
            if (vertex.count() > 0) continue;
            if (part.skin.joints.back() != no_index) add_joint(no_index, {});
            vertex.add(part.skin.joints.size() - 1, 1);
        }
    }

    void add_clip(const aiAnimation& animation) {
        // A DirectX file that states no rate counts 4,800 ticks a second, unless it plainly counts frames.
        const double usual = animation.mDuration >= 1000 ? 4800 : 25;
        const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usual;
        Clip& clip = answer_.clips.emplace_back(Clip{animation.mName.C_Str()});
        const auto to_rotation = [](const aiQuaternion& q) { return normalize(Quat(q.w, q.x, q.y, q.z)); };
        for (const aiNodeAnim* channel : list(animation.mChannels, animation.mNumChannels)) {
            const std::uint32_t node = find(channel->mNodeName.C_Str());
            if (node == no_index) continue;
            clip.tracks.push_back(to_track(node, TrackKind::position,
                                           list(channel->mPositionKeys, channel->mNumPositionKeys), rate, to_vector));
            clip.tracks.push_back(to_track(node, TrackKind::rotation,
                                           list(channel->mRotationKeys, channel->mNumRotationKeys), rate, to_rotation));
            clip.tracks.push_back(to_track(node, TrackKind::scale,
                                           list(channel->mScalingKeys, channel->mNumScalingKeys), rate, to_vector));
        }
        for (const aiMeshMorphAnim* channel : list(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
            const std::string name = channel->mName.C_Str();  // FBX appends "*0".
            const std::uint32_t node = find(name.substr(0, name.rfind('*')));
            if (node == no_index || answer_.nodes[node].parts.empty()) continue;
            const std::size_t targets = answer_.parts.at(answer_.nodes[node].parts[0]).mesh.targets.size();
            clip.tracks.push_back(to_weight_track(node, *channel, rate, targets));
        }
        std::erase_if(clip.tracks, [](const Track& track) { return track.times.empty(); });
        if (animation.mDuration > 0) {
            clip.seconds = static_cast<float>(animation.mDuration / rate);
        } else {
            for (const Track& track : clip.tracks) clip.seconds = std::max(clip.seconds, track.times.back());
        }
    }

    const aiScene& scene_;
    Answer answer_;
    std::vector<UvChannels> channels_;
    std::map<std::string, std::uint32_t> named_;
    std::map<std::uint32_t, std::uint32_t> painted_;
};

}  // namespace

Answer convert(const aiScene& scene) { return Converter(scene).run(); }

}  // namespace dio::importer
