#pragma once

#include "diorama/formats/egg_syntax.h"

namespace dio::egg {

/// What decides the material of a primitive.
struct Look {
    const Entry* material = nullptr;
    std::vector<const Entry*> textures{};
    std::string alpha{};  ///< The mode that it or a group above it names.
    bool adds = false;
    bool two_sided = false;
    bool see_through = false;  ///< One of its colors is.

    auto operator<=>(const Look&) const = default;
};

/// A material, and what it wants of a mesh.
struct Finish {
    std::uint32_t material = no_index;
    std::string uv_name{};
    Affine uv_transform{};
    bool takes_colors = true;
};

class Materials {
public:
    Materials(const Document& document, ModelData& model)
        : document_(document), model_(model), neighbors_(document.source(), model) {}

    /// Notes a `<Texture>` or `<Material>`.
    void define(const Entry& entry);
    /// Adds what a primitive says to what the groups above it do.
    [[nodiscard]] Look look_of(const Entry& primitive, Look inherited) const;
    [[nodiscard]] const Finish& finish(const Look& look);

private:
    void add_texture(const Entry& entry, Material& material, Finish& finish);

    const Document& document_;
    ModelData& model_;
    Neighbors neighbors_;
    std::map<std::string, const Entry*> textures_;
    std::map<std::string, const Entry*> materials_;
    mutable std::map<std::string, const Entry*> unnamed_;  ///< Textures inside primitives, by their files.
    std::map<Look, Finish> finishes_;
};

/// Adds the render modes of a group or primitive.
void inherit(const Entry& entry, Look& look);

}  // namespace dio::egg
