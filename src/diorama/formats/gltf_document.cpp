#include "diorama/formats/gltf_document.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "diorama/asset/files.h"
#include "diorama/asset/folders.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/data_uri.h"
#include "diorama/formats/text_reader.h"

namespace dio::gltf {
namespace {

/// The first chunk of a type in a GLB.
std::optional<std::string_view> find_chunk(const Source& source, std::uint32_t type) {
    std::string_view bytes = source.bytes;
    if (bytes.size() < 20) source.fail_at(bytes.size(), "the file ends inside the GLB header");
    if (const auto version = read_value<std::uint32_t>(bytes, 4); version != 2) {
        source.fail_at(4, fmt::format("this is glTF {}, and only glTF 2 is read", version));
    }
    bytes = bytes.substr(0, read_value<std::uint32_t>(bytes, 8));
    for (std::size_t at = 12; at + 8 <= bytes.size();) {
        const std::size_t size = read_value<std::uint32_t>(bytes, at);
        if (size > bytes.size() - at - 8) {
            source.fail_at(at, fmt::format("a chunk of {} bytes begins here, but only {} follow; the file is cut short",
                                           size, bytes.size() - at - 8));
        }
        if (read_value<std::uint32_t>(bytes, at + 4) == type) return bytes.substr(at + 8, size);
        at += 8 + size;
    }
    return std::nullopt;
}

}  // namespace

Document::Document(const Source& source, ModelData& model) : source_(source), model_(model), neighbors_(source, model) {
    const bool binary = source.bytes.starts_with("glTF");
    const std::string_view text = binary ? find_chunk(source, json_chunk).value_or("") : text_of(source);
    if (binary) binary_ = find_chunk(source, binary_chunk);
    if (!trimmed(text).starts_with('{')) source.fail_at(0, "this is not a glTF file");
    try {
        json_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text));
    } catch (const nlohmann::json::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte - 1);
        if (binary) source.fail_at(20 + before.size(), json_complaint(error.what()));
        fail("{}:{}: {}", source.name, std::ranges::count(before, '\n') + 1, json_complaint(error.what()));
    } catch (const nlohmann::json::exception& error) {
        fail("{}: {}", source.name, json_complaint(error.what()));
    }
}

Document::~Document() = default;

JsonField Document::root() const { return JsonField(*json_); }

JsonField Document::item(const JsonField& list, const JsonField& index) {
    if (index.count() >= list.size()) {
        index.refuse(fmt::format("refers to {}[{}], but there are only {}", list.path(), index.count(), list.size()));
    }
    return list.at(index.count());
}

std::string Document::file_name(const JsonField& uri) const {
    std::string_view text = uri.text();
    if (text.starts_with("file://")) text.remove_prefix(7);
    // Not every exporter escapes, so a percent sign may be just that.
    return is_file(expected_path(text, source_.path.parent_path())) ? std::string(text) : unescape_uri(text);
}

std::string_view Document::buffer(const JsonField& index) {
    if (const auto known = buffers_.find(index.count()); known != buffers_.end()) return known->second;
    const JsonField entry = item("buffers", index);
    const JsonField uri = entry["uri"];
    if (!uri && !binary_) entry.refuse("it has no uri, and the file has no binary chunk");
    const std::string_view bytes = !uri ? binary_.value_or("")
                                        : keep(at_place([&] { return uri.path(); },
                                                        [&] {
                                                            if (is_data_uri(uri.text()))
                                                                return decode_data_uri(uri.text());
                                                            const auto path =
                                                                find_file(file_name(uri), source_.path.parent_path());
                                                            if (!path) fail("{} is missing", in_quotes(file_name(uri)));
                                                            model_.files.push_back(*path);
                                                            return or_throw(read_file(*path));
                                                        }));
    return buffers_[index.count()] = bytes;
}

std::string_view Document::slice(const JsonField& view) {
    const std::string_view bytes = buffer(view["buffer"]);
    const std::size_t offset = view["byteOffset"].count(0);
    const std::size_t end = offset + view["byteLength"].count();
    if (end > bytes.size())
        view.refuse(
            fmt::format("it ends at byte {}, but its buffer has only {}; that may be cut short", end, bytes.size()));
    return bytes.substr(offset, end - offset);
}

std::string_view Document::decompress(const JsonField& compression) {
    const std::string_view packed = slice(compression);
    const std::size_t count = compression["count"].count();
    const std::size_t stride = compression["byteStride"].count();
    const std::string_view mode = compression["mode"].text();
    const std::string_view filter = compression["filter"].text();
    const bool vertices = mode == "ATTRIBUTES";
    // The library asserts all this. It packs 64 bytes into one at best.
    const bool stride_fits = vertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4;
    if (!stride_fits || (filter == "OCTAHEDRAL" && stride != 4 && stride != 8) ||
        (filter == "QUATERNION" && stride != 8) || (filter == "EXPONENTIAL" && stride % 4 != 0)) {
        compression["byteStride"].refuse("it does not suit the mode and filter");
    }
    if (count * stride > 128 * packed.size() || (mode == "TRIANGLES" && count % 3 != 0))
        compression["count"].refuse("it does not suit the data");

    std::string& bytes = keep(std::string(count * stride, '\0'));
    decltype(&meshopt_decodeVertexBuffer) decode = meshopt_decodeIndexSequence;
    if (vertices) decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (decode(bytes.data(), count, stride, unsigned_bytes(packed), packed.size()) != 0)
        compression.refuse("the compressed data is damaged");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

BufferView Document::view(const JsonField& index) {
    if (const auto known = views_.find(index.count()); known != views_.end()) return known->second;
    const JsonField entry = item("bufferViews", index);
    const JsonField compression = entry["extensions"]["EXT_meshopt_compression"];
    const std::size_t stride = entry["byteStride"].count(0);
    if (stride > 4096) entry["byteStride"].refuse("it is too large");
    const BufferView result{compression ? decompress(compression) : slice(entry), stride};
    return views_[index.count()] = result;
}

}  // namespace dio::gltf
