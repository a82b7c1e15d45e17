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
        dio::or_throw(dio::save_image(dio::or_throw(dio::load_image(load.files.front()))->image, output));
        return;
    }
    dio::Scene scene;
    load_scene(scene, load);
    const Progress progress("Saving " + output.string());
    dio::or_throw(scene.save(output));
}

}  // namespace cli
