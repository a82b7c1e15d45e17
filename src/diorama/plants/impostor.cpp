#include "diorama/plants/impostor.h"

#include "diorama/plants/specimen.h"

namespace dio {
namespace plants {
namespace {

class ImpostorFigure final : public SpecimenFigure {
public:
    explicit ImpostorFigure(const Impostor& impostor) : SpecimenFigure(impostor.distance), properties(impostor) {}

    const Specimen& specimen() override {
        follow_master(properties.master, specimen_);
        box = specimen_->near.box;
        return *specimen_;
    }

    const Impostor properties;

private:
    SharedSpecimen specimen_;
};

}  // namespace
}  // namespace plants

void Impostor::describe(PropertyList<Impostor>& list) {
    list.name("Impostor", "Shows another node, and far away a sprite of it.");
    list.add("master", &Impostor::master, "The node to show; it may be hidden.");
    list.add("distance", &Impostor::distance, "Meters beyond which it is a sprite; 0 to go by its size.",
             {.at_least = 0});
}

void Impostor::settle(Node& node) const {
    auto& figure = plants::changeable<plants::ImpostorFigure>(*figure_of(node));
    if (master && figure.box.empty()) static_cast<void>(figure.specimen());
}

SharedFigure make_figure(const Impostor& impostor) {
    // Nodes without a master may be of any scene, and so of any thread.
    return impostor.master ? plants::shared_figure<plants::ImpostorFigure>(impostor)
                           : std::make_shared<plants::ImpostorFigure>(impostor);
}

}  // namespace dio
