#include "diorama/trace/light_sources.h"

#include "diorama/scene/scene_data.h"
#include "diorama/trace/sampler.h"

namespace dio::trace {
namespace {

void for_each_light(const Scene& scene, const FunctionRef<void(const Light&, const Affine&)>& visit) {
    const SceneData& data = locate(scene.root()).scene;
    for (const auto [id, content] : data.contents.listed(type_of<Light>())) {
        if (data.world.drawable(id).effective.visible)
            visit(unbox<Light>(*data.contents[content].value), data.world.placement(id));
    }
}

Vec3 ambient_of_lights(const Scene& scene) {
    Vec3 sum(0);
    for_each_light(scene, [&](const Light& light, const Affine&) { sum += Vec3(to_linear(light.ambient)); });
    return sum;
}

double step_at(std::span<const double> sums, std::size_t at) { return sums[at] - (at == 0 ? 0 : sums[at - 1]); }

/// Chooses among running sums, and leaves in `chance` where in the chosen step it fell.
std::size_t choose_step(std::span<const double> sums, float& chance) {
    const double wanted = chance * sums.back();
    // A binary search with no branch to mispredict.
    std::size_t at = 0;
    for (std::size_t left = sums.size(); left > 1; left -= left / 2)
        at += sums[at + left / 2 - 1] <= wanted ? left / 2 : 0;
    chance = static_cast<float>(std::fmax(0, std::fmin(1 - (sums[at] - wanted) / step_at(sums, at), 0.9999)));
    return at;
}

Vec2 panorama_place(const Vec3& direction) {
    const Vec2 place(0.5F + std::atan2(direction.z, direction.x) / (2 * pi),
                     std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi);
    return is_finite(place) ? clamp(place, 0.0F, 1.0F) : Vec2(0);
}

/// What rays aim at. Additive and unlit surfaces are seen, but not sought.
float brightness_of(const Body& body) {
    const Material& material = body.look->material;
    return material.alpha == AlphaMode::add || material.unlit ? 0 : mean(body.look->emissive);
}

}  // namespace

Lamp::Lamp(const Light& light, const Mat3& basis, const Vec3& position)
    : light_(light),
      position_(position),
      direction_(normalize_or(basis * light.direction, {0, -1, 0})),
      color_(Vec3(to_linear(light.color)) * (light.intensity * pi)),
      specular_(to_linear(light.specular)) {
    if (light.attenuation == Vec3(0)) light_.attenuation.x = 1;
    if (light.kind != LightKind::spot) return;
    const float outer = std::cos(radians(light.cone));
    cone_ = Vec2(1, -outer) / std::max(std::cos(radians(light.cone * (1 - light.softness))) - outer, 1e-4F);
}

void Lamp::insert(const Slide& slide, const Mat3& basis, PixelStore& store) {
    slide_ = TextureReader(slide.texture, TextureReader::Holds::color, store);
    to_slide_ = transpose(Mat3(normalize_or(basis[0], {1, 0, 0}) / slide.half_size.x,
                               normalize_or(basis[1], {0, 1, 0}) / -slide.half_size.y, direction_));
    cone_ = {0, 1};
}

Vec3 Lamp::slide_color(const Vec3& direction) const {
    if (!slide_) return Vec3(1);
    const Vec3 place = to_slide_ * direction;
    if (!(std::max(std::abs(place.x), std::abs(place.y)) < place.z)) return Vec3(0);
    const Vec2 uv = 0.5F + Vec2(place) / (2 * place.z);
    const Vec4 color = slide_({{uv, uv}});
    return Vec3(color) * color.a;
}

Arrival Lamp::arrival(const Vec3& point, LayerMask layers) const {
    if ((layers & light_.lit_layers) == 0) return {};
    if (light_.kind == LightKind::parallel) return {-direction_, no_limit, color_};
    const float gap = std::max(distance(position_, point), 1e-6F);
    const Vec3 toward = (position_ - point) / gap;
    const float used = light_.range > 0 ? std::min(gap / light_.range, 1.0F) : 0;
    const float fade =
        (1 - used * used * used * used) * std::clamp(cone_.y - cone_.x * dot(toward, direction_), 0.0F, 1.0F);
    return {toward, gap,
            color_ * slide_color(-toward) * (fade * fade / dot(light_.attenuation, Vec3(1, gap, gap * gap)))};
}

Vec3 Lamp::passage(const TracedScene& scene, const Vec3& point, const Arrival& arrival) const {
    const ShadowOptions& shadow = light_.shadow;
    if (shadow.strength == 0) return Vec3(1);
    const Vec3 passed =
        scene.passage({point, arrival.direction, arrival.distance - shadow.clearance}, shadow.casting_layers, true);
    return mix(Vec3(1), passed, shadow.strength);
}

Sky::Sky(const ViewSettings& settings, const Vec3& from_lamps)
    : environment_(settings.environment), intensity_(settings.environment_intensity), level_(from_lamps) {
    if (environment_) {
        weigh_cells();
        return;
    }
    const Vec3 ambient = to_linear(settings.ambient);
    level_ += ambient * ((1 + settings.ambient_from_below) / 2);
    // A matte surface feels two thirds of the slope.
    slope_ = ambient * ((1 - settings.ambient_from_below) * 0.75F);
}

void Sky::weigh_cells() {
    const HdrImage& whole = environment_->panorama();
    size_ = {std::min(whole.width(), 1024), std::min(whole.height(), 512)};
    const HdrImage image = size_ == whole.size() ? whole : shrink(whole, size_);
    const auto [width, height] = size_;
    double total = 0;
    for (int y = 0; y < height; ++y) {
        const double breadth = std::sin(pi * (y + 0.5) / height);
        double sum = 0;
        for (int x = 0; x < width; ++x) {
            // Filtering spreads a texel's light into its neighbors.
            double weight = 1e-20;
            for (int near = 0; near < 9; ++near) {
                const int across = near % 3 - 1;
                const int down = near / 3 - 1;
                const Vec3& texel = image.at((x + across + width) % width, std::clamp(y + down, 0, height - 1));
                weight += std::fmax(mean(texel), 0) * (across == 0 ? 6.0 : 1.0) * (down == 0 ? 6.0 : 1.0);
            }
            cells_.push_back(sum += weight * breadth);
        }
        rows_.push_back(total += sum);
    }
}

Arrival Sky::arrival(const Vec3& direction) const {
    if (!environment_) return {direction, no_limit, max(level_ + slope_ * direction.y, 0.0F)};
    return arrival_at(direction, panorama_place(direction));
}

Arrival Sky::arrival_at(const Vec3& direction, const Vec2& place) const {
    const HdrImage& image = environment_->panorama();
    const Vec2 texel = place * Vec2(image.width(), image.height()) + 0.5F;
    const glm::ivec2 after = texel;
    const Vec2 share = texel - Vec2(after);
    const auto row = [&](int y) {
        return mix(image.at((after.x > 0 ? after.x : image.width()) - 1, y),
                   image.at(after.x < image.width() ? after.x : 0, y), share.x);
    };
    const Vec3 radiance = mix(row(std::max(after.y - 1, 0)), row(std::min(after.y, image.height() - 1)), share.y);

    const glm::ivec2 extent(size_.width, size_.height);
    const glm::ivec2 cell = min(glm::ivec2(place * Vec2(extent)), extent - 1);
    const double chance = step_at(std::span(cells_).subspan(cell.y * extent.x), cell.x) / rows_.back();
    const float breadth = std::max(length(Vec2(direction.x, direction.z)), 1e-6F);
    return {direction, no_limit, level_ + radiance * intensity_,
            static_cast<float>(chance * extent.x * extent.y) / (2 * pi * pi * breadth)};
}

Arrival Sky::sample(const Vec2& chance) const {
    Vec2 within = chance;
    const std::size_t y = choose_step(rows_, within.y);
    const std::size_t x = choose_step(std::span(cells_).subspan(y * size_.width, size_.width), within.x);
    const Vec2 place = (Vec2(x, y) + within) / Vec2(size_.width, size_.height);
    const float turn = (place.x - 0.5F) * 2 * pi;
    const float breadth = std::sin(place.y * pi);
    const Vec3 direction(breadth * std::cos(turn), std::cos(place.y * pi), breadth * std::sin(turn));
    Arrival chosen = arrival_at(direction, place);
    chosen.light = chosen.density > 0 ? chosen.light / chosen.density : Vec3(0);
    return chosen;
}

Glows::Glows(const TracedScene& scene) {
    double sum = 0;
    for (const Body& body : scene.bodies()) {
        const float brightness = brightness_of(body);
        for (std::uint32_t at = 0; brightness > 0 && at < body.mesh->data().triangle_count(); ++at) {
            const auto [a, b, c] = body.triangle(at);
            const double area = length(cross(DVec3(b - a), DVec3(c - a))) / 2;
            if (!(area > 0)) continue;
            triangles_.emplace_back(&body, at);
            sums_.push_back(sum += area * brightness);
        }
    }
}

Arrival Glows::sample(const Vec3& point, Vec2 chance) const {
    const auto [body, triangle] = triangles_[choose_step(sums_, chance.x)];
    const float root = std::sqrt(chance.x);
    Contact contact{body, triangle, {1 - root, root * (1 - chance.y), root * chance.y}};
    const Spot spot = spot_of(contact);
    const Vec3 offset = spot.start(point - spot.position) - point;
    const float gap = length(offset);
    const float cosine = -dot(offset, spot.flat_normal) / gap;
    contact.back = cosine < 0;
    const float chosen = density(*body, gap, std::abs(cosine));
    if (!(chosen > 0 && chosen < no_limit)) return {};
    return {offset / gap, gap * 0.9995F, glow_at(contact, texture_place(contact)) * (coverage(contact) / chosen),
            chosen};
}

float Glows::density(const Body& body, float gap, float cosine) const {
    return empty() ? 0 : static_cast<float>(brightness_of(body) / sums_.back()) * gap * gap / std::max(cosine, 1e-9F);
}

LightSources::LightSources(const Scene& scene, const TracedScene& traced, const Additions& additions,
                           const Quat& camera, LampChoice choice)
    : by_default(!additions.settings.environment && additions.lights.empty()),
      sky(additions.settings, ambient_of_lights(scene)),
      glows(traced) {
    const float usual_clearance = ShadowOptions{}.clearance;
    const float fitted_clearance = std::min(usual_clearance, traced.size() / 200);
    const auto add = [&](Light light, const Affine& placement) {
        if (light.shadow.clearance == usual_clearance) light.shadow.clearance = fitted_clearance;
        lamps.emplace_back(light, placement.basis, placement.origin - traced.origin());
    };
    for_each_light(scene, [&](const Light& light, const Affine& placement) {
        by_default = false;
        if (light.baked || choice != LampChoice::baked) add(light, placement);
    });
    for (const auto& [placed, slide] : additions.lights) {
        if (choice != LampChoice::all) break;
        add(placed.light, placed.placement);
        if (slide) lamps.back().insert(*slide, placed.placement.basis, slides);
    }
    if (!by_default) return;
    for (const Light& light : default_lights) lamps.emplace_back(light, glm::mat3_cast(camera), Vec3(0));
}

}  // namespace dio::trace
