#include "diorama/plants/l_system.h"

#include <algorithm>
#include <map>

#include "diorama/core/fail.h"
#include "diorama/plants/dice.h"
#include "diorama/plants/tube.h"

namespace dio {
namespace plants {
namespace {

bool is_blank_symbol(char symbol) { return std::string_view(" \t\r\n").find(symbol) != std::string_view::npos; }

/// The symbols from `start` on, without blanks. Columns in its errors count from 1.
std::string read_symbols(std::string_view text, std::size_t start, const std::string& place) {
    std::string symbols;
    std::vector<std::size_t> open;
    for (std::size_t at = start; at < text.size(); ++at) {
        const char symbol = text[at];
        if (is_blank_symbol(symbol)) continue;
        if (symbol == '(') fail("{}, column {}: symbols take no parameters", place, at + 1);
        if (symbol == '=') fail("{}, column {}: a further '='; give each rule a text of its own", place, at + 1);
        if (symbol < '!' || symbol > '~') fail("{}, column {}: symbols must be plain ASCII", place, at + 1);
        if (symbol == '[') open.push_back(at);
        if (symbol == ']' && open.empty()) fail("{}, column {}: ']' closes no '['", place, at + 1);
        if (symbol == ']') open.pop_back();
        symbols += symbol;
    }
    if (!open.empty()) fail("{}, column {}: '[' is never closed", place, open.back() + 1);
    return symbols;
}

std::map<char, std::vector<std::string>> read_rules(const std::vector<std::string>& texts) {
    std::map<char, std::vector<std::string>> rules;
    for (std::size_t number = 0; number < texts.size(); ++number) {
        const std::string_view text = texts[number];
        if (std::ranges::all_of(text, is_blank_symbol)) continue;
        const std::string place = fmt::format("rule {}", number + 1);
        std::size_t sign = std::string_view::npos;
        std::size_t body = 0;
        for (const std::string_view arrow : {"=", "->", "→"}) {
            if (text.find(arrow) >= sign) continue;
            sign = text.find(arrow);
            body = sign + arrow.size();
        }
        if (body == 0) fail("{}: it has no '=' or '->'", place);
        const std::string head = read_symbols(text.substr(0, sign), 0, place);
        if (head.size() != 1) fail("{}: one symbol must stand on its left, not {}", place, head.size());
        rules[head[0]].push_back(read_symbols(text, body, place));
    }
    return rules;
}

std::string rewrite(const LSystem& system) {
    check_properties(system);
    const auto rules = read_rules(system.rules);
    std::string text = read_symbols(system.axiom, 0, "the axiom");
    Dice dice(system.seed);
    for (int step = 1; step <= system.depth; ++step) {
        std::string next;
        for (const char symbol : text) {
            if (const auto rule = rules.find(symbol); rule != rules.end()) {
                next += rule->second[static_cast<std::size_t>(dice.share() * static_cast<double>(rule->second.size()))];
            } else {
                next += symbol;
            }
            if (next.size() > most_l_system_symbols)
                fail("at depth {} it grows past the limit of {} symbols", step, most_l_system_symbols);
        }
        text = std::move(next);
    }
    return text;
}

/// Two faces of a kite, which leaves the stem at an angle.
void add_leaf(Mesh& mesh, const TubeEnd& turtle, const LSystem& system, Dice& dice) {
    const Quat rotation = turtle.rotation * rotation_about({1, 0, 0}, dice.between(-75, -40));
    const Color color = from_linear(to_linear(system.leaf_color) * Vec4(Vec3(dice.between(0.7F, 1)), 1));
    for (const float side : {1.0F, -1.0F}) {
        const auto at = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec2 corner : {Vec2(0, 0), Vec2(0.27F, 0.42F), Vec2(0, 1), Vec2(-0.27F, 0.42F)}) {
            mesh.positions.push_back(turtle.center + rotation * Vec3(corner.x * side, corner.y, 0) * system.leaf_size);
            mesh.normals.push_back(normalize(rotation * Vec3(corner.x * side, 0, side) + Vec3(0, 0.8F, 0)));
            mesh.uvs.emplace_back(corner.x + 0.5F, 1 - corner.y);
        }
        mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + 2, at, at + 2, at + 3});
    }
    mesh.colors.resize(mesh.positions.size(), color);
}

Mesh walk_turtle(const LSystem& system, const std::string& text) {
    const auto count = [&](char symbol) { return static_cast<std::size_t>(std::ranges::count(text, symbol)); };
    const std::size_t vertices =
        (count('F') + count('G')) * 2 * static_cast<std::size_t>(system.facets + 1) + 8 * count('L');
    if (vertices > most_l_system_vertices)
        fail("it would have {} vertices, and the limit is {}; lower its depth or facets", vertices,
             most_l_system_vertices);

    Mesh mesh;
    Dice dice(system.seed);
    TubeEnd turtle{Vec3(0), no_rotation, system.radius};
    std::vector<TubeEnd> remembered;
    constexpr std::string_view turns = "&^/\\+-";
    for (const char symbol : text) {
        if (const std::size_t turn = turns.find(symbol); turn != std::string_view::npos) {
            const Vec3 axis = Mat3(1)[static_cast<int>(turn / 2)];
            turtle.rotation =
                normalize(turtle.rotation * rotation_about(axis, turn % 2 == 0 ? system.angle : -system.angle));
        } else if (symbol == 'F' || symbol == 'G' || symbol == 'f') {
            const TubeEnd from = turtle;
            turtle.center += turtle.rotation * Vec3(0, system.length, 0);
            turtle.v -= 1;
            if (symbol != 'f') add_tube(mesh, from, turtle, system.facets);
            mesh.colors.resize(mesh.positions.size(), system.color);
        } else if (symbol == '|') {
            turtle.rotation *= rotation_about({0, 0, 1}, 180);
        } else if (symbol == '!') {
            turtle.radius *= system.thinning;
        } else if (symbol == 'L') {
            add_leaf(mesh, turtle, system, dice);
        } else if (symbol == '[') {
            remembered.push_back(turtle);
        } else if (symbol == ']') {
            turtle = remembered.back();
            remembered.pop_back();
        }
    }
    return mesh;
}

}  // namespace
}  // namespace plants

void LSystem::describe(PropertyList<LSystem>& list) {
    constexpr Range size{.above = 0, .at_most = 1e6};
    list.name("LSystem", "A plant or fractal from an axiom and rules.");
    list.add("axiom", &LSystem::axiom, "The text that it starts from.");
    list.add("rules", &LSystem::rules, "Each is like \"F = F[+F]F\".");
    list.add("depth", &LSystem::depth, "Rewritings.", {.at_least = 0, .at_most = 64});
    list.add("seed", &LSystem::seed, "For the choice among several rules of one symbol.");
    list.add("angle", &LSystem::angle, "Degrees of each turn.", {.at_least = -360, .at_most = 360});
    list.add("length", &LSystem::length, "Meters of each step.", size);
    list.add("radius", &LSystem::radius, "Meters, at the start.", size);
    list.add("thinning", &LSystem::thinning, "What ! leaves of the radius.", {.above = 0, .at_most = 1});
    list.add("facets", &LSystem::facets, "Around each step.", {.at_least = 3, .at_most = 64});
    list.add("leaf_size", &LSystem::leaf_size, "Meters.", size);
    list.add("color", &LSystem::color, "Of the steps.");
    list.add("leaf_color", &LSystem::leaf_color, "Of the leaves.");
}

Result<std::string> expand(const LSystem& system) {
    return attempt([&] { return plants::rewrite(system); });
}

Result<Mesh> make_mesh(const LSystem& system) {
    return attempt([&] { return plants::walk_turtle(system, plants::rewrite(system)); });
}

}  // namespace dio
