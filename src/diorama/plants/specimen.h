#pragma once

#include "diorama/plants/pieces.h"

namespace dio::plants {

/// Something that is shown by its meshes nearby, and by a card far away.
class Specimen {
public:
    /// See make_card() for `crown`.
    Specimen(std::vector<Piece> pieces, bool crown) : near(std::move(pieces)), crown_(crown) {}

    /// The first call draws its views.
    [[nodiscard]] const Assembly& far() const;

    const Assembly near;

private:
    bool crown_;
    mutable std::once_flag drawn_;
    mutable std::unique_ptr<const Assembly> far_;
};

using SharedSpecimen = std::shared_ptr<const Specimen>;

/// Makes `specimen` that of the master as it is now. It stays if nothing has changed.
void follow_master(Node master, SharedSpecimen& specimen);

/// What a picture sees, and what may cast shadows into it.
struct Sight {
    explicit Sight(const Frame& frame);
    [[nodiscard]] bool sees(const BoundingSphere& sphere) const { return overlaps(sphere, frustum); }

    Lens lens;
    FrustumPlanes frustum;
    double pixel;  ///< Meters; at a distance of one, unless the lens is orthographic.
    double shadow_reach = 0;
};

/// Sorts one picture's copies of a specimen into meshes and cards.
class Stand {
public:
    Stand(const Specimen& specimen, const Sight& sight, float impostor_distance);
    void add(Copy copy);
    void draw(Frame& frame);

private:
    const Specimen* specimen_;
    const Sight* sight_;
    double impostor_distance_;
    BoundingSphere bounds_;
    double span_;
    std::vector<Copy> meshes_, fading_meshes_, fading_cards_, cards_, shadowless_cards_;
};

/// That of a Tree or an Impostor.
class SpecimenFigure : public Figure {
public:
    explicit SpecimenFigure(float impostor_distance) : Figure(paint), impostor_distance_(impostor_distance) {}

    [[nodiscard]] virtual const Specimen& specimen() = 0;
    [[nodiscard]] std::optional<FigureHit> cast(const Ray& ray, double reach) const override {
        return changeable<SpecimenFigure>(*this).specimen().near.cast(ray, reach);
    }
    [[nodiscard]] StandIn stand_in(const Material& /*material*/) const override {
        return changeable<SpecimenFigure>(*this).specimen().near.merged();
    }

private:
    static void paint(Figures& figures, Frame& frame);

    float impostor_distance_;
};

}  // namespace dio::plants
