#include "progress.h"
#include "setup.h"

namespace cli {

void convert(const LoadOptions& load, const std::filesystem::path& output) {
    mount_all(load);
    if (dio::extension_of(output) == ".png") {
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
