// Assimp refuses a LightWave object that has no layer, as those before version 6 (LWOB) never do. We rewrite them.
#include <algorithm>
#include <bit>

#include "diorama/core/fail.h"
#include "formats.h"

namespace dio::importer {
namespace {

std::string big_endian(std::size_t number, std::size_t size) {
    std::string bytes(size, 0);
    for (std::size_t at = size; at-- > 0; number >>= 8U) bytes[at] = static_cast<char>(number);
    return bytes;
}

/// With the index of an envelope that it does not have.
std::string plain_value(std::initializer_list<float> numbers) {
    std::string bytes;
    for (const float number : numbers) bytes += big_endian(std::bit_cast<std::uint32_t>(number), 4);
    return bytes + big_endian(0, 2);
}

std::string index_bytes(std::size_t index) {
    return index < 0xFF00 ? big_endian(index, 2) : big_endian(0xFF000000 | index, 4);
}

std::string even(std::string_view bytes) { return std::string(bytes).append(bytes.size() % 2, 0); }

std::string chunk(std::string_view id, std::string_view body, std::size_t size_bytes = 2) {
    return std::string(id) + big_endian(body.size(), size_bytes) + even(body);
}

std::size_t take_number(std::string_view& bytes, std::size_t size) {
    if (bytes.size() < size) fail("a chunk ends too soon; the file is damaged, or cut short");
    std::size_t number = 0;
    for (const char byte : bytes.substr(0, size)) number = 256 * number + static_cast<unsigned char>(byte);
    bytes.remove_prefix(size);
    return number;
}

/// Each is an id and a body.
std::vector<std::pair<std::string_view, std::string_view>> chunks_in(std::string_view bytes, std::size_t size_bytes) {
    std::vector<std::pair<std::string_view, std::string_view>> found;
    while (bytes.size() >= 4 + size_bytes) {
        const std::string_view id = std::exchange(bytes, bytes.substr(4)).substr(0, 4);
        const std::size_t size = take_number(bytes, size_bytes);
        found.emplace_back(id, bytes.substr(0, size));
        bytes.remove_prefix(std::min(size + size % 2, bytes.size()));
    }
    return found;
}

std::string new_layer() { return chunk("LAYR", std::string(18, 0), 4); }

std::string new_polygons(std::string_view old) {
    std::string polygons = "FACE";
    std::string tags = "SURF";
    for (std::size_t polygon = 0; !old.empty(); ++polygon) {
        const std::size_t corners = take_number(old, 2);
        if (corners > 1023) fail("polygon {} has {} corners, and LightWave allows 1,023", polygon, corners);
        polygons += big_endian(corners, 2);
        for (std::size_t at = 0; at < corners; ++at) polygons += index_bytes(take_number(old, 2));
        // Surfaces count from 1. After a negative one comes a count of details, which are polygons like the others.
        const auto surface = static_cast<std::int16_t>(take_number(old, 2));
        if (surface < 0) take_number(old, 2);
        tags += index_bytes(polygon) + big_endian(static_cast<std::size_t>(std::max(std::abs(surface) - 1, 0)), 2);
    }
    return chunk("POLS", polygons, 4) + chunk("PTAG", tags, 4);
}

struct Projection {
    std::size_t kind = 0;  ///< Planar, cylindrical, spherical or cubic.
    std::size_t axis = 2;
    std::string_view file{};
};

/// The first image that colors a surface.
Projection color_projection(std::string_view attributes) {
    Projection projection;
    bool wanted = false;
    for (auto [id, body] : chunks_in(attributes, 2)) {
        if (id.ends_with("TEX")) {
            if (!projection.file.empty()) break;
            wanted = id == "CTEX";
            projection.kind =
                body.starts_with("Cyl") ? 1 : (body.starts_with("Sph") ? 2 : (body.starts_with("Cub") ? 3 : 0));
        }
        if (wanted && id == "TIMG" && !body.starts_with("(none)")) projection.file = body;
        if (wanted && id == "TFLG") projection.axis = std::min(std::countr_zero(take_number(body, 2)), 2);
    }
    return projection;
}

std::string new_surface(std::string_view old, std::size_t number) {
    const std::string name = even(old.substr(0, std::min(old.find('\0'), old.size() - 1) + 1));
    old.remove_prefix(std::min(name.size(), old.size()));
    std::string surface = name + big_endian(0, 2);
    std::size_t flags = 0;
    std::string crease = plain_value({radians(89.5F)}).substr(0, 4);
    for (auto [id, body] : chunks_in(old, 2)) {
        std::string_view rest = body;
        const auto share = [&](std::size_t size, float whole) {
            return static_cast<float>(take_number(rest, size)) / whole;
        };
        if (id == "COLR") surface += chunk(id, plain_value({share(1, 255), share(1, 255), share(1, 255)}));
        if (id == "DIFF" || id == "LUMI" || id == "SPEC" || id == "TRAN")
            surface += chunk(id, plain_value({share(2, 256)}));
        if (id == "GLOS") surface += chunk(id, plain_value({(std::log2(std::max(share(2, 1), 4.0F)) - 2) / 10}));
        if (id == "FLAG") flags = take_number(rest, 2);
        // Some wrote degrees here.
        if (id == "SMAN" && std::bit_cast<float>(static_cast<std::uint32_t>(take_number(rest, 4))) < pi) crease = body;
    }
    if ((flags & 4U) != 0) surface += chunk("SMAN", crease);
    if ((flags & 256U) != 0) surface += chunk("SIDE", big_endian(3, 2));
    const Projection projection = color_projection(old);
    if (projection.file.empty()) return chunk("SURF", surface, 4);

    const std::string header = chunk("IMAP", big_endian(0x8000, 2) + chunk("CHAN", "COLR"));
    surface += chunk("BLOK", header + chunk("PROJ", big_endian(projection.kind, 2)) +
                                 chunk("AXIS", big_endian(projection.axis, 2)) + chunk("IMAG", index_bytes(number)));
    return chunk("CLIP", big_endian(number, 4) + chunk("STIL", projection.file), 4) + chunk("SURF", surface, 4);
}

}  // namespace

std::string with_lightwave_layer(std::string bytes) {
    const std::string_view kind = std::string_view(bytes).substr(std::min<std::size_t>(8, bytes.size()), 4);
    const bool is_old = kind == "LWOB" || kind == "LWLO";
    if (!bytes.starts_with("FORM") || (!is_old && kind != "LWO2")) return bytes;
    const auto chunks = chunks_in(std::string_view(bytes).substr(12), 4);
    const bool has_layer = std::ranges::any_of(chunks, [](const auto& one) { return one.first == "LAYR"; });
    if (!is_old) return has_layer ? bytes : chunk("FORM", "LWO2" + new_layer() + bytes.substr(12), 4);

    std::string form = "LWO2";
    std::size_t layers = 0;
    std::size_t surfaces = 0;
    for (const auto& [id, body] : chunks) {
        if (id == "SRFS") form += chunk("TAGS", body, 4);
        if (id == "PNTS") form += new_layer().replace(8, 2, big_endian(layers++, 2)) + chunk(id, body, 4);
        if (id == "POLS" || id == "PCHS") form += new_polygons(body);
        if (id == "SURF") form += new_surface(body, ++surfaces);
    }
    return chunk("FORM", form, 4);
}

}  // namespace dio::importer
