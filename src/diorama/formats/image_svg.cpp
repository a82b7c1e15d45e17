#include <dlfcn.h>
#include <librsvg/rsvg.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/image_decoding.h"

namespace dio {
namespace {

/// librsvg brings dozens of libraries with it, so it is loaded for the first SVG rather than by every program.
template <class Function>
Function* svg_function(const char* name) {
    static auto* const library = dlopen("librsvg-2.so.2", RTLD_LAZY | RTLD_NODELETE);
    auto* const function = library == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(library, name));
    if (function == nullptr) fail("reading SVG needs librsvg 2.52 or later (Debian: librsvg2-2)");
    return function;
}
#define DIORAMA_SVG(function) svg_function<decltype(function)>(#function)

[[noreturn]] void fail_svg(GError* error) {
    const std::string cause = error == nullptr ? "it cannot be drawn" : on_one_line(trimmed(error->message));
    if (error != nullptr) DIORAMA_SVG(g_error_free)(error);
    fail("damaged SVG: {}", cause);
}

/// In pixels, at 96 to the inch.
glm::dvec2 natural_size(RsvgHandle* drawing) {
    DIORAMA_SVG(rsvg_handle_set_dpi)(drawing, 96);
    glm::dvec2 size(0);
    if (DIORAMA_SVG(rsvg_handle_get_intrinsic_size_in_pixels)(drawing, &size.x, &size.y) != 0) return size;
    gboolean has_box = 0;
    RsvgRectangle box{};
    DIORAMA_SVG(rsvg_handle_get_intrinsic_dimensions)(drawing, nullptr, nullptr, nullptr, nullptr, &has_box, &box);
    // Browsers give this size to a drawing that states none.
    return has_box != 0 ? glm::dvec2(box.width, box.height) : glm::dvec2(300, 150);
}

}  // namespace

bool is_svg(std::string_view bytes) {
    if (bytes.starts_with("\x1F\x8B")) return true;
    return trimmed(bytes).starts_with('<') && bytes.find("svg") != std::string_view::npos;
}

Image decode_svg(std::string_view bytes, Size size) {
    const std::optional<std::string> text = text_behind_mark(bytes);
    if (text) bytes = *text;
    // With no address of its own, a drawing can refer to no other file and no server.
    GError* error = nullptr;
    const std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> drawing(
        DIORAMA_SVG(rsvg_handle_new_from_data)(unsigned_bytes(bytes), bytes.size(), &error),
        svg_function<decltype(g_object_unref)>("g_object_unref"));
    if (!drawing) fail_svg(error);

    const glm::dvec2 natural = natural_size(drawing.get());
    if (!(natural.x > 0 && natural.y > 0)) fail("the SVG has no area");
    const double zoom = size.width != 0 ? size.width / natural.x : size.height != 0 ? size.height / natural.y : 1;
    const auto side = [&](int given, double length) {
        return given != 0 ? given : std::llround(std::clamp(length * zoom, 1.0, 1e9));
    };
    size = allowed_size(side(size.width, natural.x), side(size.height, natural.y));
    Image image(size, {0, 0, 0, 0});
    {
        const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
            DIORAMA_SVG(cairo_image_surface_create_for_data)(&image.pixels()[0].r, CAIRO_FORMAT_ARGB32, size.width,
                                                             size.height, 4 * size.width),
            DIORAMA_SVG(cairo_surface_destroy));
        const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> canvas(DIORAMA_SVG(cairo_create)(surface.get()),
                                                                        DIORAMA_SVG(cairo_destroy));
        DIORAMA_SVG(cairo_scale)(canvas.get(), size.width / natural.x, size.height / natural.y);
        const RsvgRectangle area{0, 0, natural.x, natural.y};
        if (DIORAMA_SVG(rsvg_handle_render_document)(drawing.get(), canvas.get(), &area, &error) == 0) fail_svg(error);
    }
    // Cairo has blue first, and colors that are multiplied by their alpha.
    for (Rgba8& pixel : image.pixels()) std::swap(pixel.r, pixel.b);
    unpremultiply(image.pixels());
    return image;
}

}  // namespace dio
