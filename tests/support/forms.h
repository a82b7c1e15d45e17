#pragma once

#include <diorama/formats/binary.h>
#include <fmt/core.h>

#include "support/support.h"

namespace dio {

/// Loads GLScene forms into a scene.
class Forms : public testing::Test {
protected:
    [[nodiscard]] static std::string blob_of(std::string_view bytes) {
        std::string text = "{";
        for (const unsigned char byte : bytes) text += fmt::format("{:02X}", byte);
        return text + "}\n";
    }
    [[nodiscard]] static std::string floats(const std::vector<float>& values) {
        return blob_of(bytes_of(std::span(values)));
    }
    [[nodiscard]] static std::string picture_of(const Image& image) {
        return blob_of("\x09TPngImage" + encode_image(*share(image)).bytes);
    }
    /// `others` are the components beside the scene.
    [[nodiscard]] static std::string form_of(const std::string& objects, const std::string& others = {}) {
        return "object Form1: TForm1\nobject Scene1: TGLScene\n" + objects + "\nend\n" + others + "\nend\n";
    }
    void load(const std::string& objects, const std::string& others = {}) {
        or_throw(scene.load(folder.write("a.dfm", form_of(objects, others))));
    }

    Folder folder;
    LogCapture log;
    Scene scene;
};

}  // namespace dio
