#pragma once

#include "diorama/text/face.h"

/// The installed fonts, through fontconfig. Only those with plain outlines count.
namespace dio::lettering {

struct FontRequest {
    std::string family;  ///< Empty for sans-serif.
    bool bold = false;
    bool italic = false;
};

/// Throws unless the family, or one that the system holds to be the same, is installed.
[[nodiscard]] FaceFile find_system_font(const FontRequest& request);

/// All installed fonts, from the most like a request to the least.
class FallbackFonts {
public:
    explicit FallbackFonts(const FontRequest& request);
    /// The first that has the character. Null if there is none.
    [[nodiscard]] Face* find(char32_t character);

private:
    struct Sorted;
    std::shared_ptr<Sorted> sorted_;
    std::unordered_map<char32_t, Face*> found_;
};

}  // namespace dio::lettering
