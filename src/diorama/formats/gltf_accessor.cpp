#include "diorama/formats/gltf_accessor.h"

#include <algorithm>

#include "diorama/core/fail.h"

namespace dio::gltf {
namespace {

/// Of an accessor that is all zeros but for its sparse values, and so is not bounded by the file's size.
constexpr std::size_t most_implicit_bytes = std::size_t{1} << 28U;

template <class T>
double component_at(const Accessor& accessor, std::size_t index, std::size_t axis) {
    const auto value = static_cast<double>(read_value<T>(accessor.bytes, index * accessor.stride + axis * sizeof(T)));
    return std::is_integral_v<T> && accessor.normalized ? std::max(value / std::numeric_limits<T>::max(), -1.0) : value;
}

template <class T>
std::vector<std::uint32_t> widened(const Accessor& accessor) {
    std::vector<std::uint32_t> values(accessor.count);
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = read_value<T>(accessor.bytes, index * accessor.stride);
    return values;
}

Component read_component(const JsonField& field) {
    if (field.count() < 5120 || field.count() > 5126) field.refuse("it is no type of component");
    return static_cast<Component>(field.count());
}

std::size_t read_width(const JsonField& field) {
    static const std::map<std::string_view, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const auto found = widths.find(field.text());
    if (found == widths.end()) field.refuse("expected SCALAR, VEC2, VEC3, VEC4 or MAT4");
    return found->second;
}

/// Finds the bytes for an accessor whose count and type are set.
Accessor locate(Document& document, const JsonField& place, Accessor accessor) {
    const BufferView view = document.view(place["bufferView"]);
    const std::size_t size = accessor.width * size_of(accessor.component);
    const std::size_t offset = place["byteOffset"].count(0);
    accessor.stride = std::max(view.stride, size);
    const std::size_t end = offset + (accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + size);
    if (end > view.bytes.size()) {
        place.refuse(fmt::format("its {} values end at byte {}, but its buffer view has only {}", accessor.count, end,
                                 view.bytes.size()));
    }
    accessor.bytes = view.bytes.substr(offset);
    return accessor;
}

}  // namespace

std::size_t size_of(Component component) {
    if (component <= Component::uint8) return 1;
    return component <= Component::uint16 ? 2 : 4;
}

double Accessor::number(std::size_t index, std::size_t axis) const {
    if (axis >= width) return 0;
    switch (component) {
        case Component::int8: return component_at<std::int8_t>(*this, index, axis);
        case Component::uint8: return component_at<std::uint8_t>(*this, index, axis);
        case Component::int16: return component_at<std::int16_t>(*this, index, axis);
        case Component::uint16: return component_at<std::uint16_t>(*this, index, axis);
        case Component::int32: return component_at<std::int32_t>(*this, index, axis);
        case Component::uint32: return component_at<std::uint32_t>(*this, index, axis);
        default: return component_at<float>(*this, index, axis);
    }
}

std::vector<std::uint32_t> Accessor::indices() const {
    if (component == Component::float32) return {};
    if (size_of(component) == 4) return widened<std::uint32_t>(*this);
    return size_of(component) == 2 ? widened<std::uint16_t>(*this) : widened<std::uint8_t>(*this);
}

Accessor read_accessor(Document& document, const JsonField& index) {
    const JsonField entry = document.item("accessors", index);
    const JsonField sparse = entry["sparse"];
    Accessor accessor{{},
                      entry["count"].count(),
                      0,
                      read_width(entry["type"]),
                      read_component(entry["componentType"]),
                      entry["normalized"].flag()};
    const std::size_t size = accessor.width * size_of(accessor.component);
    if (entry["bufferView"]) {
        accessor = locate(document, entry, accessor);
    } else {
        if (accessor.count * size > most_implicit_bytes)
            entry["count"].refuse("it is too large for an accessor with no data");
        static constexpr std::array<char, 64> zeros{};
        accessor.bytes = {zeros.data(), zeros.size()};
    }
    if (!sparse) return accessor;

    std::string& dense = document.keep(std::string(accessor.count * size, '\0'));
    for (std::size_t at = 0; at < accessor.count; ++at)
        accessor.bytes.copy(&dense[at * size], size, at * accessor.stride);
    const std::size_t count = sparse["count"].count();
    const Accessor places =
        locate(document, sparse["indices"], {{}, count, 0, 1, read_component(sparse["indices"]["componentType"])});
    const Accessor values = locate(document, sparse["values"], {{}, count, 0, accessor.width, accessor.component});
    std::size_t from = 0;
    for (const std::uint32_t place : places.indices()) {
        if (place >= accessor.count)
            sparse["indices"].refuse(fmt::format("it names value {}, but there are only {}", place, accessor.count));
        values.bytes.copy(&dense[place * size], size, from++ * values.stride);
    }
    accessor.bytes = dense;
    accessor.stride = size;
    return accessor;
}

}  // namespace dio::gltf
