#include <draco/compression/decode.h>

#include "diorama/core/text.h"
#include "diorama/formats/gltf_accessor.h"

namespace dio::gltf {

DracoPrimitive read_draco(Document& document, const JsonField& extension) {
    const std::string_view packed = document.view(extension["bufferView"]).bytes;
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        extension.refuse("the compressed mesh is damaged: " + on_one_line(decoded.status().error_msg_string()));
    const draco::Mesh& mesh = *decoded.value();

    DracoPrimitive primitive;
    primitive.indices.reserve(3 * std::size_t{mesh.num_faces()});
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) primitive.indices.push_back(corner.value());
    }
    static const std::map<draco::DataType, Component> components{
        {draco::DT_INT8, Component::int8},      {draco::DT_UINT8, Component::uint8},
        {draco::DT_INT16, Component::int16},    {draco::DT_UINT16, Component::uint16},
        {draco::DT_INT32, Component::int32},    {draco::DT_UINT32, Component::uint32},
        {draco::DT_FLOAT32, Component::float32}};
    for (int index = 0; index < mesh.num_attributes(); ++index) {
        const draco::PointAttribute& attribute = *mesh.attribute(index);
        const auto component = components.find(attribute.data_type());
        if (component == components.end()) continue;
        const auto stride = static_cast<std::size_t>(attribute.byte_stride());
        std::string& bytes = document.keep(std::string(mesh.num_points() * stride, '\0'));
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            if (attribute.mapped_index(point).value() >= attribute.size())
                extension.refuse("the compressed mesh is damaged");
            attribute.GetMappedValue(point, &bytes[point.value() * stride]);
        }
        primitive.attributes[attribute.unique_id()] = {bytes, mesh.num_points(), stride, attribute.num_components(),
                                                       component->second};
    }
    return primitive;
}

}  // namespace dio::gltf
