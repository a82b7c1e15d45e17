#include "diorama/plants/specimen.h"

#include <algorithm>

#include "diorama/plants/card.h"
#include "diorama/plants/looks.h"
#include "diorama/plants/tree.h"

namespace dio::plants {

namespace {

void sort_outward(std::vector<Copy>& copies, const DVec3& eye) {
    std::vector<std::pair<float, std::uint32_t>> order;
    order.reserve(copies.size());
    for (const Copy& copy : copies) order.emplace_back(distance_squared(copy.placement.origin, eye), order.size());
    std::ranges::sort(order);
    std::vector<Copy> sorted;
    sorted.reserve(copies.size());
    for (const auto& [away, at] : order) sorted.push_back(copies[at]);
    copies = std::move(sorted);
}

}  // namespace

const Assembly& Specimen::far() const {
    std::call_once(drawn_, [&] { far_ = std::make_unique<Assembly>(std::vector{make_card(near, crown_)}); });
    return *far_;
}

void follow_master(Node master, SharedSpecimen& specimen) {
    std::vector<Piece> pieces = pieces_of(master);
    if (!specimen || specimen->near.pieces != pieces)
        specimen = std::make_shared<Specimen>(std::move(pieces), static_cast<bool>(master.as<Tree>()));
}

Sight::Sight(const Frame& frame)
    : lens(frame.lens()), frustum(lens.frustum()), pixel(2.0 * lens.half_size.y / std::max(frame.size().height, 1)) {
    constexpr double usual_reach = 200;
    for (const auto& [light, placement] : frame.lights()) {
        if (light.shadows && frame.settings().quality.shadows)
            shadow_reach = std::max(shadow_reach, light.shadow.distance > 0 ? light.shadow.distance : usual_reach);
    }
}

Stand::Stand(const Specimen& specimen, const Sight& sight, float impostor_distance)
    : specimen_(&specimen), sight_(&sight), impostor_distance_(impostor_distance) {
    const Aabb& box = specimen.near.box;
    bounds_ = {box.center(), length(box.size()) / 2};
    span_ = std::max({box.size().x, box.size().y, box.size().z});
}

void Stand::add(Copy copy) {
    if (specimen_->near.box.empty()) return;
    const Mat3& basis = copy.placement.basis;
    const double scale =
        std::sqrt(std::max({dot(basis[0], basis[0]), dot(basis[1], basis[1]), dot(basis[2], basis[2])}));
    const BoundingSphere sphere{copy.placement.apply(bounds_.center), bounds_.radius * scale};
    const double away = distance(sphere.center, sight_->lens.eye);
    const bool casts = sight_->shadow_reach > 0 && away < 1.3 * sight_->shadow_reach + sphere.radius;
    if (!(scale > 0) || (!casts && !sight_->sees(sphere))) return;

    // It is 1 where the card takes over.
    const double pixel = sight_->pixel * (sight_->lens.orthographic ? 1 : away);
    const double farness = impostor_distance_ > 0 ? away / impostor_distance_ : pixel * card_texels / (span_ * scale);
    constexpr double fade = 0.12;
    if (farness >= 1) {
        (casts ? cards_ : shadowless_cards_).push_back(copy);
    } else if (farness > 1 - fade) {
        const auto share = static_cast<float>((1 - farness) / fade);
        copy.number = dissolved(0, share);
        fading_meshes_.push_back(copy);
        copy.number = dissolved(share, 1);
        fading_cards_.push_back(copy);
    } else {
        meshes_.push_back(copy);
    }
}

void Stand::draw(Frame& frame) {
    // Near ones first spare the pixels that they hide. Cards that cast keep their order, so that shadow maps keep them.
    sort_outward(meshes_, sight_->lens.eye);
    sort_outward(shadowless_cards_, sight_->lens.eye);
    specimen_->near.draw(frame, meshes_, fading_meshes_);
    if (cards_.empty() && fading_cards_.empty() && shadowless_cards_.empty()) return;
    specimen_->far().draw(frame, cards_, fading_cards_);
    specimen_->far().draw(frame, shadowless_cards_, {}, false);
}

void SpecimenFigure::paint(Figures& figures, Frame& frame) {
    const Sight sight(frame);
    std::vector<Stand> stands;
    std::unordered_map<const Figure*, std::size_t> places;
    for (const PlacedFigure& placed : figures.list) {
        const auto [place, is_new] = places.try_emplace(placed.figure, stands.size());
        if (is_new) {
            auto& figure = changeable<SpecimenFigure>(*placed.figure);
            stands.emplace_back(figure.specimen(), sight, figure.impostor_distance_);
        }
        const Vec4 tint = placed.tint == colors::white ? Vec4(1) : to_linear(placed.tint);
        stands[place->second].add({placed.placement, tint, 0, placed.node});
    }
    for (Stand& stand : stands) stand.draw(frame);
}

}  // namespace dio::plants
