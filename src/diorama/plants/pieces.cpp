#include "diorama/plants/pieces.h"

#include "diorama/asset/mesh_tools.h"
#include "diorama/asset/triangle_tree.h"
#include "diorama/plants/looks.h"
#include "diorama/plants/specimen.h"
#include "diorama/plants/tree.h"

namespace dio::plants {
namespace {

Affine local_placement(Node node) {
    const DMat4 matrix = node.local_matrix();
    return {Mat3(glm::dmat3(matrix)), DVec3(matrix[3])};
}

Vec4 mean_color(const Material& material) {
    if (!material.texture.usable()) return to_linear(material.color);
    const Rgba8 mean = shrink(material.texture.image->decoded()->image, {1, 1}, true).at(0, 0);
    return to_linear(material.color) * Vec4(Vec3(to_linear(to_color(mean))), 1);
}

}  // namespace

std::vector<Piece> pieces_of(Node master) {
    std::vector<Piece> pieces;
    std::vector<std::pair<Node, Affine>> waiting;
    if (master) waiting.emplace_back(master, Affine{local_placement(master).basis});
    while (!waiting.empty()) {
        const auto [node, placement] = waiting.back();
        waiting.pop_back();
        if (node.is<Tree>()) {
            for (const Piece& piece : changeable<SpecimenFigure>(*figure_of(node)).specimen().near.pieces)
                pieces.push_back({piece.mesh, piece.material, placement});
        } else if (const SharedMesh mesh = node.mesh(); mesh && !mesh->box().empty()) {
            pieces.push_back({mesh, node.material(), placement});
        }
        for (const Node child : node.children()) {
            if (child.visible()) waiting.emplace_back(child, placement * local_placement(child));
        }
    }
    return pieces;
}

Assembly::Assembly(std::vector<Piece> given) : pieces(std::move(given)) {
    for (const Piece& piece : pieces) {
        box.add(transformed(piece.mesh->box(), piece.placement));
        dissolving_.push_back(dissolving(piece.material));
    }
}

void Assembly::draw(Frame& frame, std::span<const Copy> whole, std::span<const Copy> fading, bool casts_shadows) const {
    std::vector<Copy> moved;
    const auto draw_piece = [&](const Piece& piece, const Material& material, std::span<const Copy> copies) {
        if (piece.placement != Affine{}) {
            moved.assign(copies.begin(), copies.end());
            for (Copy& copy : moved) copy.placement = copy.placement * piece.placement;
            copies = moved;
        }
        frame.draw(piece.mesh, material, copies, casts_shadows);
    };
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        draw_piece(pieces[at], pieces[at].material, whole);
        draw_piece(pieces[at], dissolving_[at], fading);
    }
}

std::optional<FigureHit> Assembly::cast(const Ray& ray, double reach) const {
    std::optional<FigureHit> nearest;
    if (box.empty() || !intersect(ray, box)) return nearest;
    for (const Piece& piece : pieces) {
        const Vec3 origin(piece.placement.unapply(ray.origin));
        const Vec3 direction = inverse(piece.placement.basis) * Vec3(ray.direction);
        if (!is_finite(origin + direction)) continue;
        const auto within = static_cast<float>(std::min(nearest ? nearest->distance : reach, 1e30));
        const std::optional<MeshHit> hit = piece.mesh->triangle_tree().cast(origin, direction, within);
        if (!hit) continue;
        const auto [a, b, c] = piece.mesh->data().triangle(hit->triangle);
        nearest = {hit->distance, normalize_or(piece.placement.normal_basis() * cross(b - a, c - a), {0, 1, 0})};
    }
    return nearest;
}

StandIn Assembly::merged() const {
    Mesh all;
    for (const Piece& piece : pieces) {
        if (piece.mesh->data().triangle_count() == 0) continue;
        Mesh mesh = piece.mesh->data();
        if (mesh.normals.empty()) compute_normals(mesh);
        transform(mesh, piece.placement);
        const Vec4 color = mean_color(piece.material);
        for (std::size_t corner = 0; corner < mesh.corner_count(); ++corner)
            all.indices.push_back(static_cast<std::uint32_t>(all.positions.size()) + mesh.vertex(corner));
        for (std::size_t at = 0; at < mesh.positions.size(); ++at) {
            all.positions.push_back(mesh.positions[at]);
            all.normals.push_back(mesh.normals[at]);
            all.colors.push_back(from_linear(mesh.colors.empty() ? color : color * to_linear(mesh.colors[at])));
        }
    }
    const std::size_t triangles = all.triangle_count();
    if (triangles == 0) return {};
    const SharedMesh mesh(std::move(all));
    return {mesh, {.color = colors::white, .roughness = 1, .double_sided = true}, triangles};
}

}  // namespace dio::plants
