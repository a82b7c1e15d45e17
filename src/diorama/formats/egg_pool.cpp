#include "diorama/formats/egg_pool.h"

#include <algorithm>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio::egg {
namespace {

/// A file lists only the offsets that are not zero, so its size does not bound them.
constexpr std::size_t most_offsets = std::size_t{1} << 26U;

/// For each corner of the faces, which of the primitive's vertices it is.
std::vector<std::size_t> corner_order(const Entry& primitive, std::size_t count, Faces& faces) {
    std::vector<std::size_t> order;
    const bool strip = primitive.is("TriangleStrip");
    if (faces.topology == Topology::lines) {
        for (std::size_t at = 1; at < count; ++at) order.insert(order.end(), {at - 1, at});
    } else if (strip || primitive.is("TriangleFan")) {
        for (std::size_t at = 2; at < count; ++at) {
            order.insert(order.end(), {strip ? at - 2 + at % 2 : 0, strip ? at - 1 - at % 2 : at - 1, at});
            faces.sizes.push_back(3);
        }
    } else if (faces.topology == Topology::points || count >= 3) {
        for (std::size_t at = 0; at < count; ++at) order.push_back(at);
        if (faces.topology == Topology::triangles) faces.sizes.push_back(static_cast<std::uint32_t>(count));
    }
    return order;
}

}  // namespace

Pool::Pool(const Document& document, const Entry& entry) : document_(document) {
    std::int64_t number = 0;
    for (const Entry& vertex : entry.children) {
        if (!vertex.is("Vertex")) continue;
        number = vertex.name.empty() ? number + 1 : document.integer(vertex.name);
        places_.try_emplace(number, static_cast<std::uint32_t>(entries_.size()));
        entries_.push_back(&vertex);
        const glm::dvec4 position = document.numbers(vertex, 1, {0, 0, 0, 1});
        data.positions.push_back(DVec3(position) / (std::abs(position.w) > 1e-6 ? position.w : 1));
        normals_.push_back(normal_of(vertex));
        colors_.push_back(color_of(vertex));
    }
    uvs_.resize(entries_.size());
    for (std::size_t at = 0; at < entries_.size(); ++at) {
        for (const Entry& child : entries_[at]->children) {
            if (child.is("Dxyz")) read_offset(child, at, &MorphTarget::positions);
            for (const Entry& inner : child.children) {
                if (inner.is("DNormal")) read_offset(inner, at, &MorphTarget::normals);
            }
        }
    }
}

void Pool::read_offset(const Entry& entry, std::size_t vertex, std::vector<Vec3> MorphTarget::* list) {
    // The target's name stands before the brace or after it.
    const Vec3 offset(document_.numbers(entry, 3, {}, entry.name.empty() ? 1 : 0));
    const auto [place, is_new] =
        targets_.try_emplace(entry.name.empty() ? entry.words[0] : entry.name, targets_.size());
    if (is_new) data.targets.push_back({utf8_or_western(place->first)});
    if (targets_.size() * entries_.size() > most_offsets)
        document_.fail_at(entry.tag, fmt::format("a pool's vertices times its morphs may be {} at most", most_offsets));
    std::vector<Vec3>& offsets = data.targets[place->second].*list;
    offsets.resize(entries_.size(), Vec3(0));
    offsets[vertex] = offset;
}

std::uint32_t Pool::vertex(std::string_view number) const {
    const auto found = places_.find(document_.integer(number));
    if (found == places_.end())
        document_.fail_at(number, fmt::format("vertex {} is not in its pool", in_quotes(number)));
    return found->second;
}

std::uint32_t Pool::normal_of(const Entry& owner) {
    const Entry* normal = owner.find("Normal");
    if (normal == nullptr) return no_index;
    data.normals.emplace_back(document_.numbers(*normal, 3));
    return static_cast<std::uint32_t>(data.normals.size() - 1);
}

std::uint32_t Pool::color_of(const Entry& owner) {
    const Entry* color = owner.find("RGBA");
    if (color == nullptr) return no_index;
    const Vec4 rgba = glm::clamp(document_.numbers(*color, 3, glm::dvec4(1)), 0.0, 1.0);
    const auto [known, is_new] = known_colors_.try_emplace({rgba.x, rgba.y, rgba.z, rgba.w}, data.colors.size());
    if (is_new) data.colors.push_back({rgba.x, rgba.y, rgba.z, rgba.w});
    return known->second;
}

std::uint32_t Pool::uv_of(std::uint32_t vertex, const Finish& finish) {
    auto& [made_for, index] = uvs_[vertex];
    if (std::exchange(made_for, &finish) == &finish) return index;
    const Entry* chosen = entries_[vertex]->find("UV");
    for (const Entry& child : entries_[vertex]->children) {
        if (child.is("UV") && child.name == finish.uv_name) chosen = &child;
    }
    if (chosen == nullptr) return index = no_index;
    const DVec3 uv = glm::clamp(finish.uv_transform.apply(DVec3(document_.numbers(*chosen, 2))), -1e30, 1e30);
    data.uvs.emplace_back(uv.x, 1 - uv.y);
    return index = static_cast<std::uint32_t>(data.uvs.size() - 1);
}

bool Pool::is_see_through(const Entry& primitive, std::span<const std::uint32_t> vertices) const {
    const Entry* color = primitive.find("RGBA");
    const double alpha = color == nullptr ? 1 : document_.numbers(*color, 3, glm::dvec4(1)).w;
    return std::ranges::any_of(
        vertices, [&](std::uint32_t at) { return (colors_[at] == no_index ? alpha : data.colors[colors_[at]].a) < 1; });
}

void Pool::add_faces(const Entry& primitive, std::span<const std::uint32_t> vertices, const Finish& finish,
                     bool reversed, Faces& faces) {
    std::vector<std::size_t> order = corner_order(primitive, vertices.size(), faces);
    if (reversed) std::ranges::reverse(order);
    const std::uint32_t normal = normal_of(primitive);
    const std::uint32_t color = color_of(primitive);
    for (const std::size_t at : order) {
        const std::uint32_t vertex = vertices[at];
        const auto note = [&](Channel& channel, std::uint32_t own, std::uint32_t shared) {
            if (own != no_index || shared != no_index)
                channel.set(faces.corners.size(), own == no_index ? shared : own);
        };
        note(faces.normals, normals_[vertex], normal);
        note(faces.uvs, uv_of(vertex, finish), no_index);
        if (finish.takes_colors) note(faces.colors, colors_[vertex], color);
        faces.corners.push_back(vertex);
    }
}

}  // namespace dio::egg
