#include "diorama/trace/surface.h"

#include "diorama/trace/bsdf.h"
#include "diorama/trace/sampler.h"

namespace dio::trace {
namespace {

TexturePlace place_on(const Mesh& mesh, std::uint32_t triangle, const Vec3& weights) {
    const Vec2 first = mesh.uvs.empty() ? Vec2(0) : mesh.blend(mesh.uvs, triangle, weights);
    return {{first, mesh.second_uvs.empty() ? first : mesh.blend(mesh.second_uvs, triangle, weights)},
            mesh.blend(mesh.positions, triangle, weights)};
}

}  // namespace

Spot spot_of(const Contact& contact) {
    const Body& body = *contact.body;
    const Mesh& mesh = body.mesh->data();
    const Triangle corners = body.triangle(contact.triangle);
    const auto& [a, b, c] = corners;
    Spot spot{.position = a + (b - a) * contact.weights.y + (c - a) * contact.weights.z};
    const Vec3 across = normalize_or(cross(DVec3(b - a), DVec3(c - a)), {0, 0, 1});
    spot.normal = spot.flat_normal = contact.back != body.mirrored ? -across : across;
    const Vec3 magnitude = max(max(abs(a), abs(b)), abs(c)) + abs(body.offset);
    spot.margin = 1.5e-6F * (dot(magnitude, abs(across)) + 0.1F * largest(magnitude));
    if (mesh.normals.empty()) return spot;

    const auto normal_at = [&](int corner) {
        return mesh.normals[mesh.vertex(std::size_t{3} * contact.triangle + corner)];
    };
    if (normal_at(0) == normal_at(1) && normal_at(0) == normal_at(2)) {
        const Vec3 normal = normalize_or(body.normal_basis * normal_at(0), spot.flat_normal);
        spot.normal = dot(normal, spot.flat_normal) < 0 ? -normal : normal;
        return spot;
    }

    // Hanika's "Hacking the Shadow Terminator".
    Vec3 sum(0);
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 own = normal_at(corner);
        const Vec3 normal = normalize_or(body.normal_basis * (contact.back ? -own : own), spot.flat_normal);
        sum += normal * contact.weights[corner];
        spot.bulge += normal * (contact.weights[corner] * std::max(dot(corners[corner] - spot.position, normal), 0.0F));
    }
    spot.normal = normalize_or(dot(sum, spot.flat_normal) < 0 ? -sum : sum, spot.flat_normal);
    // Normals that are far off describe no curve, but a box that was smoothed.
    spot.bulge = dot(sum, spot.flat_normal) > 0.8F ? spot.flat_normal * dot(spot.bulge, spot.flat_normal) : Vec3(0);
    return spot;
}

TexturePlace texture_place(const Contact& contact) {
    const Body& body = *contact.body;
    return body.look->textured ? place_on(body.mesh->data(), contact.triangle, contact.weights) : TexturePlace{};
}

Vec4 color_at(const Contact& contact, const TexturePlace& place) {
    const Look& look = *contact.body->look;
    const Mesh& mesh = contact.body->mesh->data();
    Vec4 color = contact.body->color;
    if (contact.back && look.material.back) {
        color = to_linear(look.material.back->color);
    } else if (!mesh.colors.empty()) {
        Vec4 tint(0);
        for (int corner = 0; corner < 3; ++corner) {
            tint += to_linear(mesh.colors[mesh.vertex(std::size_t{3} * contact.triangle + corner)]) *
                    contact.weights[corner];
        }
        color *= tint;
    }
    return look.textured ? look.layered(color * look.color(place), LayerTarget::color, place) : color;
}

Vec3 glow_at(const Contact& contact, const TexturePlace& place) {
    const Look& look = *contact.body->look;
    if (contact.back && !look.shows_back()) return Vec3(0);
    const Vec4 glow =
        contact.back && look.material.back ? to_linear(look.material.back->emissive) : Vec4(look.emissive, 1);
    return look.textured ? look.layered(glow * look.glow(place), LayerTarget::emissive, place) : glow;
}

Mat3 texture_axes(const Contact& contact, const Spot& spot, const TextureReader& texture) {
    const Body& body = *contact.body;
    const Mesh& mesh = body.mesh->data();
    const Vec3 front = contact.back ? -spot.normal : spot.normal;
    Vec3 tangent(0);
    float hand = 1;
    if (!mesh.tangents.empty()) {
        const Vec4 own = mesh.blend(mesh.tangents, contact.triangle, contact.weights);
        tangent = body.basis * Vec3(own);
        hand = (own.w < 0) != body.mirrored ? -1 : 1;
    } else {
        // U grows along the tangent. V grows down the image, so against the bitangent.
        const auto uv = [&](const Vec3& weights) {
            return texture.image_place(place_on(mesh, contact.triangle, weights));
        };
        const auto [a, b, c] = body.triangle(contact.triangle);
        const Vec2 corner = uv({1, 0, 0});
        const Vec2 first = uv({0, 1, 0}) - corner;
        const Vec2 second = uv({0, 0, 1}) - corner;
        const bool forward = first.x * second.y > first.y * second.x;
        tangent = ((b - a) * second.y - (c - a) * first.y) * (forward ? 1.0F : -1.0F);
        hand = forward != body.mirrored ? -1 : 1;
    }
    tangent = normalize_or(tangent - front * dot(front, tangent), axes_around(front)[0]);
    return Mat3(tangent, cross(front, tangent) * hand, front) * (contact.back ? -1.0F : 1.0F);
}

Vec3 bumped_normal(const Contact& contact, const Spot& spot, const TexturePlace& place, const TextureReader& texture,
                   float scale, NormalSpace space) {
    if (!texture) return spot.normal;
    Vec3 bump = Vec3(texture(place)) * 2.0F - 1.0F;
    if (space == NormalSpace::object)
        return normalize_or(contact.body->normal_basis * (contact.back ? -bump : bump), spot.normal);
    if (space == NormalSpace::two_channel) bump.z = std::sqrt(std::max(1 - bump.x * bump.x - bump.y * bump.y, 0.0F));
    return normalize_or(texture_axes(contact, spot, texture) * (bump * Vec3(scale, scale, 1)), spot.normal);
}

float coverage(const Contact& contact) {
    const Material& material = contact.body->look->material;
    if (material.alpha <= AlphaMode::opaque) return 1;
    const float alpha = color_at(contact, texture_place(contact)).a;
    if (material.alpha == AlphaMode::mask) return alpha >= material.alpha_cutoff ? 1 : 0;
    return std::clamp(alpha, 0.0F, 1.0F);
}

Vec3 clearness(const Contact& contact, const Vec3& direction) {
    const Look& look = *contact.body->look;
    const TexturePlace place = texture_place(contact);
    const float crossing = 1 - fresnel(std::abs(dot(direction, spot_of(contact).normal)), look.material.ior);
    // A solid tints light once, as it enters; this ray runs toward the light.
    if (look.is_solid() && !contact.back) return Vec3(crossing);
    const float metallic = contact.body->metallic * look.metallic_roughness(place).b;
    return Vec3(color_at(contact, place)) *
           (crossing * (1 - metallic) * look.material.transmission->weight * look.transmission(place).r);
}

}  // namespace dio::trace
