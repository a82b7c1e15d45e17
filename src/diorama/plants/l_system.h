#pragma once

#include "diorama/scene/node.h"

namespace dio {

inline constexpr std::size_t most_l_system_symbols = 4'000'000;
inline constexpr std::size_t most_l_system_vertices = 4'000'000;

/// A plant or fractal: a text that rules rewrite, and that then steers a turtle, which starts up the Y axis.
///
///     F G  draw a step     f  step without drawing     L    a leaf        !    get thinner
///     + -  turn about Z    & ^  pitch                  / \  roll          |    turn back
///     [ ]  remember the turtle, and return to it       Other letters and digits only serve the rules.
struct LSystem {
    std::string axiom = "A";
    /// Each is "X = text" or "X -> text". Among several for one symbol, each rewriting picks at random.
    std::vector<std::string> rules{"A = [&FL!A]/////[&FL!A]///////[&FL!A]", "F = S/////F", "S = FL"};
    int depth = 5;  ///< Rewritings; 0 to 64.
    int seed = 0;
    float angle = 26;        ///< Degrees of each turn.
    float length = 0.13F;    ///< Meters of each step.
    float radius = 0.025F;   ///< Meters, at the start.
    float thinning = 0.65F;  ///< What `!` leaves of the radius.
    int facets = 5;          ///< Around each step; 3 to 64.
    float leaf_size = 0.2F;
    Color color = rgb(0x7D6244);  ///< These two multiply the material's.
    Color leaf_color = rgb(0x8FB83F);

    static void describe(PropertyList<LSystem>& list);
};

/// The text after all rewritings, without blanks. Fails on a broken rule, or past the limit.
[[nodiscard]] Result<std::string> expand(const LSystem& system);
[[nodiscard]] Result<Mesh> make_mesh(const LSystem& system);

}  // namespace dio
