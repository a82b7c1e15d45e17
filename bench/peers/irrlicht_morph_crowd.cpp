// Irrlicht's MD2 mesh, shared by all nodes. It blends frames on the processor.
#include <fstream>

#include "irrlicht_actors.h"

namespace {

/// Irrlicht leaves it to the program to load the skin that the file names.
std::string skin_name() {
    std::ifstream file(crowd::md2_file, std::ios::binary);
    int32_t skins_at = 0;
    file.seekg(44).read(reinterpret_cast<char*>(&skins_at), sizeof(skins_at));
    std::string name;
    std::getline(file.seekg(skins_at), name, '\0');
    return name;
}

}  // namespace

int main(int argc, char** argv) {
    Stage stage;
    stage.open(crowd::far_plane);
    scene::IAnimatedMesh* mesh = stage.scene->getMesh(crowd::md2_file);
    video::ITexture* skin = stage.device->getVideoDriver()->getTexture(skin_name().c_str());
    if (!mesh || !skin) {
        std::fprintf(stderr, "%s or its skin is missing; diorama-bench-morph-crowd writes them\n", crowd::md2_file);
        return 1;
    }
    mesh->getMeshBuffer(0)->getMaterial().setTexture(0, skin);
    // It counts four frames for each of the file's, which has ten a second.
    std::_Exit(run_actors(argc, argv, stage, mesh, crowd::morphed_count, 90, 40));
}
