#pragma once

#include "diorama/core/property_traits.h"

namespace dio {

struct ModelData;

/// A model inside a Value.
class ModelAsset final : public Asset {
public:
    explicit ModelAsset(std::shared_ptr<const ModelData> data) : model(std::move(data)) {}

    std::shared_ptr<const ModelData> model;
};

/// Lets a property hold a model that the program has made. A scene file embeds it, as GLB.
template <>
struct PropertyTraits<std::shared_ptr<const ModelData>>
    : detail::PlainTraits<std::shared_ptr<const ModelData>, PropertyKind::model> {
    using Wrapped = detail::AssetTraits<ModelAsset, PropertyKind::model>;

    static Value to_value(const std::shared_ptr<const ModelData>& model) {
        return Wrapped::to_value(model ? std::make_shared<const ModelAsset>(model) : nullptr);
    }
    static std::shared_ptr<const ModelData> from_value(const Value& value) {
        const auto asset = Wrapped::from_value(value);
        return asset ? asset->model : nullptr;
    }
};

}  // namespace dio
