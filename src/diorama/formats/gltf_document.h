#pragma once

#include <deque>

#include "diorama/formats/json_field.h"
#include "diorama/formats/source.h"

namespace dio::gltf {

inline constexpr std::uint32_t json_chunk = 0x4E4F534A;
inline constexpr std::uint32_t binary_chunk = 0x004E4942;

struct BufferView {
    std::string_view bytes;
    std::size_t stride = 0;  ///< 0 for tightly packed.
};

/// A glTF file's JSON and buffers. The constructor's errors name the file; all others only the place in it.
class Document {
public:
    Document(const Source& source, ModelData& model);
    ~Document();

    [[nodiscard]] JsonField root() const;
    /// The entry of a top-level list that `index` refers to.
    [[nodiscard]] JsonField item(const char* list, const JsonField& index) const { return item(root()[list], index); }
    [[nodiscard]] static JsonField item(const JsonField& list, const JsonField& index);
    /// Decompressed, if it uses meshopt.
    [[nodiscard]] BufferView view(const JsonField& index);
    /// Keeps bytes for as long as the document lives.
    std::string& keep(std::string bytes) { return kept_.emplace_back(std::move(bytes)); }

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] Neighbors& neighbors() { return neighbors_; }
    /// The name of the file that a URI leads to. Nothing is ever fetched from a network.
    [[nodiscard]] std::string file_name(const JsonField& uri) const;

private:
    std::string_view buffer(const JsonField& index);
    std::string_view slice(const JsonField& view);
    std::string_view decompress(const JsonField& compression);

    const Source& source_;
    ModelData& model_;
    Neighbors neighbors_;
    std::unique_ptr<nlohmann::json> json_;
    std::optional<std::string_view> binary_;
    std::deque<std::string> kept_;
    std::map<std::size_t, std::string_view> buffers_;
    std::map<std::size_t, BufferView> views_;
};

}  // namespace dio::gltf
