#include "diorama/formats/shader_files.h"

#include "diorama/formats/text_reader.h"

namespace dio {

Result<SharedShader> load_shader(const std::filesystem::path& file, SharedShader fallback) {
    return attempt([&] {
        const Source source = Source::open(file);
        return std::make_shared<const ShaderAsset>(source.name, std::string(text_of(source)), source.path,
                                                   std::move(fallback));
    });
}

}  // namespace dio
