#include <diorama/formats/model_files.h>

#include <algorithm>

#include "progress.h"
#include "setup.h"

namespace cli {

void convert(const LoadOptions& load, const std::filesystem::path& output) {
    mount_all(load);
    if (dio::extension_of(output) == ".png") {
        const std::string kind = dio::extension_of(load.files.front());
        if (kind == ".dio" || std::ranges::count(dio::model_formats(), kind, &dio::ModelFormat::extension) > 0) {
            throw UsageError("only images convert to .png; `diorama render` draws a picture of a model or scene");
        }
        const Progress progress("Converting " + load.files.front().string());
        // The further faces of a cube, or slices of a volume, go to NAME-2.png and on.
        const std::vector<dio::Image> layers = dio::or_throw(dio::load_image_layers(load.files.front()));
        std::vector files(layers.size(), output);
        for (std::size_t at = 1; at < files.size(); ++at) {
            files[at].replace_filename(output.stem().string() + '-' + std::to_string(at + 1) + ".png");
            if (exists(files[at]) && !exists(output))
                throw dio::Error(files[at].string() + ": it is in the way of a further face; choose another name");
        }
        for (std::size_t at = 0; at < layers.size(); ++at) dio::or_throw(dio::save_image(layers[at], files[at]));
        return;
    }
    dio::Scene scene;
    load_scene(scene, load);
    const Progress progress("Saving " + output.string());
    dio::or_throw(scene.save(output));
}

}  // namespace cli
