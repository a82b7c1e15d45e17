// Assimp reads the nodes, meshes, skins, lights and materials. It fails on morphs, most clips and some cameras.
#include "collada.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "answer.h"
#include "assimp_file.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "formats.h"
#include "zip.h"

namespace dio::importer {
namespace {

/// The ids of nodes that we add begin with this.
constexpr std::string_view shape_mark = "$shape$";

/// In document order, without recursion.
pugi::xml_node next_element(pugi::xml_node node) {
    if (!node.first_child().empty()) return node.first_child();
    while (!node.empty() && node.next_sibling().empty()) node = node.parent();
    return node.next_sibling();
}

float number_in(pugi::xml_node element, float fallback) {
    const std::vector<float> numbers = numbers_in(element);
    return numbers.empty() || !(numbers[0] > 0 && numbers[0] < 1e20F) ? fallback : numbers[0];
}

std::vector<pugi::xml_node> morphs_of(const Collada& collada) {
    std::vector<pugi::xml_node> morphs;
    for (const pugi::xml_node controller : collada.all("library_controllers", "controller")) {
        if (const pugi::xml_node morph = controller.child("morph")) morphs.push_back(morph);
    }
    return morphs;
}

/// Has each user of a morph use its base, and shows each target in a node of its own, from which we take it.
void unfold_morphs(const Collada& collada, pugi::xml_node root) {
    const std::string scene_id = root.child("scene").child("instance_visual_scene").attribute("url").value();
    pugi::xml_node scene = root.child("library_visual_scenes")
                               .find_child_by_attribute("id", scene_id.substr(scene_id.empty() ? 0 : 1).c_str());
    for (const pugi::xml_node morph : morphs_of(collada)) {
        for (const std::string_view target : words_in(collada.input(morph.child("targets"), "MORPH_TARGET"))) {
            pugi::xml_node node = scene.append_child("node");
            node.append_attribute("id") = fmt::format("{}{}", shape_mark, target).c_str();
            node.append_child("instance_geometry").append_attribute("url") = fmt::format("#{}", target).c_str();
        }
    }
    for (pugi::xml_node node = root; !node.empty(); node = next_element(node)) {
        const std::string_view name = node.name();
        if (name != "skin" && name != "instance_controller") continue;
        pugi::xml_attribute link = node.attribute(name == "skin" ? "source" : "url");
        const pugi::xml_node morph = collada.find(link.value()).child("morph");
        if (morph.empty()) continue;
        link = morph.attribute("source").value();
        if (name != "skin") node.set_name("instance_geometry");
    }
    for (pugi::xml_node library : root.children("library_controllers")) {
        while (
            library.remove_child(library.find_child([](pugi::xml_node one) { return !one.child("morph").empty(); }))) {
        }
    }
}

/// In UTF-8, and without what we read ourselves.
std::string text_for_assimp(const Collada& collada) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("COLLADA");
    root.append_copy(collada.root().attribute("version"));
    for (const pugi::xml_node child : collada.root().children()) {
        const std::string_view name = child.name();
        if (name != "asset" && name != "scene" && !name.starts_with("library_animation")) root.append_copy(child);
    }
    pugi::xml_node scene =
        collada.find(collada.root().child("scene").child("instance_visual_scene").attribute("url").value());
    if (scene.empty()) scene = collada.root().child("library_visual_scenes").child("visual_scene");
    if (scene.empty()) fail("it holds no scene");
    root.append_child("scene").append_child("instance_visual_scene").append_attribute("url") =
        fmt::format("#{}", scene.attribute("id").value()).c_str();
    if (!morphs_of(collada).empty()) unfold_morphs(collada, root);
    for (const pugi::xml_node library : root.children("library_controllers")) {
        for (const pugi::xml_node controller : library.children()) {
            // It is optional, but Assimp takes a missing one for zero.
            if (pugi::xml_node skin = controller.child("skin"); skin.child("bind_shape_matrix").empty())
                skin.prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
        }
    }
    std::ostringstream text;
    document.save(text, "", pugi::format_raw, pugi::encoding_utf8);
    return std::move(text).str();
}

MorphTarget to_target(const Mesh& base, const Mesh& shape, bool relative) {
    const auto offsets = [&](const std::vector<Vec3>& from, std::vector<Vec3> to) {
        if (to.size() != from.size()) to.clear();
        if (!relative) std::ranges::transform(to, from, to.begin(), std::minus());
        return to;
    };
    return {"", offsets(base.positions, shape.positions), offsets(base.normals, shape.normals)};
}

void fold_morphs(const Collada& collada, Answer& answer) {
    std::map<std::string, std::vector<std::uint32_t>, std::less<>> shapes;
    std::vector<bool> added;
    for (const Node& node : answer.nodes) {
        added.push_back(node.name.starts_with(shape_mark));
        if (added.back()) shapes[node.name.substr(shape_mark.size())] = node.parts;
    }
    remove_nodes(answer, added);
    for (const pugi::xml_node morph : morphs_of(collada)) {
        const std::string_view base = collada.find(morph.attribute("source").value()).attribute("id").value();
        const bool relative = std::string_view(morph.attribute("method").value()) == "RELATIVE";
        for (const Node& node : answer.nodes) {
            std::size_t piece = 0;
            for (const std::uint32_t index : node.parts) {
                Part& part = answer.parts.at(index);
                if (part.name != base || !part.mesh.targets.empty()) continue;
                part.weights = numbers_in(collada.input(morph.child("targets"), "MORPH_WEIGHT"));
                for (const std::string_view id : words_in(collada.input(morph.child("targets"), "MORPH_TARGET"))) {
                    const std::vector<std::uint32_t>& pieces = shapes[std::string(id)];
                    part.mesh.targets.push_back(
                        piece < pieces.size() ? to_target(part.mesh, answer.parts.at(pieces[piece]).mesh, relative)
                                              : MorphTarget{});
                    part.mesh.targets.back().name =
                        collada.find(id).attribute("name").as_string(std::string(id).c_str());
                }
                ++piece;
            }
        }
    }
}

void mend_camera(pugi::xml_node optics, ModelCamera& camera) {
    const pugi::xml_node lens = optics.child("technique_common").first_child();
    camera.fov = std::min(number_in(lens.child("yfov"), camera.fov), 179.0F);
    camera.near_plane = number_in(lens.child("znear"), camera.near_plane);
    camera.far_plane = number_in(lens.child("zfar"), 0);
    camera.orthographic = std::string_view(lens.name()) == "orthographic";
    const float from_width = number_in(lens.child("xmag"), 1) / number_in(lens.child("aspect_ratio"), 1);
    camera.height = 2 * number_in(lens.child("ymag"), from_width);
}

Mat3 upright_axes(std::string_view up) {
    if (same_ignoring_case(up, "Z_UP")) return {1, 0, 0, 0, 0, -1, 0, 1, 0};
    return same_ignoring_case(up, "X_UP") ? Mat3(0, 1, 0, -1, 0, 0, 0, 0, 1) : Mat3(1);
}

/// "%20" becomes a space, and so on.
std::string unescaped(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool escape = uri[at] == '%' && at + 2 < uri.size() &&
                            std::from_chars(&uri[at + 1], &uri[at + 2] + 1, byte, 16).ptr == &uri[at + 2] + 1;
        text += escape ? static_cast<char>(byte) : uri[at];
        if (escape) at += 2;
    }
    return text;
}

}  // namespace

Collada::Collada(const std::string& bytes) {
    const pugi::xml_parse_result result =
        document_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result) {
        const auto before = std::string_view(bytes).substr(0, static_cast<std::size_t>(result.offset));
        fail("line {}: the XML is damaged or cut short: {}", std::ranges::count(before, '\n') + 1,
             result.description());
    }
    if (!same_ignoring_case(root().name(), "COLLADA")) fail("it is XML, but not COLLADA");
    for (pugi::xml_node node = root(); !node.empty(); node = next_element(node)) {
        const std::string_view name = node.name();
        pugi::xml_attribute id = node.attribute("id");
        if (id.empty() && (name == "node" || name == "visual_scene")) {
            id = node.append_attribute("id");
            id = fmt::format("${}", ids_.size()).c_str();
        }
        if (id.empty()) continue;
        // Some exporters give a node the id of its geometry. Clips mean the node.
        const auto [entry, is_new] = ids_.try_emplace(id.value(), node);
        if (name == "node" && name != entry->second.name()) entry->second = node;
    }
}

pugi::xml_node Collada::find(std::string_view id) const {
    const auto found = ids_.find(id.substr(id.starts_with('#') ? 1 : 0));
    return found == ids_.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node Collada::input(pugi::xml_node element, const char* semantic) const {
    return find(element.find_child_by_attribute("input", "semantic", semantic).attribute("source").value());
}

std::vector<pugi::xml_node> Collada::all(const char* library, const char* name) const {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node shelf : root().children(library)) {
        for (const pugi::xml_node element : shelf.children(name)) found.push_back(element);
    }
    return found;
}

std::vector<std::string_view> words_in(pugi::xml_node element) {
    const pugi::xml_node array =
        element.find_child([](pugi::xml_node child) { return std::string_view(child.name()).ends_with("_array"); });
    std::vector<std::string_view> words;
    for (std::string_view text = trimmed((array.empty() ? element : array).child_value()); !text.empty();) {
        words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
        text = trimmed(text.substr(words.back().size()));
    }
    return words;
}

std::vector<float> numbers_in(pugi::xml_node element) {
    std::vector<float> numbers;
    for (const std::string_view word : words_in(element)) {
        std::string text(word.substr(word.starts_with('+') ? 1 : 0));
        std::ranges::replace(text, ',', '.');
        std::from_chars(text.data(), text.data() + text.size(), numbers.emplace_back());
    }
    return numbers;
}

Answer read_collada(std::string bytes) {
    const Collada collada(std::exchange(bytes, {}));
    Answer answer = convert(read_scene("model.dae", text_for_assimp(collada)));
    fold_morphs(collada, answer);
    add_clips(collada, answer);
    for (Node& node : answer.nodes) {
        const pugi::xml_node element = collada.find(node.name);
        const pugi::xml_node owner =
            element.empty() && node.parent != no_index ? collada.find(answer.nodes[node.parent].name) : element;
        if (node.camera != no_index)
            mend_camera(collada.find(owner.child("instance_camera").attribute("url").value()).child("optics"),
                        answer.cameras[node.camera]);
    }
    for (Node& node : answer.nodes) {
        const pugi::xml_node element = collada.find(node.name);
        if (node.name.starts_with('$')) node.name = element.attribute("sid").value();
        if (*element.attribute("name").value() != 0) node.name = element.attribute("name").value();
    }
    const pugi::xml_node asset = collada.root().child("asset");
    std::string meters = asset.child("unit").attribute("meter").value();
    std::ranges::replace(meters, ',', '.');
    const double size = std::strtod(meters.c_str(), nullptr);
    set_space(answer, upright_axes(trimmed(asset.child_value("up_axis"))), size > 0 ? size : 1);
    return answer;
}

Answer read_zae(const std::string& bytes) {
    const Zip zip(bytes);
    pugi::xml_document manifest;
    manifest.load_string(zip.read("manifest.xml").value_or("").c_str());
    const std::string named = unescaped(trimmed(manifest.child_value("dae_root")));
    std::filesystem::path name = named.substr(0, named.find('#'));
    if (!zip.read(name)) name = zip.find([](std::string_view file) { return lower_case(file).ends_with(".dae"); });
    if (name.empty()) fail("the archive holds no .dae file");
    Answer answer = at_place([&] { return name.string(); }, [&] { return read_collada(zip.read(name).value_or("")); });

    std::map<std::string, std::uint32_t> known;
    for (Surface& surface : answer.surfaces) {
        for (Map& map : surface.maps) {
            if (map.embedded != no_index) continue;
            const auto [entry, is_new] = known.try_emplace(map.file, no_index);
            const auto has_its_name = [&](const std::filesystem::path& file) {
                return same_ignoring_case(file.filename().string(), map.file.substr(map.file.find_last_of("/\\") + 1));
            };
            std::optional<std::string> image = is_new ? zip.read(name.parent_path() / map.file) : std::nullopt;
            if (is_new && !image) image = zip.read(zip.find(has_its_name));
            if (image) {
                entry->second = static_cast<std::uint32_t>(answer.images.size());
                answer.images.push_back({std::move(*image)});
            }
            map.embedded = entry->second;
        }
    }
    return answer;
}

}  // namespace dio::importer
