// Packs a GLScene form and its textures into a ZIP, and overrides one texture with a second archive.
#include <diorama/diorama.h>

#include <random>

namespace {

/// The form names its pictures as they were on its author's machine.
constexpr const char* form = R"(object Garden: TForm
  object Viewer: TGLSceneViewer
    Width = 640
    Height = 360
    Camera = Eye
    Buffer.BackgroundColor = clSkyBlue
    Buffer.AmbientColor.Color = {0000803F0000803F0000803F0000803F}
  end
  object World: TGLScene
    object Eye: TGLCamera
      FocalLength = 62
      TargetObject = Globe
      Position.Coordinates = {0000804000004040000000410000803F}
    end
    object Sun: TGLLightSource
      Position.Coordinates = {0000A0C10000F0410000A0410000803F}
    end
    object Terrace: TGLCube
      Material.MaterialLibrary = Looks
      Material.LibMaterialName = 'tiles'
      Position.Y = -1.4
      CubeSize = {0000C040CDCC4C3E00008040}
    end
    object Globe: TGLSphere
      Material.MaterialLibrary = Looks
      Material.LibMaterialName = 'paint'
      Radius = 0.9
      Slices = 48
      Stacks = 24
      object Hoop: TGLTorus
        Material.FrontProperties.Diffuse.Color = {0000803FCDCC4C3FCDCC4C3E0000803F}
        MajorRadius = 1.2
        Rings = 64
      end
    end
    object Tree: TGLCone
      Material.FrontProperties.Diffuse.Color = {CDCC4C3E3333333FCDCCCC3E0000803F}
      Position.Coordinates = {000010C09A9999BE000000000000803F}
      Height = 2
      Slices = 48
    end
    object Twin: TGLProxyObject
      MasterObject = Tree
      Position.X = 4.5
    end
  end
  object Looks: TGLMaterialLibrary
    Materials = <
      item
        Name = 'tiles'
        Material.Texture.Image.PictureFileName = 'C:\Art\TILES.BMP'
        Material.Texture.TextureMode = tmModulate
        Material.Texture.Disabled = False
      end
      item
        Name = 'paint'
        Material.Texture.Image.PictureFileName = 'textures\paint.png'
        Material.Texture.TextureMode = tmModulate
        Material.Texture.Disabled = False
      end>
  end
end)";

std::string checkered_png(dio::Color one, dio::Color other) {
    dio::Image image({384, 256});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            image.at(x, y) = dio::to_rgba8((x / 32 + y / 32) % 2 == 0 ? one : other);
    }
    return dio::encode_image(*dio::share(image)).bytes;
}

}  // namespace

int main() {
    const auto folder = std::filesystem::temp_directory_path() / ("garden" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);
    std::vector<dio::OutputFile> files{{"garden.dfm", form}};
    files.push_back({"textures/tiles.png", checkered_png(dio::rgb(0xF4F1DE), dio::rgb(0x8D99AE))});
    files.push_back({"textures/paint.png", checkered_png(dio::colors::gray, dio::colors::black)});
    dio::or_throw(dio::write_archive(folder / "base.zip", files));
    files = {{"textures/paint.png", checkered_png(dio::rgb(0xFF4D5A), dio::colors::white)}};
    dio::or_throw(dio::write_archive(folder / "red.pak", files));

    dio::App app({.title = "Archives"});
    dio::or_throw(dio::mount(folder / "base.zip"));
    dio::or_throw(dio::mount(folder / "red.pak"));
    dio::or_throw(app.scene().load("garden.dfm"));
    dio::unmount_all();
    std::filesystem::remove_all(folder);

    app.scene().find("Globe")->attach<dio::Spin>({.degrees_per_second = 20});
    return app.run();
}
